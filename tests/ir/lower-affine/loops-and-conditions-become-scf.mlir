// flags: --lower-affine
func.func @f(%n: index, %x: f32) -> (f32, f32) {
  %0 = affine.for %i = max affine_map<()[n] -> (n, 1)>()[%n] to 9 step 2 iter_args(%s = %x) -> f32 {
    affine.if affine_set<(i)[n] : (i - 1 >= 0, n == 0)>(%i)[%n] {
      %least = affine.min affine_map<(i) -> (i, 4)>(%i)
    }
    %next = arith.addf %s, %x : f32
    affine.yield %next : f32
  }
  %1 = affine.parallel (%i, %j) = (0, 1) to (min(symbol(%n), 8), 4) step (1, 2) reduce ("maximumf") -> f32 {
    affine.yield %x : f32
  }
  return %0, %1 : f32, f32
}
// ----- output -----
module {
  func.func @f(%arg0: index, %arg1: f32) -> (f32, f32) {
    %c1 = arith.constant 1 : index
    %0 = arith.maxsi %arg0, %c1 : index
    %c9 = arith.constant 9 : index
    %c2 = arith.constant 2 : index
    %1 = scf.for %arg2 = %0 to %c9 step %c2 iter_args(%arg3 = %arg1) -> (f32) {
      %c0_3 = arith.constant 0 : index
      %c-1 = arith.constant -1 : index
      %4 = arith.addi %arg2, %c-1 : index
      %5 = arith.cmpi sge, %4, %c0_3 : index
      %6 = arith.cmpi eq, %arg0, %c0_3 : index
      %7 = arith.andi %5, %6 : i1
      scf.if %7 {
        %c4_4 = arith.constant 4 : index
        %9 = arith.minsi %arg2, %c4_4 : index
      }
      %8 = arith.addf %arg3, %arg1 : f32
      scf.yield %8 : f32
    }
    %c0 = arith.constant 0 : index
    %c8 = arith.constant 8 : index
    %2 = arith.minsi %arg0, %c8 : index
    %c1_0 = arith.constant 1 : index
    %c4 = arith.constant 4 : index
    %c1_1 = arith.constant 1 : index
    %c2_2 = arith.constant 2 : index
    %cst = arith.constant 0xFF800000 : f32
    %3 = scf.parallel (%arg2, %arg3) = (%c0, %c1_0) to (%2, %c4) step (%c1_1, %c2_2) init (%cst) -> f32 {
      scf.reduce(%arg1 : f32) {
      ^bb0(%arg4: f32, %arg5: f32):
        %4 = arith.maximumf %arg4, %arg5 : f32
        scf.reduce.return %4 : f32
      }
    }
    return %1, %3 : f32, f32
  }
}
