// Views of every kind, passed to functions, copied between layouts and seen without a rank.
func.func private @printI64(i64)
func.func private @printNewline()

func.func private @show(%x: i64) {
  call @printI64(%x) : (i64) -> ()
  call @printNewline() : () -> ()
  return
}

func.func private @show_index(%x: index) {
  %n = arith.index_cast %x : index to i64
  call @show(%n) : (i64) -> ()
  return
}

// Prints the elements of a matrix as the digits of one number, in base 100.
func.func private @digits(%any: memref<*xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %none = arith.constant 0 : i64
  %base = arith.constant 100 : i64
  %m = memref.cast %any : memref<*xi32> to memref<?x?xi32, strided<[?, ?], offset: ?>>
  %rows = memref.dim %any, %c0 : memref<*xi32>
  %columns = memref.dim %m, %c1 : memref<?x?xi32, strided<[?, ?], offset: ?>>
  %all = scf.for %i = %c0 to %rows step %c1 iter_args(%above = %none) -> i64 {
    %row = scf.for %j = %c0 to %columns step %c1 iter_args(%before = %above) -> i64 {
      %element = memref.load %m[%i, %j] : memref<?x?xi32, strided<[?, ?], offset: ?>>
      %digit = arith.extsi %element : i32 to i64
      %shifted = arith.muli %before, %base : i64
      %sum = arith.addi %shifted, %digit : i64
      scf.yield %sum : i64
    }
    scf.yield %row : i64
  }
  call @show(%all) : (i64) -> ()
  return
}

func.func private @corner(%m: memref<?x?xi32>, %at: index) -> (memref<*xi32>, memref<?x?xi32>) {
  %view = memref.subview %m[%at, %at] [2, 2] [1, 2] : memref<?x?xi32> to memref<2x2xi32, strided<[?, 2], offset: ?>>
  %any = memref.cast %view : memref<2x2xi32, strided<[?, 2], offset: ?>> to memref<*xi32>
  return %any, %m : memref<*xi32>, memref<?x?xi32>
}

memref.global "private" constant @numbers : memref<3x4xi32> = dense<[[1, 2, 3, 4], [5, 6, 7, 8], [9, 10, 11, 12]]>
memref.global "private" constant @shape : memref<2xi32> = dense<[2, 3]>
memref.global "private" @counter : memref<index> = dense<7>

