// flags: --canonicalize
%0 = vector.transpose %1, [1, 0] : vector<2x2xi8> to vector<2x2xi8>
%1 = vector.insert %2, %0 [0] : vector<2xi8> into vector<2x2xi8>
%2 = vector.extract %1[1] : vector<2xi8> from vector<2x2xi8>
%3 = vector.shape_cast %3 : vector<2xi8> to vector<2xi8>
%4 = vector.insert %5, %4 [0] : i8 into vector<2xi8>
%5 = vector.extract %4[1] : i8 from vector<2xi8>
%6 = vector.transpose %6, [1, 0] : vector<2x2xi8> to vector<2x2xi8>
%7 = vector.bitcast %8 : vector<2xi8> to vector<1xi16>
%8 = vector.bitcast %9 : vector<4xi4> to vector<2xi8>
%9 = vector.bitcast %7 : vector<1xi16> to vector<4xi4>
%10 = vector.bitcast %7 : vector<1xi16> to vector<16xi1>
func.func private @keep(vector<2x2xi8>, vector<2xi8>, vector<2xi8>, vector<2x2xi8>, vector<16xi1>)
func.call @keep(%1, %3, %4, %6, %10) : (vector<2x2xi8>, vector<2xi8>, vector<2xi8>, vector<2x2xi8>, vector<16xi1>) -> ()
// unlike MLIR (endless): MLIR follows a cycle for ever
// ----- output -----
module {
  %0 = vector.transpose %1, [1, 0] : vector<2x2xi8> to vector<2x2xi8>
  %1 = vector.insert %2, %0 [0] : vector<2xi8> into vector<2x2xi8>
  %2 = vector.extract %0[1] : vector<2xi8> from vector<2x2xi8>
  %3 = vector.shape_cast %3 : vector<2xi8> to vector<2xi8>
  %4 = vector.insert %5, %4 [0] : i8 into vector<2xi8>
  %5 = vector.extract %4[1] : i8 from vector<2xi8>
  %6 = vector.transpose %6, [1, 0] : vector<2x2xi8> to vector<2x2xi8>
  %7 = vector.bitcast %8 : vector<2xi8> to vector<1xi16>
  %8 = vector.bitcast %9 : vector<4xi4> to vector<2xi8>
  %9 = vector.bitcast %7 : vector<1xi16> to vector<4xi4>
  %10 = vector.bitcast %7 : vector<1xi16> to vector<16xi1>
  func.func private @keep(vector<2x2xi8>, vector<2xi8>, vector<2xi8>, vector<2x2xi8>, vector<16xi1>)
  func.call @keep(%1, %3, %4, %6, %10) : (vector<2x2xi8>, vector<2xi8>, vector<2xi8>, vector<2x2xi8>, vector<16xi1>) -> ()
}
