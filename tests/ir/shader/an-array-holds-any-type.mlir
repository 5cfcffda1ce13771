func.func private @f(!shader.array<tensor<2xf32>, 4>, !shader.array<memref<2xf32>, 4>)
// ----- output -----
module {
  func.func private @f(!shader.array<tensor<2xf32>, 4>, !shader.array<memref<2xf32>, 4>)
}
