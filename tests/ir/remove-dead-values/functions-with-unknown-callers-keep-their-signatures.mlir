// flags: --remove-dead-values
func.func @public(%idle: i32) -> i32 {
  return %idle : i32
}
func.func private @address_taken(%idle: i32) {
  return
}
func.func private @external(i32)
func.func @main(%x: i32) -> ((i32) -> ()) {
  %unused = call @public(%x) : (i32) -> i32
  call @address_taken(%x) : (i32) -> ()
  call @external(%x) : (i32) -> ()
  %f = constant @address_taken : (i32) -> ()
  return %f : (i32) -> ()
}
// unlike MLIR (failure): MLIR changes the type of a function whose address is taken, and its verifier refuses that
// ----- output -----
module {
  func.func @public(%arg0: i32) -> i32 {
    return %arg0 : i32
  }
  func.func private @address_taken(%arg0: i32) {
    return
  }
  func.func private @external(i32)
  func.func @main(%arg0: i32) -> ((i32) -> ()) {
    %0 = call @public(%arg0) : (i32) -> i32
    call @address_taken(%arg0) : (i32) -> ()
    call @external(%arg0) : (i32) -> ()
    %f = constant @address_taken : (i32) -> ()
    return %f : (i32) -> ()
  }
}
