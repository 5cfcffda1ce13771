// command: run
// flags: --convert-vector-to-scf=target-rank=0
memref.global @grid : memref<3x3xi32> = dense<[[1, 2, 3], [4, 5, 6], [7, 8, 9]]>
func.func @main() {
  %grid = memref.get_global @grid : memref<3x3xi32>
  %0 = arith.constant 0 : index
  %1 = arith.constant 1 : index
  %pad = arith.constant -1 : i32
  %mask = arith.constant dense<[[true, false], [true, true], [true, true]]> : vector<3x2xi1>
  %turned = vector.transfer_read %grid[%1, %0], %pad, %mask {permutation_map = affine_map<(i, j) -> (j, i)>}
      : memref<3x3xi32>, vector<2x3xi32>
  vector.print %turned : vector<2x3xi32>
  %tall = vector.transfer_read %grid[%1, %1], %pad : memref<3x3xi32>, vector<70x2xi32>
  vector.transfer_write %tall, %grid[%0, %0] : vector<70x2xi32>, memref<3x3xi32>
  %all = vector.transfer_read %grid[%0, %0], %pad : memref<3x3xi32>, vector<3x3xi32>
  vector.print %all : vector<3x3xi32>
  %lone = vector.transfer_read %grid[%0, %0], %pad : memref<3x3xi32>, vector<i32>
  vector.print %lone : vector<i32> punctuation <comma>
  %steps = vector.step : vector<[2]xindex>
  vector.print %steps : vector<[2]xindex>
  return
}
// ----- output -----
( ( 4, 7, -1 ), ( -1, 8, -1 ) )
( ( 5, 6, 3 ), ( 8, 9, 6 ), ( -1, -1, 9 ) )
( 5 ), ( 0, 1 )
