// flags: --split-input-file
// status: 1
%m = memref.alloc() : memref<?xi8>
// -----
%m = memref.alloc() : memref<2xi8, affine_map<(i)[s] -> (i + s)>>
// -----
%m = memref.alloc() {alignment = 12} : memref<2xi8>
// -----
%m = memref.alloca() : memref<2xi8>
// -----
func.func @f(%m: memref<2xi8>) { %x = memref.load %m[] : memref<2xi8> }
// -----
func.func @f(%m: memref<i8>, %i: index) { %x = memref.dim %m, %i : memref<i8> }
// -----
func.func @f(%m: memref<2xi8>) { %x = memref.cast %m : memref<2xi8> to memref<3xi8> }
// -----
func.func @f(%m: memref<2xi8>) { %x = memref.cast %m : memref<2xi8> to memref<2xi1> }
// -----
func.func @f(%m: memref<2xi8>) { %x = memref.cast %m : memref<2xi8> to memref<2xi8, 1> }
// -----
func.func @f(%m: memref<2xi8>) { %x = memref.cast %m : memref<2xi8> to memref<2xi8, strided<[2]>> }
// -----
func.func @f(%m: memref<*xi8>) { %x = memref.cast %m : memref<*xi8> to memref<*xi8> }
// -----
memref.global @g : memref<?xi8>
// -----
memref.global @g : memref<i8> = "text"
// -----
"memref.global"() <{sym_name = "g", type = memref<2xi8>, initial_value = dense<0> : tensor<3xi8>}> : () -> ()
// -----
%m = memref.get_global @g : memref<i8>
// -----
memref.global @g : memref<i8>
%m = memref.get_global @g : memref<i16>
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
<stdin>:3:6: error: 'memref.alloc' has 0 sizes, but memref<?xi8> needs 1
%m = memref.alloc() : memref<?xi8>
     ^
<stdin>:5:6: error: 'memref.alloc' has 0 symbols, but memref<2xi8, affine_map<(d0)[s0] -> (d0 + s0)>> needs 1
%m = memref.alloc() : memref<2xi8, affine_map<(i)[s] -> (i + s)>>
     ^
<stdin>:7:6: error: 'memref.alloc' has 12 : i64 for its attribute 'alignment', which must be a power of two of type i64
%m = memref.alloc() {alignment = 12} : memref<2xi8>
     ^
<stdin>:9:6: error: 'memref.alloca' must be inside an allocation scope, such as a function
%m = memref.alloca() : memref<2xi8>
     ^
<stdin>:11:39: error: 'memref.load' has 0 indices, but memref<2xi8> needs 1
func.func @f(%m: memref<2xi8>) { %x = memref.load %m[] : memref<2xi8> }
                                      ^
<stdin>:13:48: error: 'memref.dim' takes memref<i8>, which has no dimensions
func.func @f(%m: memref<i8>, %i: index) { %x = memref.dim %m, %i : memref<i8> }
                                               ^
<stdin>:15:39: error: 'memref.cast' cannot cast memref<2xi8> to memref<3xi8>: their shapes differ
func.func @f(%m: memref<2xi8>) { %x = memref.cast %m : memref<2xi8> to memref<3xi8> }
                                      ^
<stdin>:17:39: error: 'memref.cast' cannot cast memref<2xi8> to memref<2xi1>: their elements differ
func.func @f(%m: memref<2xi8>) { %x = memref.cast %m : memref<2xi8> to memref<2xi1> }
                                      ^
<stdin>:19:39: error: 'memref.cast' cannot cast memref<2xi8> to memref<2xi8, 1>: their memory spaces differ
func.func @f(%m: memref<2xi8>) { %x = memref.cast %m : memref<2xi8> to memref<2xi8, 1> }
                                      ^
<stdin>:21:39: error: 'memref.cast' cannot cast memref<2xi8> to memref<2xi8, strided<[2]>>: their layouts differ
func.func @f(%m: memref<2xi8>) { %x = memref.cast %m : memref<2xi8> to memref<2xi8, strided<[2]>> }
                                      ^
<stdin>:23:39: error: 'memref.cast' cannot cast memref<*xi8> to memref<*xi8>: neither has a rank
func.func @f(%m: memref<*xi8>) { %x = memref.cast %m : memref<*xi8> to memref<*xi8> }
                                      ^
<stdin>:25:20: error: expected a memref type with a static shape, not memref<?xi8>
memref.global @g : memref<?xi8>
                   ^
<stdin>:27:1: error: 'memref.global' needs elements or `uninitialized` as its contents, not "text" : tensor<i8>
memref.global @g : memref<i8> = "text"
^
<stdin>:29:1: error: 'memref.global' has type memref<2xi8>, but contents of type tensor<3xi8>
"memref.global"() <{sym_name = "g", type = memref<2xi8>, initial_value = dense<0> : tensor<3xi8>}> : () -> ()
^
<stdin>:31:6: error: 'memref.get_global' refers to @g, which is not declared
%m = memref.get_global @g : memref<i8>
     ^
<stdin>:34:6: error: 'memref.get_global' has type memref<i16>, but @g has type memref<i8>
%m = memref.get_global @g : memref<i16>
     ^
