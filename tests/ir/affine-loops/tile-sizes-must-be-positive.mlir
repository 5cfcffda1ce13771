// flags: --affine-loop-tile=tile-sizes=4,0
// status: 1
func.func @f() {
  return
}
// unlike MLIR (stricter): it takes a size of zero
// ----- errors -----
<stdin>:3:1: error: affine-loop-tile needs a tile-sizes of at least 1, not 0
func.func @f() {
^
