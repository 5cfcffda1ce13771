// flags: --allow-unregistered-dialect '--pass-pipeline=builtin.module(builtin.module(symbol-dce))'
module @library {
  func.func nested @used()
  func.func nested @unused()
  func.func private @hidden()
  func.func @exported() {
    return
  }
}
module @unneeded attributes {sym_visibility = "private"} {
  func.func @goes_with_it() {
    return
  }
}
"a.use"() {target = @library::@used} : () -> ()
// ----- output -----
module {
  module @library {
    func.func nested @used()
    func.func nested @unused()
    func.func @exported() {
      return
    }
  }
  module @unneeded attributes {sym_visibility = "private"} {
    func.func @goes_with_it() {
      return
    }
  }
  "a.use"() {target = @library::@used} : () -> ()
}
