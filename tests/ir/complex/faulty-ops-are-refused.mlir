// flags: --split-input-file
// status: 1
%0 = complex.constant [1.0] : complex<f64>
// -----
%0 = complex.constant [1.0, 2.0 : f32] : complex<f64>
// -----
func.func @f(%x: i64) { %0 = complex.bitcast %x : i64 to f64  return }
// -----
func.func @f(%x: i32) { %0 = complex.bitcast %x : i32 to complex<f32>  return }
// -----
func.func @f(%z: complex<i32>) { %0 = complex.add %z, %z : complex<i32>  return }
// ----- output -----
// -----
// -----
// -----
// -----
// ----- errors -----
<stdin>:3:6: error: 'complex.constant' needs two numbers of type f64, but has [1.000000e+00]
%0 = complex.constant [1.0] : complex<f64>
     ^
<stdin>:5:6: error: 'complex.constant' needs two numbers of type f64, but has [1.000000e+00, 2.000000e+00 : f32]
%0 = complex.constant [1.0, 2.0 : f32] : complex<f64>
     ^
<stdin>:7:30: error: 'complex.bitcast' casts between a complex number and an integer or float, not from i64 to f64
func.func @f(%x: i64) { %0 = complex.bitcast %x : i64 to f64  return }
                             ^
<stdin>:9:30: error: 'complex.bitcast' cannot cast 32 bits to 64
func.func @f(%x: i32) { %0 = complex.bitcast %x : i32 to complex<f32>  return }
                             ^
<stdin>:11:39: error: 'complex.add' has complex<i32> for its operand 'lhs', which must be complex<float>
func.func @f(%z: complex<i32>) { %0 = complex.add %z, %z : complex<i32>  return }
                                      ^
