func.func @f(%a: tensor<2x2xi32>, %o: tensor<2xi32>, %f: tensor<2x2xf32>, %g: tensor<2xf32>) {
  %0 = linalg.reduce { arith.addi } ins(%a : tensor<2x2xi32>) outs(%o : tensor<2xi32>) dimensions = [1]
  %2 = linalg.reduce { arith.addf } ins(%f : tensor<2x2xf32>) outs(%g : tensor<2xf32>) dimensions = [1]
  %3 = linalg.map { arith.muli } ins(%o, %o : tensor<2xi32>, tensor<2xi32>) outs(%o : tensor<2xi32>)
  %4 = linalg.reduce { arith.addi {overflowFlags = #arith.overflow<nsw>} } ins(%a : tensor<2x2xi32>) outs(%o : tensor<2xi32>) dimensions = [1]
  %5 = linalg.reduce { arith.addf {fastmath = #arith.fastmath<fast>} } ins(%f : tensor<2x2xf32>) outs(%g : tensor<2xf32>) dimensions = [1]
  return
}
// ----- output -----
module {
  func.func @f(%arg0: tensor<2x2xi32>, %arg1: tensor<2xi32>, %arg2: tensor<2x2xf32>, %arg3: tensor<2xf32>) {
    %reduced = linalg.reduce { arith.addi {overflowFlags = #arith.overflow<none>} } ins(%arg0 : tensor<2x2xi32>) outs(%arg1 : tensor<2xi32>) dimensions = [1] 
    %reduced_0 = linalg.reduce { arith.addf } ins(%arg2 : tensor<2x2xf32>) outs(%arg3 : tensor<2xf32>) dimensions = [1] 
    %mapped = linalg.map { arith.muli {overflowFlags = #arith.overflow<none>} } ins(%arg1, %arg1 : tensor<2xi32>, tensor<2xi32>) outs(%arg1 : tensor<2xi32>)
    %reduced_1 = linalg.reduce { arith.addi {overflowFlags = #arith.overflow<nsw>} } ins(%arg0 : tensor<2x2xi32>) outs(%arg1 : tensor<2xi32>) dimensions = [1] 
    %reduced_2 = linalg.reduce { arith.addf {fastmath = #arith.fastmath<fast>} } ins(%arg2 : tensor<2x2xf32>) outs(%arg3 : tensor<2xf32>) dimensions = [1] 
    return
  }
}
