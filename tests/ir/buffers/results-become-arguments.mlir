// flags: --buffer-results-to-out-params="add-result-attr hoist-static-allocs hoist-dynamic-allocs"
func.func private @declared() -> memref<2xf32>
func.func private @strided(%given: memref<2xf32, strided<[?], offset: ?>>) -> memref<2xf32, strided<[?], offset: ?>> {
  return %given : memref<2xf32, strided<[?], offset: ?>>
}
func.func private @callee(%n: index, %given: memref<4xf32>) -> (memref<4xf32> {some.attr}, index, memref<?xf32>, memref<2xf32>) {
  %sized = memref.alloc(%n) : memref<?xf32>
  %fixed = memref.alloc() : memref<2xf32>
  return %given, %n, %sized, %fixed : memref<4xf32>, index, memref<?xf32>, memref<2xf32>
}
func.func @public(%n: index, %given: memref<4xf32>) -> (index, memref<?xf32>) {
  %d = call @declared() : () -> memref<2xf32>
  %any = memref.cast %d : memref<2xf32> to memref<2xf32, strided<[?], offset: ?>>
  %s = call @strided(%any) : (memref<2xf32, strided<[?], offset: ?>>) -> memref<2xf32, strided<[?], offset: ?>>
  %r:4 = call @callee(%n, %given) : (index, memref<4xf32>) -> (memref<4xf32>, index, memref<?xf32>, memref<2xf32>)
  return %r#1, %r#2 : index, memref<?xf32>
}
// ----- output -----
module {
  func.func private @declared() -> memref<2xf32>
  func.func private @strided(%arg0: memref<2xf32, strided<[?], offset: ?>>, %arg1: memref<2xf32, strided<[?], offset: ?>> {bufferize.result}) {
    memref.copy %arg0, %arg1 : memref<2xf32, strided<[?], offset: ?>> to memref<2xf32, strided<[?], offset: ?>>
    return
  }
  func.func private @callee(%arg0: index, %arg1: memref<4xf32>, %arg2: memref<4xf32> {bufferize.result, some.attr}, %arg3: memref<?xf32> {bufferize.result}, %arg4: memref<2xf32> {bufferize.result}) -> index {
    memref.copy %arg1, %arg2 : memref<4xf32> to memref<4xf32>
    return %arg0 : index
  }
  func.func @public(%arg0: index, %arg1: memref<4xf32>) -> (index, memref<?xf32>) {
    %0 = call @declared() : () -> memref<2xf32>
    %cast = memref.cast %0 : memref<2xf32> to memref<2xf32, strided<[?], offset: ?>>
    %alloc = memref.alloc() : memref<2xf32>
    %cast_0 = memref.cast %alloc : memref<2xf32> to memref<2xf32, strided<[?], offset: ?>>
    call @strided(%cast, %cast_0) : (memref<2xf32, strided<[?], offset: ?>>, memref<2xf32, strided<[?], offset: ?>>) -> ()
    %alloc_1 = memref.alloc() : memref<4xf32>
    %alloc_2 = memref.alloc(%arg0) : memref<?xf32>
    %alloc_3 = memref.alloc() : memref<2xf32>
    %1 = call @callee(%arg0, %arg1, %alloc_1, %alloc_2, %alloc_3) : (index, memref<4xf32>, memref<4xf32>, memref<?xf32>, memref<2xf32>) -> index
    return %1, %alloc_2 : index, memref<?xf32>
  }
}
