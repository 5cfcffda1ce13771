// flags: --canonicalize
func.func @other_position(%v: vector<4xi8>, %a: i8, %i: index) -> i8 {
  %0 = vector.insert %a, %v [%i] : i8 into vector<4xi8>
  %1 = vector.extract %0[0] : i8 from vector<4xi8>
  return %1 : i8
}
func.func @two_origins(%m: vector<2x2xi8>, %a: i8) -> vector<2xi8> {
  %0 = vector.insert %a, %m [1, 0] : i8 into vector<2x2xi8>
  %1 = vector.extract %0[1] : vector<2xi8> from vector<2x2xi8>
  return %1 : vector<2xi8>
}
func.func @in_bounds_at_a_larger_vscale(%w: vector<[4]xi8>) -> vector<4xi8> {
  %0 = vector.scalable.extract %w[8] : vector<4xi8> from vector<[4]xi8>
  return %0 : vector<4xi8>
}
func.func @filled_only_at_the_least_vscale(%w: vector<[1]xi8>, %v: vector<1xi8>, %a: i8) -> (vector<[1]xi8>, vector<[1]xi8>) {
  %0 = vector.insert %a, %w [0] : i8 into vector<[1]xi8>
  %1 = vector.scalable.insert %v, %w[0] : vector<1xi8> into vector<[1]xi8>
  return %0, %1 : vector<[1]xi8>, vector<[1]xi8>
}
func.func @row_length_is_unknown(%w: vector<[4]xi8>) -> i8 {
  %0 = vector.shape_cast %w : vector<[4]xi8> to vector<2x[2]xi8>
  %1 = vector.extract %0[1, 0] : i8 from vector<2x[2]xi8>
  return %1 : i8
}
// unlike MLIR (sound): MLIR counts through scalable rows as if vscale were 1
// ----- output -----
module {
  func.func @other_position(%arg0: vector<4xi8>, %arg1: i8, %arg2: index) -> i8 {
    %0 = vector.insert %arg1, %arg0 [%arg2] : i8 into vector<4xi8>
    %1 = vector.extract %0[0] : i8 from vector<4xi8>
    return %1 : i8
  }
  func.func @two_origins(%arg0: vector<2x2xi8>, %arg1: i8) -> vector<2xi8> {
    %0 = vector.insert %arg1, %arg0 [1, 0] : i8 into vector<2x2xi8>
    %1 = vector.extract %0[1] : vector<2xi8> from vector<2x2xi8>
    return %1 : vector<2xi8>
  }
  func.func @in_bounds_at_a_larger_vscale(%arg0: vector<[4]xi8>) -> vector<4xi8> {
    %0 = vector.scalable.extract %arg0[8] : vector<4xi8> from vector<[4]xi8>
    return %0 : vector<4xi8>
  }
  func.func @filled_only_at_the_least_vscale(%arg0: vector<[1]xi8>, %arg1: vector<1xi8>, %arg2: i8) -> (vector<[1]xi8>, vector<[1]xi8>) {
    %0 = vector.insert %arg2, %arg0 [0] : i8 into vector<[1]xi8>
    %1 = vector.scalable.insert %arg1, %arg0[0] : vector<1xi8> into vector<[1]xi8>
    return %0, %1 : vector<[1]xi8>, vector<[1]xi8>
  }
  func.func @row_length_is_unknown(%arg0: vector<[4]xi8>) -> i8 {
    %0 = vector.shape_cast %arg0 : vector<[4]xi8> to vector<2x[2]xi8>
    %1 = vector.extract %0[1, 0] : i8 from vector<2x[2]xi8>
    return %1 : i8
  }
}
