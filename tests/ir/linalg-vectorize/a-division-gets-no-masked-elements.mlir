// flags: --linalg-vectorize --linalg-vectorize="vector-sizes=4" --remarks-filter-missed=.* --cse
func.func @exact(%a: memref<3xi32>, %b: memref<3xi32>, %out: memref<3xi32>) {
  linalg.div ins(%a, %b : memref<3xi32>, memref<3xi32>) outs(%out : memref<3xi32>)
  return
}
func.func @unknown(%a: memref<?xi32>, %b: memref<?xi32>, %out: memref<?xi32>) {
  linalg.div ins(%a, %b : memref<?xi32>, memref<?xi32>) outs(%out : memref<?xi32>)
  return
}
