// flags: --split-input-file
// status: 1
func.func @f(%x: i32) -> i64 { return %x : i32 }
// -----
func.func @f(%x: i32) { return %x : i32 }
// -----
func.func @f(%x: i32) { call @f() : () -> ()
  return }
// -----
func.func @f() { %x = call @f() : () -> i1
  return }
// -----
func.func @f() { call @g() : () -> ()
  return }
// -----
memref.global @g : memref<i8>
func.func @f() { call @g() : () -> ()
  return }
// -----
func.func @f() { %f = constant @f : () -> i1
  return }
// -----
func.func @f(%f: (i1) -> ()) { "func.call_indirect"(%f) : ((i1) -> ()) -> ()
  return }
// -----
func.func @f(%f: i32) { call_indirect %f() : i32 }
// ----- output -----
// -----
// -----
// -----
// -----
// -----
// -----
// -----
// -----
// ----- errors -----
<stdin>:3:32: error: 'func.return' has i32 as operand 0, but @f returns i64
func.func @f(%x: i32) -> i64 { return %x : i32 }
                               ^
<stdin>:3:1: note: @f is declared here
func.func @f(%x: i32) -> i64 { return %x : i32 }
^
<stdin>:5:25: error: 'func.return' has 1 operand, but @f returns 0
func.func @f(%x: i32) { return %x : i32 }
                        ^
<stdin>:5:1: note: @f is declared here
func.func @f(%x: i32) { return %x : i32 }
^
<stdin>:7:25: error: 'func.call' has 0 operands, but @f takes 1
func.func @f(%x: i32) { call @f() : () -> ()
                        ^
<stdin>:7:1: note: @f is declared here
func.func @f(%x: i32) { call @f() : () -> ()
^
<stdin>:10:23: error: 'func.call' has 1 result, but @f returns 0
func.func @f() { %x = call @f() : () -> i1
                      ^
<stdin>:10:1: note: @f is declared here
func.func @f() { %x = call @f() : () -> i1
^
<stdin>:13:18: error: 'func.call' refers to @g, which is not declared
func.func @f() { call @g() : () -> ()
                 ^
<stdin>:17:18: error: 'func.call' refers to @g, which is no function
func.func @f() { call @g() : () -> ()
                 ^
<stdin>:16:1: note: @g is declared here
memref.global @g : memref<i8>
^
<stdin>:20:23: error: 'func.constant' has type () -> i1, but @f has type () -> ()
func.func @f() { %f = constant @f : () -> i1
                      ^
<stdin>:20:1: note: @f is declared here
func.func @f() { %f = constant @f : () -> i1
^
<stdin>:23:32: error: 'func.call_indirect' has operands, results and attributes that do not go together
func.func @f(%f: (i1) -> ()) { "func.call_indirect"(%f) : ((i1) -> ()) -> ()
                               ^
<stdin>:26:46: error: expected a function type, not i32
func.func @f(%f: i32) { call_indirect %f() : i32 }
                                             ^
