// command: run
func.func @main() -> (i8, i8, vector<2xi8>, i8) {
  %max = arith.constant 127 : i8
  %overflowed = arith.addi %max, %max overflow<nsw> : i8
  %spread = arith.muli %overflowed, %max : i8
  %true = arith.constant true
  %dropped = arith.select %true, %max, %spread : i8
  %lanes = arith.constant dense<[1, 9]> : vector<2xi8>
  %shifted = arith.shli %lanes, %lanes : vector<2xi8>
  %mask = arith.constant dense<[false, true]> : vector<2xi1>
  %mixed = arith.select %mask, %shifted, %lanes : vector<2xi1>, vector<2xi8>
  %fresh = memref.alloca() : memref<i8>
  %unset = memref.load %fresh[] : memref<i8>
  return %spread, %dropped, %mixed, %unset : i8, i8, vector<2xi8>, i8
}
// ----- output -----
poison
127
[1, poison]
poison
