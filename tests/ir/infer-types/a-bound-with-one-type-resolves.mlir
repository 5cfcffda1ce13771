// flags: --infer-types
func.func private @flag(!builtin.unknown<i1>)
// ----- output -----
module {
  func.func private @flag(i1)
}
