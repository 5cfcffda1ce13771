// flags: --lower-to-llvm --split-input-file
// status: 1
func.func private @takes_a_tuple(tuple<f32>)
// -----
func.func @has_no_strides() {
  %m = memref.alloc() : memref<4xf32, affine_map<(i) -> (i mod 2)>>
  return
}
// -----
func.func @updates_a_bit(%m: memref<i1>, %x: i1) {
  %old = memref.atomic_rmw ori %x, %m[] : (i1, memref<i1>) -> i1
  return
}
// -----
memref.global @spread : memref<2xf32, strided<[2]>> = uninitialized
// -----
func.func private @"a\00b"()
// ----- output -----
// -----
// -----
// -----
// -----
// ----- errors -----
<stdin>:3:1: error: 'func.func' is not legal, and no pattern converts it
func.func private @takes_a_tuple(tuple<f32>)
^
<stdin>:3:1: note: 'to-llvm' on 'func.func' declined: LLVM has no type for 'tuple<f32>'
<stdin>:6:8: error: 'memref.alloc' is not legal, and no pattern converts it
  %m = memref.alloc() : memref<4xf32, affine_map<(i) -> (i mod 2)>>
       ^
<stdin>:6:8: note: 'to-llvm' on 'memref.alloc' declined: LLVM has no type for 'memref<4xf32, affine_map<(d0) -> (d0 mod 2)>>'
<stdin>:11:10: error: 'memref.atomic_rmw' is not legal, and no pattern converts it
  %old = memref.atomic_rmw ori %x, %m[] : (i1, memref<i1>) -> i1
         ^
<stdin>:11:10: note: 'to-llvm' on 'memref.atomic_rmw' declined: LLVM has no atomic access to such an element
<stdin>:15:1: error: 'memref.global' is not legal, and no pattern converts it
memref.global @spread : memref<2xf32, strided<[2]>> = uninitialized
^
<stdin>:15:1: note: 'to-llvm' on 'memref.global' declined: a global cannot have a layout
<stdin>:17:1: error: 'func.func' is not legal, and no pattern converts it
func.func private @"a\00b"()
^
<stdin>:17:1: note: 'to-llvm' on 'func.func' declined: a linker cannot hold a name with a zero byte
