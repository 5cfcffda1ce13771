// flags: --canonicalize
func.func @undone(%m: vector<2x[3]xi8>) -> vector<2x[3]xi8> {
  %0 = vector.transpose %m, [1, 0] : vector<2x[3]xi8> to vector<[3]x2xi8>
  %1 = vector.transpose %0, [1, 0] : vector<[3]x2xi8> to vector<2x[3]xi8>
  return %1 : vector<2x[3]xi8>
}
func.func @element(%m: vector<4x6xi8>, %s: i8) -> i8 {
  %0 = vector.insert %s, %m [0, 0] : i8 into vector<4x6xi8>
  %1 = vector.transpose %0, [1, 0] : vector<4x6xi8> to vector<6x4xi8>
  %2 = vector.shape_cast %1 : vector<6x4xi8> to vector<24xi8>
  %3 = vector.extract %2[9] : i8 from vector<24xi8>
  return %3 : i8
}
func.func @any_row(%v: vector<4xi8>, %i: index) -> vector<4xi8> {
  %0 = vector.broadcast %v : vector<4xi8> to vector<3x4xi8>
  %1 = vector.extract %0[%i] : vector<4xi8> from vector<3x4xi8>
  return %1 : vector<4xi8>
}
func.func @slices(%v: vector<16xi8>) -> vector<2xi8> {
  %0 = vector.extract_strided_slice %v {offsets = [4], sizes = [8], strides = [1]} : vector<16xi8> to vector<8xi8>
  %1 = vector.extract_strided_slice %0 {offsets = [3], sizes = [2], strides = [1]} : vector<8xi8> to vector<2xi8>
  return %1 : vector<2xi8>
}
func.func @rebuilt(%v: vector<4xi8>, %s: i8) -> (vector<2x2xi8>, vector<2xi8>) {
  %e:4 = vector.to_elements %v : vector<4xi8>
  %0 = vector.from_elements %e#0, %e#1, %e#2, %e#3 : vector<2x2xi8>
  %1 = vector.from_elements %s, %s : vector<2xi8>
  return %0, %1 : vector<2x2xi8>, vector<2xi8>
}
func.func @put_back(%m: vector<2x2xi8>) -> vector<2x2xi8> {
  %0 = vector.extract %m[1] : vector<2xi8> from vector<2x2xi8>
  %1 = vector.insert %0, %m [1] : vector<2xi8> into vector<2x2xi8>
  return %1 : vector<2x2xi8>
}
func.func @filled(%v: vector<2xi8>, %a: i8, %b: i8) -> vector<2xi8> {
  %zero = arith.constant 0 : index
  %0 = vector.insert %a, %v [1] : i8 into vector<2xi8>
  %1 = vector.insert %b, %0 [%zero] : i8 into vector<2xi8>
  return %1 : vector<2xi8>
}
func.func @same_position(%v: vector<4xi8>, %a: i8, %b: i8, %i: index) -> (vector<4xi8>, i8) {
  %0 = vector.insert %a, %v [%i] : i8 into vector<4xi8>
  %1 = vector.insert %b, %0 [%i] : i8 into vector<4xi8>
  %2 = vector.extract %1[%i] : i8 from vector<4xi8>
  return %1, %2 : vector<4xi8>, i8
}
// unlike MLIR (stronger): any mix of ops that move elements is looked through
// ----- output -----
module {
  func.func @undone(%arg0: vector<2x[3]xi8>) -> vector<2x[3]xi8> {
    return %arg0 : vector<2x[3]xi8>
  }
  func.func @element(%arg0: vector<4x6xi8>, %arg1: i8) -> i8 {
    %0 = vector.extract %arg0[1, 2] : i8 from vector<4x6xi8>
    return %0 : i8
  }
  func.func @any_row(%arg0: vector<4xi8>, %arg1: index) -> vector<4xi8> {
    return %arg0 : vector<4xi8>
  }
  func.func @slices(%arg0: vector<16xi8>) -> vector<2xi8> {
    %0 = vector.extract_strided_slice %arg0 {offsets = [7], sizes = [2], strides = [1]} : vector<16xi8> to vector<2xi8>
    return %0 : vector<2xi8>
  }
  func.func @rebuilt(%arg0: vector<4xi8>, %arg1: i8) -> (vector<2x2xi8>, vector<2xi8>) {
    %0 = vector.shape_cast %arg0 : vector<4xi8> to vector<2x2xi8>
    %1 = vector.broadcast %arg1 : i8 to vector<2xi8>
    return %0, %1 : vector<2x2xi8>, vector<2xi8>
  }
  func.func @put_back(%arg0: vector<2x2xi8>) -> vector<2x2xi8> {
    return %arg0 : vector<2x2xi8>
  }
  func.func @filled(%arg0: vector<2xi8>, %arg1: i8, %arg2: i8) -> vector<2xi8> {
    %0 = vector.from_elements %arg2, %arg1 : vector<2xi8>
    return %0 : vector<2xi8>
  }
  func.func @same_position(%arg0: vector<4xi8>, %arg1: i8, %arg2: i8, %arg3: index) -> (vector<4xi8>, i8) {
    %0 = vector.insert %arg2, %arg0 [%arg3] : i8 into vector<4xi8>
    return %0, %arg2 : vector<4xi8>, i8
  }
}
