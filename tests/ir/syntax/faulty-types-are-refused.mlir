// flags: --allow-unregistered-dialect --split-input-file
// status: 1
!a = i16777216
// -----
!a = float
// -----
!a = tensor<4f32>
// -----
!a = tensor<9223372036854775808xf32>
// -----
!a = tensor<*xf32, 1>
// -----
!a = vector<[4xf32>
// -----
!a = vector<0xf32>
// -----
!a = complex<index>
// -----
!a = memref<4xf32, 1, 2>
// -----
!a = memref<*xf32, strided<[]>>
// -----
!a = memref<4xf32, strided<[1, 1]>>
// -----
!a = !arith.absent
// -----
!a = !far<(]>
// -----
!a = !far-off.x
// -----
!a = ! b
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
// -----
// -----
// ----- errors -----
<stdin>:3:6: error: an integer has at most 16777215 bits
!a = i16777216
     ^
<stdin>:5:5: error: expected a type, but found 'float'
!a = float
    ^
<stdin>:7:14: error: expected 'x', but found 'f32'
!a = tensor<4f32>
             ^
<stdin>:9:13: error: a size must be less than 2 to the power 63
!a = tensor<9223372036854775808xf32>
            ^
<stdin>:11:21: error: a tensor with no rank cannot have an encoding
!a = tensor<*xf32, 1>
                    ^
<stdin>:13:15: error: expected ']', but found 'xf32'
!a = vector<[4xf32>
              ^
<stdin>:15:6: error: a vector cannot have the size 0
!a = vector<0xf32>
     ^
<stdin>:17:6: error: the parts of a complex number must be integers or floats, not index
!a = complex<index>
     ^
<stdin>:19:23: error: a memref has at most one layout, and then at most one memory space
!a = memref<4xf32, 1, 2>
                      ^
<stdin>:21:20: error: a memref with no rank cannot have a layout
!a = memref<*xf32, strided<[]>>
                   ^
<stdin>:23:6: error: this memref has rank 1, but its layout is for rank 2
!a = memref<4xf32, strided<[1, 1]>>
     ^
<stdin>:25:6: error: unknown type 'arith.absent'
!a = !arith.absent
     ^
<stdin>:27:10: error: the brackets that open here lack a ')'
!a = !far<(]>
         ^
<stdin>:29:6: error: 'far-off' cannot be the name of a dialect
!a = !far-off.x
     ^
<stdin>:31:6: error: expected a name after '!'
!a = ! b
     ^
