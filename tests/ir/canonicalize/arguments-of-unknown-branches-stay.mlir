// flags: --allow-unregistered-dialect --canonicalize
func.func @f(%x: i32) {
  "a.jump"(%x)[^next] : (i32) -> ()
^next(%unused: i32):
  return
}
// unlike MLIR (sound): MLIR erases an argument that the unknown branch may pass
// ----- output -----
module {
  func.func @f(%arg0: i32) {
    "a.jump"(%arg0)[^bb1] : (i32) -> ()
  ^bb1(%0: i32):  // pred: ^bb0
    return
  }
}
