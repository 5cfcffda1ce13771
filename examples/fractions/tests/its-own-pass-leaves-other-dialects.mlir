// flags: --convert-fraction-to-llvm
func.func @f(%x: !fraction.value, %v: vector<2x4xf32>) -> (i64, vector<2x4xf32>) {
  %whole = fraction.truncate %x
  %rounded = fraction.round %v : vector<2x4xf32>
  return %whole, %rounded : i64, vector<2x4xf32>
}
