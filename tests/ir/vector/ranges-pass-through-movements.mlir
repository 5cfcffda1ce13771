// flags: --int-range-optimizations
func.func @f(%i: index) -> (i1, vector<[4]xi1>) {
  %step = vector.step : vector<4xindex>
  %turned = vector.shuffle %step, %step [3, 2, 1, 0] : vector<4xindex>, vector<4xindex>
  %element = vector.extract %turned[%i] : index from vector<4xindex>
  %four = arith.constant 4 : index
  %0 = arith.cmpi ult, %element, %four : index
  %longer = vector.step : vector<[4]xindex>
  %fours = arith.constant dense<4> : vector<[4]xindex>
  %1 = arith.cmpi ult, %longer, %fours : vector<[4]xindex>
  return %0, %1 : i1, vector<[4]xi1>
}
// unlike MLIR (stronger): ranges pass through a shuffle
// ----- output -----
module {
  func.func @f(%arg0: index) -> (i1, vector<[4]xi1>) {
    %true = arith.constant true
    %cst = arith.constant dense<4> : vector<[4]xindex>
    %0 = vector.step : vector<4xindex>
    %1 = vector.shuffle %0, %0 [3, 2, 1, 0] : vector<4xindex>, vector<4xindex>
    %2 = vector.extract %1[%arg0] : index from vector<4xindex>
    %3 = vector.step : vector<[4]xindex>
    %4 = arith.cmpi ult, %3, %cst : vector<[4]xindex>
    return %true, %4 : i1, vector<[4]xi1>
  }
}
