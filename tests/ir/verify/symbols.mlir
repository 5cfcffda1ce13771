// flags: --allow-unregistered-dialect --split-input-file
// status: 1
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
// unlike MLIR (failure): MLIR refuses a call inside an unknown op, which might be a symbol table
// ----- output -----
// -----
// -----
module {
  "x.might_be_a_table"() ({
    func.call @anything() : () -> ()
  }) : () -> ()
}
// ----- errors -----
<stdin>:4:1: error: 'func.func' defines the symbol "twice" a second time
func.func private @twice()
^
<stdin>:3:1: note: the first definition is here
func.func private @twice()
^
<stdin>:8:5: error: 'func.call' refers to @outer, which is not declared
    call @outer() : () -> ()
    ^
