func.func @main() -> i32 {
  %rows = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
  %zeros = arith.constant dense<0> : tensor<2xi32>
  %sums = panel.energy ins(%rows : tensor<2x3xi32>) outs(%zeros : tensor<2xi32>) -> tensor<2xi32>
  %one = arith.constant 1 : index
  %last = tensor.extract %sums[%one] : tensor<2xi32>
  return %last : i32
}
