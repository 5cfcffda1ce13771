// flags: --patterns inputs/wrong.rules --check-semantics 
func.func private @external()
// ----- output -----
module {
  func.func private @external()
}
// ----- errors -----
<stdin>: warning: could not check anything: there is no function with a body
