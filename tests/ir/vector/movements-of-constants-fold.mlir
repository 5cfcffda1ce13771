// flags: --canonicalize
func.func @f() -> (vector<3x2xi8>, vector<2x3xi8>, vector<3xi8>, vector<[2]x3xi8>, i8, vector<3xi16>, vector<[4]xi8>) {
  %m = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : vector<2x3xi8>
  %0 = vector.transpose %m, [1, 0] : vector<2x3xi8> to vector<3x2xi8>
  %six = vector.extract %m[1, 2] : i8 from vector<2x3xi8>
  %1 = vector.insert %six, %m [0, 0] : i8 into vector<2x3xi8>
  %flat = vector.shape_cast %m : vector<2x3xi8> to vector<6xi8>
  %2 = vector.shuffle %flat, %flat [11, 0, 2] : vector<6xi8>, vector<6xi8>
  %3 = vector.broadcast %six : i8 to vector<[2]x3xi8>
  %4 = vector.extract %flat[-1] : i8 from vector<6xi8>
  %5 = vector.bitcast %flat : vector<6xi8> to vector<3xi16>
  %splat = arith.constant dense<0x0707> : vector<[2]xi16>
  %6 = vector.bitcast %splat : vector<[2]xi16> to vector<[4]xi8>
  return %0, %1, %2, %3, %4, %5, %6 : vector<3x2xi8>, vector<2x3xi8>, vector<3xi8>, vector<[2]x3xi8>, i8, vector<3xi16>, vector<[4]xi8>
}
func.func @too_large() -> vector<1000000x1000000x2xi8> {
  %v = arith.constant dense<[1, 2]> : vector<2xi8>
  %0 = vector.broadcast %v : vector<2xi8> to vector<1000000x1000000x2xi8>
  return %0 : vector<1000000x1000000x2xi8>
}
// unlike MLIR (stronger): every movement of constants folds
// ----- output -----
module {
  func.func @f() -> (vector<3x2xi8>, vector<2x3xi8>, vector<3xi8>, vector<[2]x3xi8>, i8, vector<3xi16>, vector<[4]xi8>) {
    %cst = arith.constant dense<[[1, 4], [2, 5], [3, 6]]> : vector<3x2xi8>
    %cst_0 = arith.constant dense<[[6, 2, 3], [4, 5, 6]]> : vector<2x3xi8>
    %cst_1 = arith.constant dense<[6, 1, 3]> : vector<3xi8>
    %cst_2 = arith.constant dense<6> : vector<[2]x3xi8>
    %0 = ub.poison : i8
    %cst_3 = arith.constant dense<[513, 1027, 1541]> : vector<3xi16>
    %cst_4 = arith.constant dense<7> : vector<[4]xi8>
    return %cst, %cst_0, %cst_1, %cst_2, %0, %cst_3, %cst_4 : vector<3x2xi8>, vector<2x3xi8>, vector<3xi8>, vector<[2]x3xi8>, i8, vector<3xi16>, vector<[4]xi8>
  }
  func.func @too_large() -> vector<1000000x1000000x2xi8> {
    %cst = arith.constant dense<[1, 2]> : vector<2xi8>
    %0 = vector.broadcast %cst : vector<2xi8> to vector<1000000x1000000x2xi8>
    return %0 : vector<1000000x1000000x2xi8>
  }
}
