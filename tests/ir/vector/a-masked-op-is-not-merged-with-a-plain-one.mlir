// flags: --cse
// unlike MLIR (sound): it takes the plain sum for the masked one
func.func @f(%v: vector<4xi32>, %mask: vector<4xi1>) -> (i32, i32, i32) {
  %plain = vector.reduction <add>, %v : vector<4xi32> into i32
  %masked = vector.mask %mask { vector.reduction <add>, %v : vector<4xi32> into i32 } : vector<4xi1> -> i32
  %again = vector.mask %mask { vector.reduction <add>, %v : vector<4xi32> into i32 } : vector<4xi1> -> i32
  return %plain, %masked, %again : i32, i32, i32
}
// ----- output -----
module {
  func.func @f(%arg0: vector<4xi32>, %arg1: vector<4xi1>) -> (i32, i32, i32) {
    %0 = vector.reduction <add>, %arg0 : vector<4xi32> into i32
    %1 = vector.mask %arg1 { vector.reduction <add>, %arg0 : vector<4xi32> into i32 } : vector<4xi1> -> i32
    return %0, %1, %1 : i32, i32, i32
  }
}