func.func private @slices(%m: memref<?x?xi32>) {
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %corner, %same = call @corner(%m, %c1) : (memref<?x?xi32>, index) -> (memref<*xi32>, memref<?x?xi32>)
  call @digits(%corner) : (memref<*xi32>) -> ()
  %rank = memref.rank %corner : memref<*xi32>
  call @show_index(%rank) : (index) -> ()

  %top = memref.subview %same[0, 1] [2, 3] [1, 1] : memref<?x?xi32> to memref<2x3xi32, strided<[?, 1], offset: 1>>
  %turned = memref.transpose %top (i, j) -> (j, i)
      : memref<2x3xi32, strided<[?, 1], offset: 1>> to memref<3x2xi32, strided<[1, ?], offset: 1>>
  %base, %offset, %sizes:2, %strides:2 = memref.extract_strided_metadata %turned
      : memref<3x2xi32, strided<[1, ?], offset: 1>> -> memref<i32>, index, index, index, index, index
  call @show_index(%strides#1) : (index) -> ()
  %packed = memref.alloca() : memref<3x2xi32>
  memref.copy %turned, %packed : memref<3x2xi32, strided<[1, ?], offset: 1>> to memref<3x2xi32>
  %any = memref.cast %packed : memref<3x2xi32> to memref<*xi32>
  call @digits(%any) : (memref<*xi32>) -> ()

  %spread = memref.alloc()[%c1, %c3] : memref<2x2xi32, strided<[7, ?], offset: ?>>
  %target = memref.cast %spread : memref<2x2xi32, strided<[7, ?], offset: ?>> to memref<*xi32>
  memref.copy %corner, %target : memref<*xi32> to memref<*xi32>
  call @digits(%target) : (memref<*xi32>) -> ()
  memref.dealloc %target : memref<*xi32>

  %diagonal = memref.reinterpret_cast %corner to offset: [0], sizes: [1, %c3], strides: [1, 5]
      : memref<*xi32> to memref<1x?xi32, strided<[1, 5]>>
  %far = memref.memory_space_cast %diagonal : memref<1x?xi32, strided<[1, 5]>> to memref<1x?xi32, strided<[1, 5]>, 1>
  %far_any = memref.cast %far : memref<1x?xi32, strided<[1, 5]>, 1> to memref<*xi32, 1>
  %near = memref.memory_space_cast %far_any : memref<*xi32, 1> to memref<*xi32>
  call @digits(%near) : (memref<*xi32>) -> ()
  return
}

func.func private @regroupings(%m: memref<?x?xi32>) {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c6 = arith.constant 6 : index
  %c8 = arith.constant 8 : index
  %flat = memref.collapse_shape %m [[0, 1]] : memref<?x?xi32> into memref<?xi32>
  %six = memref.alloc(%c6) {alignment = 256} : memref<?xi32>
  %tail = memref.subview %flat[6] [6] [1] : memref<?xi32> to memref<6xi32, strided<[1], offset: 6>>
  memref.copy %tail, %six : memref<6xi32, strided<[1], offset: 6>> to memref<?xi32>
  %aligned = memref.assume_alignment %six, 256 : memref<?xi32>
  %rows = memref.expand_shape %aligned [[0, 1]] output_shape [%c2, 3] : memref<?xi32> into memref<?x3xi32>
  %any = memref.cast %rows : memref<?x3xi32> to memref<*xi32>
  call @digits(%any) : (memref<*xi32>) -> ()

  %shape = memref.get_global @shape : memref<2xi32>
  %wide = memref.reshape %six(%shape) : (memref<?xi32>, memref<2xi32>) -> memref<?x?xi32>
  %last = memref.load %wide[%c1, %c2] {alignment = 4, nontemporal = true} : memref<?x?xi32>
  %long = arith.extsi %last : i32 to i64
  call @show(%long) : (i64) -> ()
  %sizes = memref.cast %shape : memref<2xi32> to memref<?xi32>
  %vague = memref.reshape %six(%sizes) : (memref<?xi32>, memref<?xi32>) -> memref<*xi32>
  call @digits(%vague) : (memref<*xi32>) -> ()

  %four = memref.realloc %six : memref<?xi32> to memref<4xi32>
  %bytes = memref.alloc() : memref<24xi8>
  %square = memref.view %bytes[%c8][%c2] : memref<24xi8> to memref<?x2xi32>
  %row = memref.collapse_shape %square [[0, 1]] : memref<?x2xi32> into memref<?xi32>
  memref.copy %four, %row : memref<4xi32> to memref<?xi32>
  %byte = memref.load %bytes[%c8] : memref<24xi8>
  %first = arith.extsi %byte : i8 to i64
  call @show(%first) : (i64) -> ()
  memref.dealloc %four : memref<4xi32>
  memref.dealloc %bytes : memref<24xi8>
  return
}

func.func private @updates(%m: memref<?x?xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %three = arith.constant 3 : i32
  %cells = memref.alloca() : memref<1x4xi32, 1>
  %tag = memref.alloca() : memref<i32>
  memref.prefetch %m[%c0, %c0], read, locality<3>, data : memref<?x?xi32>
  memref.dma_start %m[%c0, %c1], %cells[%c0, %c0], %c4, %tag[], %c4, %c2
      : memref<?x?xi32>, memref<1x4xi32, 1>, memref<i32>
  memref.dma_wait %tag[], %c4 : memref<i32>
  %a = memref.atomic_rmw addi %three, %cells[%c0, %c0] : (i32, memref<1x4xi32, 1>) -> i32
  %b = memref.atomic_rmw muli %a, %cells[%c0, %c1] : (i32, memref<1x4xi32, 1>) -> i32
  %c = memref.generic_atomic_rmw %cells[%c0, %c2] : memref<1x4xi32, 1> {
  ^bb0(%old: i32):
    %new = arith.subi %old, %b : i32
    memref.atomic_yield %new : i32
  }
  %near = memref.memory_space_cast %cells : memref<1x4xi32, 1> to memref<1x4xi32>
  %any = memref.cast %near : memref<1x4xi32> to memref<*xi32>
  call @digits(%any) : (memref<*xi32>) -> ()
  return
}

// Without its scope, the loop would take 64 MB of stack.
func.func private @scopes(%size: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %turns = arith.constant 1000 : index
  %counter = memref.get_global @counter : memref<index>
  cf.br ^loop(%c0 : index)
^loop(%i: index):
  %next = memref.alloca_scope -> index {
    %room = memref.alloca(%size) : memref<?xindex>
    scf.for %j = %c0 to %c1 step %c1 {
      memref.store %i, %room[%j] : memref<?xindex>
    }
    %kept = memref.load %room[%c0] : memref<?xindex>
    %sum = arith.addi %kept, %c1 : index
    memref.alloca_scope.return %sum : index
  }
  %goes_on = arith.cmpi ult, %next, %turns : index
  cf.cond_br %goes_on, ^loop(%next : index), ^done
^done:
  %start = memref.load %counter[] : memref<index>
  %total = arith.addi %start, %next : index
  call @show_index(%total) : (index) -> ()
  return
}

func.func @main() {
  %size = arith.constant 8192 : index
  %numbers = memref.get_global @numbers : memref<3x4xi32>
  %m = memref.cast %numbers : memref<3x4xi32> to memref<?x?xi32>
  call @slices(%m) : (memref<?x?xi32>) -> ()
  call @regroupings(%m) : (memref<?x?xi32>) -> ()
  call @updates(%m) : (memref<?x?xi32>) -> ()
  call @scopes(%size) : (index) -> ()
  return
}
