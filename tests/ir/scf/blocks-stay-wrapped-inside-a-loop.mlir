// flags: --canonicalize --allow-unregistered-dialect
func.func @f(%c: i1, %n: index, %step: index) {
  scf.for %i = %step to %n step %step {
    scf.execute_region {
      cf.cond_br %c, ^work, ^done
    ^work:
      "test.work"() : () -> ()
      cf.br ^done
    ^done:
      scf.yield
    }
  }
  return
}
// ----- output -----
module {
  func.func @f(%arg0: i1, %arg1: index, %arg2: index) {
    scf.for %arg3 = %arg2 to %arg1 step %arg2 {
      scf.execute_region {
        cf.cond_br %arg0, ^bb1, ^bb2
      ^bb1:  // pred: ^bb0
        "test.work"() : () -> ()
        cf.br ^bb2
      ^bb2:  // 2 preds: ^bb0, ^bb1
        scf.yield
      }
    }
    return
  }
}
