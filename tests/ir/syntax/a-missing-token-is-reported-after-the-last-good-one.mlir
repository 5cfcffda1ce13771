// flags: --allow-unregistered-dialect --split-input-file
// status: 1
%0 = "t.a"() : () -> tensor<4xf32 // A comment.

"t.b"() : () -> ()
// -----
func.func @f() {
  return
// -----
"t.a"() {key = } : () -> ()
// -----
%0 "t.a"() : () -> i1
// -----
"t.a"() “quoted”
// -----
"t.a"() : () "text"
// ----- output -----
// -----
// -----
// -----
// -----
// -----
// ----- errors -----
<stdin>:3:34: error: expected '>', but found a string
%0 = "t.a"() : () -> tensor<4xf32 // A comment.
                                 ^
<stdin>:8:9: error: expected '}', but the text ends
  return
        ^
<stdin>:10:15: error: expected an attribute, but found '}'
"t.a"() {key = } : () -> ()
              ^
<stdin>:12:3: error: expected '=', but found a string
%0 "t.a"() : () -> i1
  ^
<stdin>:14:8: error: expected ':', but found a character that is not ASCII (byte 0xE2)
"t.a"() “quoted”
       ^
<stdin>:16:13: error: expected '->', but found a string
"t.a"() : () "text"
            ^
