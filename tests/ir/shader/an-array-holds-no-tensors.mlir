// status: 1
func.func private @f(!shader.array<tensor<2xf32>, 4>)
// ----- errors -----
<stdin>:2:35: error: an array cannot hold tensor<2xf32>
func.func private @f(!shader.array<tensor<2xf32>, 4>)
                                  ^
