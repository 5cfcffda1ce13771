// flags: --allow-unregistered-dialect --symbol-dce
func.func private @dead_a() {
  call @dead_b() : () -> ()
  return
}
func.func private @dead_b() {
  call @dead_a() : () -> ()
  %unread = memref.get_global @dead_table : memref<i32>
  return
}
memref.global "private" @dead_table : memref<i32>
func.func private @called()
func.func private @in_an_attribute()
func.func private @inside_an_unknown_op()
func.func @main() attributes {hooks = [{at_exit = @in_an_attribute}]} {
  call @called() : () -> ()
  "a.might_be_a_table"() ({
    "a.use"() {callee = @inside_an_unknown_op} : () -> ()
  }) : () -> ()
  return
}
// unlike MLIR (failure): MLIR gives up at an unknown op that might be a symbol table
// ----- output -----
module {
  func.func private @called()
  func.func private @in_an_attribute()
  func.func private @inside_an_unknown_op()
  func.func @main() attributes {hooks = [{at_exit = @in_an_attribute}]} {
    call @called() : () -> ()
    "a.might_be_a_table"() ({
      "a.use"() {callee = @inside_an_unknown_op} : () -> ()
    }) : () -> ()
    return
  }
}
