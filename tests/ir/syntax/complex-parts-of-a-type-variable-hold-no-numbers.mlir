// flags: --split-input-file --allow-unregistered-dialect
// status: 1
"t.pair"() {a = dense<(0.5, -1.0)> : tensor<4xcomplex<!builtin.unknown<any>>>} : () -> ()
// -----
"t.sparse"() {a = sparse<[[0]], [(1, 2)]> : tensor<4xcomplex<!builtin.unknown<any>>>} : () -> ()
// -----
"t.hex"() {a = dense<"0x0000803F"> : tensor<4xcomplex<!builtin.unknown<any>>>} : () -> ()
// ----- output -----
// -----
// -----
module {
  "t.hex"() {a = dense<"0x0000803F"> : tensor<4xcomplex<!builtin.unknown<any>>>} : () -> ()
}
// ----- errors -----
<stdin>:3:23: error: expected a string, but found '('
"t.pair"() {a = dense<(0.5, -1.0)> : tensor<4xcomplex<!builtin.unknown<any>>>} : () -> ()
                      ^
<stdin>:5:34: error: expected a string, but found '('
"t.sparse"() {a = sparse<[[0]], [(1, 2)]> : tensor<4xcomplex<!builtin.unknown<any>>>} : () -> ()
                                 ^
