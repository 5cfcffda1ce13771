func.func @transfers(%m: memref<?x?xf32>, %t: tensor<?x8x?xf32>, %rows: memref<?xvector<4xf32>>, %lone: memref<f32>,
                     %i: index, %x: f32, %row: vector<4xf32>, %wide: vector<2x[4]xi1>, %one: vector<1xi1>) {
  %0 = vector.transfer_read %m[%i, %i], %x {permutation_map = affine_map<(a, b) -> (b)>, in_bounds = [false]}
      : memref<?x?xf32>, vector<4xf32>
  %1 = vector.transfer_read %t[%i, %i, %i], %x, %wide
      {permutation_map = affine_map<(a, b, c) -> (c, 0, a)>, in_bounds = [true, true, false], note}
      : tensor<?x8x?xf32>, vector<[4]x3x2xf32>
  %2 = vector.transfer_read %rows[%i], %row : memref<?xvector<4xf32>>, vector<2x4xf32>
  %3 = vector.transfer_read %lone[], %x, %one : memref<f32>, vector<f32>
  vector.transfer_write %2, %m[%i, %i] {in_bounds = [false, true]} : vector<2x4xf32>, memref<?x?xf32>
  %4 = vector.transfer_write %3, %t[%i, %i, %i], %one : vector<f32>, tensor<?x8x?xf32>
  return
}
func.func @loads(%m: memref<?x?xf32>, %t: tensor<8xf32>, %grid: memref<3x4xf32>, %i: index, %v: vector<4xf32>,
                 %mask: vector<4xi1>, %offsets: vector<4xi16>) {
  %0 = vector.load %m[%i, %i] {nontemporal = true, alignment = 16} : memref<?x?xf32>, vector<2x4xf32>
  vector.store %0, %m[%i, %i] {nontemporal = false} : memref<?x?xf32>, vector<2x4xf32>
  %1 = vector.maskedload %m[%i, %i], %mask, %v : memref<?x?xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  vector.maskedstore %m[%i, %i], %mask, %v : memref<?x?xf32>, vector<4xi1>, vector<4xf32>
  %2 = vector.expandload %m[%i, %i], %mask, %v : memref<?x?xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  vector.compressstore %m[%i, %i], %mask, %v : memref<?x?xf32>, vector<4xi1>, vector<4xf32>
  %3 = vector.gather %t[%i][%offsets], %mask, %v
      : tensor<8xf32>, vector<4xi16>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  %4 = vector.scatter %t[%i][%offsets], %mask, %v
      : tensor<8xf32>, vector<4xi16>, vector<4xi1>, vector<4xf32> -> tensor<8xf32>
  %5 = vector.type_cast %grid : memref<3x4xf32> to memref<3xvector<4xf32>>
  return
}
func.func @masks(%m: memref<?xf32>, %i: index, %x: f32, %v: vector<4xf32>) {
  %0 = vector.create_mask %i : vector<4xi1>
  %1 = vector.constant_mask [1, 4] : vector<2x[4]xi1>
  %2 = vector.mask %0, %v { vector.transfer_read %m[%i], %x : memref<?xf32>, vector<4xf32> }
      : vector<4xi1> -> vector<4xf32>
  vector.mask %0 { vector.transfer_write %v, %m[%i] : vector<4xf32>, memref<?xf32> } {note} : vector<4xi1>
  %3 = vector.mask %0 {
    %sum = vector.reduction <add>, %v : vector<4xf32> into f32
    vector.yield %sum : f32
  } : vector<4xi1> -> f32
  %4 = vector.mask %0 { vector.yield %x : f32 } : vector<4xi1> -> f32
  vector.mask %0 {} : vector<4xi1>
  return
}
// ----- output -----
#map = affine_map<(d0, d1, d2) -> (d2, 0, d0)>
module {
  func.func @transfers(%arg0: memref<?x?xf32>, %arg1: tensor<?x8x?xf32>, %arg2: memref<?xvector<4xf32>>, %arg3: memref<f32>, %arg4: index, %arg5: f32, %arg6: vector<4xf32>, %arg7: vector<2x[4]xi1>, %arg8: vector<1xi1>) {
    %0 = vector.transfer_read %arg0[%arg4, %arg4], %arg5 : memref<?x?xf32>, vector<4xf32>
    %1 = vector.transfer_read %arg1[%arg4, %arg4, %arg4], %arg5, %arg7 {in_bounds = [true, true, false], note, permutation_map = #map} : tensor<?x8x?xf32>, vector<[4]x3x2xf32>
    %2 = vector.transfer_read %arg2[%arg4], %arg6 : memref<?xvector<4xf32>>, vector<2x4xf32>
    %3 = vector.transfer_read %arg3[], %arg5, %arg8 : memref<f32>, vector<f32>
    vector.transfer_write %2, %arg0[%arg4, %arg4] {in_bounds = [false, true]} : vector<2x4xf32>, memref<?x?xf32>
    %4 = vector.transfer_write %3, %arg1[%arg4, %arg4, %arg4], %arg8 : vector<f32>, tensor<?x8x?xf32>
    return
  }
  func.func @loads(%arg0: memref<?x?xf32>, %arg1: tensor<8xf32>, %arg2: memref<3x4xf32>, %arg3: index, %arg4: vector<4xf32>, %arg5: vector<4xi1>, %arg6: vector<4xi16>) {
    %0 = vector.load %arg0[%arg3, %arg3] {alignment = 16 : i64, nontemporal = true} : memref<?x?xf32>, vector<2x4xf32>
    vector.store %0, %arg0[%arg3, %arg3] : memref<?x?xf32>, vector<2x4xf32>
    %1 = vector.maskedload %arg0[%arg3, %arg3], %arg5, %arg4 : memref<?x?xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
    vector.maskedstore %arg0[%arg3, %arg3], %arg5, %arg4 : memref<?x?xf32>, vector<4xi1>, vector<4xf32>
    %2 = vector.expandload %arg0[%arg3, %arg3], %arg5, %arg4 : memref<?x?xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
    vector.compressstore %arg0[%arg3, %arg3], %arg5, %arg4 : memref<?x?xf32>, vector<4xi1>, vector<4xf32>
    %3 = vector.gather %arg1[%arg3] [%arg6], %arg5, %arg4 : tensor<8xf32>, vector<4xi16>, vector<4xi1>, vector<4xf32> into vector<4xf32>
    %4 = vector.scatter %arg1[%arg3] [%arg6], %arg5, %arg4 : tensor<8xf32>, vector<4xi16>, vector<4xi1>, vector<4xf32> -> tensor<8xf32>
    %5 = vector.type_cast %arg2 : memref<3x4xf32> to memref<3xvector<4xf32>>
    return
  }
  func.func @masks(%arg0: memref<?xf32>, %arg1: index, %arg2: f32, %arg3: vector<4xf32>) {
    %0 = vector.create_mask %arg1 : vector<4xi1>
    %1 = vector.constant_mask [1, 4] : vector<2x[4]xi1>
    %2 = vector.mask %0, %arg3 { vector.transfer_read %arg0[%arg1], %arg2 : memref<?xf32>, vector<4xf32> } : vector<4xi1> -> vector<4xf32>
    vector.mask %0 { vector.transfer_write %arg3, %arg0[%arg1] : vector<4xf32>, memref<?xf32> } {note} : vector<4xi1>
    %3 = vector.mask %0 { vector.reduction <add>, %arg3 : vector<4xf32> into f32 } : vector<4xi1> -> f32
    %4 = vector.mask %0 { vector.yield %arg2 : f32 } : vector<4xi1> -> f32
    vector.mask %0 { vector.yield } : vector<4xi1>
    return
  }
}
