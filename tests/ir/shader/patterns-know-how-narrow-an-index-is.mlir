// flags: --canonicalize
module attributes {shader.target = #shader.target} {
  func.func @only_what_fits_survives_a_round_trip(%wide: i64, %narrow: i32) -> (i64, i32) {
    %0 = arith.index_cast %wide : i64 to index
    %1 = arith.index_cast %0 : index to i64
    %2 = arith.index_cast %narrow : i32 to index
    %3 = arith.index_cast %2 : index to i32
    return %1, %3 : i64, i32
  }
  func.func @a_sum_of_constants_that_wraps_drops_the_promise(%x: index) -> index {
    %most = arith.constant 2147483647 : index
    %0 = arith.addi %x, %most overflow<nsw> : index
    %1 = arith.addi %0, %most overflow<nsw> : index
    return %1 : index
  }
  func.func @high_bits_are_dropped(%x: index) -> (index, vector<2xindex>) {
    %minus_one = arith.constant 9223372036854775807 : index
    %0 = arith.minsi %x, %minus_one : index
    %lanes = arith.constant dense<[4294967296, 1]> : vector<2xindex>
    %1 = math.ctlz %lanes : vector<2xindex>
    return %0, %1 : index, vector<2xindex>
  }
}
// ----- output -----
module attributes {shader.target = #shader.target} {
  func.func @only_what_fits_survives_a_round_trip(%arg0: i64, %arg1: i32) -> (i64, i32) {
    %0 = arith.index_cast %arg0 : i64 to index
    %1 = arith.index_cast %0 : index to i64
    return %1, %arg1 : i64, i32
  }
  func.func @a_sum_of_constants_that_wraps_drops_the_promise(%arg0: index) -> index {
    %c-2 = arith.constant -2 : index
    %0 = arith.addi %arg0, %c-2 : index
    return %0 : index
  }
  func.func @high_bits_are_dropped(%arg0: index) -> (index, vector<2xindex>) {
    %cst = arith.constant dense<[32, 31]> : vector<2xindex>
    %c9223372036854775807 = arith.constant 9223372036854775807 : index
    %0 = arith.minsi %arg0, %c9223372036854775807 : index
    return %0, %cst : index, vector<2xindex>
  }
}
