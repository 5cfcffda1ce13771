// command: run
func.func @main() -> (vector<3x2xi8>, vector<3xi8>, i8, vector<2x3xi8>, vector<2x1xi8>, vector<1x2x2xi8>, vector<2x3xi8>, vector<3x1xi8>, vector<2x6xi8>, vector<4xi8>, vector<2xi16>, vector<2xindex>, vector<[4]xindex>) {
  %m = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : vector<2x3xi8>
  %one = vector.vscale
  %two = arith.constant 2 : index
  %0 = vector.transpose %m, [1, 0] : vector<2x3xi8> to vector<3x2xi8>
  %1 = vector.extract %m[%one] : vector<3xi8> from vector<2x3xi8>
  %2 = vector.extract %m[%two, 0] : i8 from vector<2x3xi8>
  %3 = vector.insert %1, %m [0] : vector<3xi8> into vector<2x3xi8>
  %4 = vector.extract_strided_slice %m {offsets = [0, 2], sizes = [2, 1], strides = [1, 1]} : vector<2x3xi8> to vector<2x1xi8>
  %5 = vector.broadcast %4 : vector<2x1xi8> to vector<1x2x2xi8>
  %6 = vector.insert_strided_slice %4, %m {offsets = [0, 1], strides = [1, 1]} : vector<2x1xi8> into vector<2x3xi8>
  %7 = vector.shuffle %4, %4 [3, -1, 0] : vector<2x1xi8>, vector<2x1xi8>
  %8 = vector.interleave %m, %3 : vector<2x3xi8> -> vector<2x6xi8>
  %even, %odd = vector.deinterleave %0 : vector<3x2xi8> -> vector<3x1xi8>
  %e:3 = vector.to_elements %odd : vector<3x1xi8>
  %9 = vector.from_elements %e#2, %e#0, %2, %e#1 : vector<4xi8>
  %10 = vector.bitcast %9 : vector<4xi8> to vector<2xi16>
  %step = vector.step : vector<[4]xindex>
  %11 = vector.scalable.extract %step[2] : vector<2xindex> from vector<[4]xindex>
  %12 = vector.scalable.insert %11, %step[0] : vector<2xindex> into vector<[4]xindex>
  return %0, %1, %2, %3, %4, %5, %6, %7, %8, %9, %10, %11, %12 : vector<3x2xi8>, vector<3xi8>, i8, vector<2x3xi8>, vector<2x1xi8>, vector<1x2x2xi8>, vector<2x3xi8>, vector<3x1xi8>, vector<2x6xi8>, vector<4xi8>, vector<2xi16>, vector<2xindex>, vector<[4]xindex>
}
// ----- output -----
[[1, 4], [2, 5], [3, 6]]
[4, 5, 6]
poison
[[4, 5, 6], [4, 5, 6]]
[[3], [6]]
[[[3, 3], [6, 6]]]
[[1, 3, 3], [4, 6, 6]]
[[6], [poison], [3]]
[[1, 4, 2, 5, 3, 6], [4, 4, 5, 5, 6, 6]]
[6, 4, poison, 5]
[1030, poison]
[2, 3]
[2, 3, 2, 3]
