// flags: --allow-unregistered-dialect --split-input-file
// status: 1
#a = 256 : i8
// -----
#a = -129 : i8
// -----
#a = 128 : si8
// -----
#a = -1 : ui8
// -----
#a = 9223372036854775808 : index
// -----
#a = 1.5 : i32
// -----
#a = 1 : f32
// -----
#a = -0x3C00 : f16
// -----
#a = 0x10000 : f16
// -----
#a = -1.0 : f8E8M0FNU
// -----
#a = 1 : tensor<i8>
// -----
#a = -true
// -----
#a = strided<[1.5]>
// -----
#a = strided<[9223372036854775808]>
// -----
#a = strided<[1], offset: x>
// -----
#a = loc("f":4294967296:1)
// unlike MLIR (stricter): MLIR accepts a negative number in a format that has no sign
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
// -----
// ----- errors -----
<stdin>:3:6: error: 256 is out of range for i8
#a = 256 : i8
     ^
<stdin>:5:6: error: -129 is out of range for i8
#a = -129 : i8
     ^
<stdin>:7:6: error: 128 is out of range for si8
#a = 128 : si8
     ^
<stdin>:9:6: error: -1 is out of range for ui8
#a = -1 : ui8
     ^
<stdin>:11:6: error: 9223372036854775808 is out of range for index
#a = 9223372036854775808 : index
     ^
<stdin>:13:6: error: 1.5 is no value of the integer type i32
#a = 1.5 : i32
     ^
<stdin>:15:6: error: 1 needs a decimal point to be a value of f32
#a = 1 : f32
     ^
<stdin>:17:6: error: -0x3C00 cannot have a sign, since hex digits are the bits of f16
#a = -0x3C00 : f16
     ^
<stdin>:19:6: error: 0x10000 has too many bits for f16
#a = 0x10000 : f16
     ^
<stdin>:21:6: error: -1.0 is out of range for f8E8M0FNU
#a = -1.0 : f8E8M0FNU
     ^
<stdin>:23:6: error: 1 needs an integer, index or float type, not tensor<i8>
#a = 1 : tensor<i8>
     ^
<stdin>:25:7: error: expected a number, but found 'true'
#a = -true
      ^
<stdin>:27:15: error: expected a 64-bit integer, but found '1.5'
#a = strided<[1.5]>
              ^
<stdin>:29:15: error: this is too large for a 64-bit integer
#a = strided<[9223372036854775808]>
              ^
<stdin>:31:27: error: expected an integer, but found 'x'
#a = strided<[1], offset: x>
                          ^
<stdin>:33:14: error: this is too large for a line number
#a = loc("f":4294967296:1)
             ^
