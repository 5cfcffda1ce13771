// flags: --allow-unregistered-dialect --split-input-file
// status: 1
""() : () -> ()
// -----
far.away %x
// -----
"t.a"() : i32
// -----
"t.a"() : (i1) -> ()
// -----
"arith.constant"()[^b] : () -> ()
// -----
"arith.constant"() <{value = 1, colour = 2}> : () -> i64
// -----
"arith.constant"() <1> : () -> i64
// -----
func.func @f(%a: i1, i8)
// -----
func.func @f() {}
// -----
func.func @f(%a: i1) {
^entry: return }
// -----
func.func @f() attributes {sym_name = "g"}
// -----
func.func @f(%a: i1) { return %a, %a : i1 }
// -----
func.func @f(%a: i1) { call @f(%a) : () -> () }
// unlike MLIR (stricter): MLIR drops a property that the op does not have
// ----- output -----
// -----
// -----
// -----
// -----
// -----
// -----
// -----
// -----
// -----
// -----
// -----
// -----
// ----- errors -----
<stdin>:3:1: error: an op's name cannot be empty or hold a zero byte
""() : () -> ()
^
<stdin>:5:1: error: no registered dialect defines 'far.away', so it can only be written in the generic form, with its name in quotes
far.away %x
^
<stdin>:7:11: error: expected a function type, but found i32
"t.a"() : i32
          ^
<stdin>:9:11: error: the op has 0 operands, but this type has 1
"t.a"() : (i1) -> ()
          ^
<stdin>:11:19: error: 'arith.constant' is no terminator, so it cannot have successors
"arith.constant"()[^b] : () -> ()
                  ^
<stdin>:13:1: error: 'arith.constant' has no property 'colour'
"arith.constant"() <{value = 1, colour = 2}> : () -> i64
^
<stdin>:15:1: error: 'arith.constant' needs its properties in a dictionary, not 1 : i64
"arith.constant"() <1> : () -> i64
^
<stdin>:17:22: error: either all of a function's arguments have names, or none has
func.func @f(%a: i1, i8)
                     ^
<stdin>:19:16: error: a function's body cannot be empty; to declare one, leave out the braces
func.func @f() {}
               ^
<stdin>:22:1: error: the first block cannot have a label, since the op has named its arguments
^entry: return }
^
<stdin>:24:28: error: the attribute 'sym_name' is given twice
func.func @f() attributes {sym_name = "g"}
                           ^
<stdin>:26:24: error: 'func.return' lists 1 type for 2 operands
func.func @f(%a: i1) { return %a, %a : i1 }
                       ^
<stdin>:28:24: error: 'func.call' lists no types for its operands
func.func @f(%a: i1) { call @f(%a) : () -> () }
                       ^
