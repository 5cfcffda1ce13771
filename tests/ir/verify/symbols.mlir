// flags: --allow-unregistered-dialect --split-input-file
func.func private @twice()
func.func private @twice()
// -----
module {
  func.func @calls_outwards() {
    call @outer() : () -> ()
    return
  }
}
func.func private @outer()
// -----
// Nothing is known of the names in an op that might be a symbol table.
"x.might_be_a_table"() ({
  func.call @anything() : () -> ()
}) : () -> ()
