// flags: --infer-types
// status: 1
!any = !builtin.unknown<any>
func.func @which(%x: tensor<4xf32>) {
  %0 = nn.quantize %x : (tensor<4xf32>) -> !any
  return
}
// ----- errors -----
<stdin>:5:8: error: the type of result 0 of 'nn.quantize' cannot be inferred beyond tensor<4x!builtin.unknown<nn.quantized>>
  %0 = nn.quantize %x : (tensor<4xf32>) -> !any
       ^
