func.func @constants() -> (index, i8, i1, i128, vector<[2]xf32>) {
  %r0 = arith.constant 3 : index
  %r1 = arith.constant 255 : i8
  %r2 = arith.constant 1 : i1
  %r3 = arith.constant -36893488147419103232 : i128
  %r4 = arith.constant dense<1.5> : vector<[2]xf32>
  return %r0, %r1, %r2, %r3, %r4 : index, i8, i1, i128, vector<[2]xf32>
}
func.func @flags(%x: i8, %f: f32, %m: memref<4xi8>, %c: tensor<?xi1>, %t: tensor<?xf32>) -> (i8, i8, f32, i1, bf16, memref<?xindex, 1>, tensor<?xf32>) {
  %r0 = arith.addi %x, %x overflow<nuw, nsw> : i8
  %r1 = arith.shrui %x, %x exact : i8
  %r2 = arith.addf %f, %f fastmath<reassoc,nnan,ninf,nsz,arcp,contract,afn> : f32
  %r3 = arith.cmpf uno, %f, %f fastmath<ninf> : f32
  %r4 = arith.truncf %f toward_zero fastmath<none> : f32 to bf16
  %r5 = arith.index_cast %m : memref<4xi8> to memref<?xindex, 1>
  %r6 = arith.select %c, %t, %t {note} : tensor<?xi1>, tensor<?xf32>
  return %r0, %r1, %r2, %r3, %r4, %r5, %r6 : i8, i8, f32, i1, bf16, memref<?xindex, 1>, tensor<?xf32>
}
// ----- output -----
module {
  func.func @constants() -> (index, i8, i1, i128, vector<[2]xf32>) {
    %c3 = arith.constant 3 : index
    %c-1_i8 = arith.constant -1 : i8
    %true = arith.constant true
    %c-36893488147419103232_i128 = arith.constant -36893488147419103232 : i128
    %cst = arith.constant dense<1.500000e+00> : vector<[2]xf32>
    return %c3, %c-1_i8, %true, %c-36893488147419103232_i128, %cst : index, i8, i1, i128, vector<[2]xf32>
  }
  func.func @flags(%arg0: i8, %arg1: f32, %arg2: memref<4xi8>, %arg3: tensor<?xi1>, %arg4: tensor<?xf32>) -> (i8, i8, f32, i1, bf16, memref<?xindex, 1>, tensor<?xf32>) {
    %0 = arith.addi %arg0, %arg0 overflow<nsw, nuw> : i8
    %1 = arith.shrui %arg0, %arg0 exact : i8
    %2 = arith.addf %arg1, %arg1 fastmath<fast> : f32
    %3 = arith.cmpf uno, %arg1, %arg1 fastmath<ninf> : f32
    %4 = arith.truncf %arg1 toward_zero fastmath<none> : f32 to bf16
    %5 = arith.index_cast %arg2 : memref<4xi8> to memref<?xindex, 1>
    %6 = arith.select %arg3, %arg4, %arg4 {note} : tensor<?xi1>, tensor<?xf32>
    return %0, %1, %2, %3, %4, %5, %6 : i8, i8, f32, i1, bf16, memref<?xindex, 1>, tensor<?xf32>
  }
}
