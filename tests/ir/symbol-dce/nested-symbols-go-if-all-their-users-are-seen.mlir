// flags: --allow-unregistered-dialect --symbol-dce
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
    func.func @exported() {
      return
    }
  }
  "a.use"() {target = @library::@used} : () -> ()
}
