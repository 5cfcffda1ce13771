// flags: --canonicalize --verify-roundtrip
func.func private @g(tensor<2xi4>) -> tensor<2xi4>
func.func @f(%any: tensor<*xi4>) -> tensor<?xi4> {
  %g = constant @g : (tensor<2xi4>) -> tensor<2xi4>
  %0 = "func.call_indirect"(%g, %any) : ((tensor<2xi4>) -> tensor<2xi4>, tensor<*xi4>) -> tensor<?xi4>
  return %0 : tensor<?xi4>
}
// unlike MLIR (own): it refuses the call, which stored files may hold
// ----- output -----
module {
  func.func private @g(tensor<2xi4>) -> tensor<2xi4>
  func.func @f(%arg0: tensor<*xi4>) -> tensor<?xi4> {
    %f = constant @g : (tensor<2xi4>) -> tensor<2xi4>
    %0 = call_indirect %f(%arg0) : (tensor<2xi4>) -> tensor<2xi4> as (tensor<*xi4>) -> tensor<?xi4>
    return %0 : tensor<?xi4>
  }
}
