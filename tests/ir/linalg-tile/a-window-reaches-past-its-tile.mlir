// flags: --linalg-tile="tile-sizes=4 peel" --canonicalize
func.func @f(%in: memref<12xf32>, %filter: memref<3xf32>, %out: memref<10xf32>) {
  linalg.conv_1d ins(%in, %filter : memref<12xf32>, memref<3xf32>) outs(%out : memref<10xf32>)
  return
}
