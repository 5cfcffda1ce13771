// flags: --allow-unregistered-dialect --inline
func.func private @ping() {
  call @pong() : () -> ()
  return
}
func.func private @pong() {
  call @ping() : () -> ()
  return
}
func.func private @marked() attributes {no_inline} {
  return
}
func.func private @empty() {
  return
}
func.func private @unknown() {
  "a.op"() : () -> ()
  return
}
func.func @main() {
  call @ping() : () -> ()
  call @marked() : () -> ()
  call @empty() {no_inline} : () -> ()
  call @unknown() : () -> ()
  "a.holder"() ({
    func.call @empty() : () -> ()
  }, {}) : () -> ()
  return
}
// ----- output -----
module {
  func.func private @ping() {
    call @pong() : () -> ()
    return
  }
  func.func private @pong() {
    call @ping() : () -> ()
    return
  }
  func.func private @marked() attributes {no_inline} {
    return
  }
  func.func private @empty() {
    return
  }
  func.func private @unknown() {
    "a.op"() : () -> ()
    return
  }
  func.func @main() {
    call @ping() : () -> ()
    call @marked() : () -> ()
    call @empty() {no_inline} : () -> ()
    call @unknown() : () -> ()
    "a.holder"() ({
      func.call @empty() : () -> ()
    }, {
    }) : () -> ()
    return
  }
}
