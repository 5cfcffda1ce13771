// flags: --verify-diagnostics --split-input-file
// expected-error @+1 {{has 'panel.tall' on an argument with no shape}}
func.func private @f(!panel.sheet<2xi8> {panel.wide}, i32 {panel.tall})

// -----

func.func @f(%whole: tensor<4xf32>) {
  // expected-error @+1 {{'panel.window'}}
  %part = "panel.window"(%whole) <{operandSegmentSizes = array<i32: 1, 0, 0, 0>, static_offsets = array<i64: 3>, static_sizes = array<i64: 2>, static_strides = array<i64: 1>}> : (tensor<4xf32>) -> tensor<2xf32>
  return
}
// ----- output -----
// -----
