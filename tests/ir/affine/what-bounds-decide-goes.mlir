// flags: --canonicalize --allow-unregistered-dialect --mlir-print-local-scope
func.func @f(%n: index) {
  affine.for %i = 0 to 16 step 4 {
    %whole = affine.min affine_map<(i) -> (4, 16 - i)>(%i)
    %partial = affine.min affine_map<(i) -> (4, 15 - i)>(%i)
    affine.if affine_set<(i) : (12 - i >= 0)>(%i) { "test.always"(%whole, %partial) : (index, index) -> () }
    affine.if affine_set<(i) : (i - 13 >= 0)>(%i) { "test.never"() : () -> () } else { "test.otherwise"() : () -> () }
    affine.if affine_set<(i)[n] : (i >= 0, i - 12 == 0, n >= 0)>(%i)[%n] { "test.sometimes"() : () -> () } else {}
  }
  affine.for %i = %n to %n { "test.never"() : () -> () }
  return
}
// unlike MLIR (stronger): it keeps the conditions that a counter's bounds decide, and a loop that never runs.
// ----- output -----
module {
  func.func @f(%arg0: index) {
    %c4 = arith.constant 4 : index
    affine.for %arg1 = 0 to 16 step 4 {
      %0 = affine.min affine_map<(d0) -> (-d0 + 15, 4)>(%arg1)
      "test.always"(%c4, %0) : (index, index) -> ()
      "test.otherwise"() : () -> ()
      affine.if affine_set<(d0)[s0] : (d0 - 12 == 0, s0 >= 0)>(%arg1)[%arg0] {
        "test.sometimes"() : () -> ()
      }
    }
    return
  }
}
