// flags: --split-input-file
// status: 1
func.func @f(%gaps: memref<4xf32, strided<[2]>>, %i: index) {
  vector.load %gaps[%i] : memref<4xf32, strided<[2]>>, vector<2xf32>
  return
}
// -----
func.func @f(%m: memref<4x4xf32>, %i: index) {
  vector.load %m[%i, %i] : memref<4x4xf32>, vector<2x2x2xf32>
  return
}
// -----
func.func @f(%rows: memref<4xvector<2xf32>>, %i: index) {
  vector.load %rows[%i] : memref<4xvector<2xf32>>, vector<4xf32>
  return
}
// -----
func.func @f(%m: memref<4x4xf32>, %i: index, %v: vector<2xf32>) {
  vector.store %v, %m[%i, %i] {alignment = 12} : memref<4x4xf32>, vector<2xf32>
  return
}
// -----
func.func @f(%m: memref<4x4xf32>, %i: index, %v: vector<2xf32>, %grid: vector<2x3xi1>) {
  vector.maskedstore %m[%i, %i], %grid, %v : memref<4x4xf32>, vector<2x3xi1>, vector<2xf32>
  return
}
// -----
func.func @f(%rows: memref<4xvector<2xf32>>, %i: index, %v: vector<2xf32>, %mask: vector<2xi1>) {
  vector.compressstore %rows[%i], %mask, %v : memref<4xvector<2xf32>>, vector<2xi1>, vector<2xf32>
  return
}
// -----
func.func @f(%m: memref<4x4xf32>, %i: index, %v: vector<2xf32>, %mask: vector<2xi1>, %offsets: vector<3xi32>) {
  vector.scatter %m[%i, %i][%offsets], %mask, %v : memref<4x4xf32>, vector<3xi32>, vector<2xi1>, vector<2xf32>
  return
}
// -----
func.func @f(%m: memref<4x4xf32>) {
  vector.type_cast %m : memref<4x4xf32> to memref<vector<16xf32>>
  return
}
// -----
func.func @f(%m: memref<4x4xf32>) {
  vector.type_cast %m : memref<4x4xf32> to memref<vector<4x4xf32>, 1>
  return
}
// -----
func.func @f(%gaps: memref<4xf32, strided<[2]>>) {
  vector.type_cast %gaps : memref<4xf32, strided<[2]>> to memref<vector<4xf32>>
  return
}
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
// ----- errors -----
<stdin>:4:3: error: 'vector.load' cannot access memref<4xf32, strided<[2]>> as vector<2xf32>, since its last stride is not 1
  vector.load %gaps[%i] : memref<4xf32, strided<[2]>>, vector<2xf32>
  ^
<stdin>:9:3: error: 'vector.load' cannot access memref<4x4xf32> as vector<2x2x2xf32>, since it has fewer dimensions
  vector.load %m[%i, %i] : memref<4x4xf32>, vector<2x2x2xf32>
  ^
<stdin>:14:3: error: 'vector.load' cannot access memref<4xvector<2xf32>> as vector<4xf32>, since it has other elements
  vector.load %rows[%i] : memref<4xvector<2xf32>>, vector<4xf32>
  ^
<stdin>:19:3: error: 'vector.store' has 12 : i64 for its attribute 'alignment', which must be a power of two of type i64
  vector.store %v, %m[%i, %i] {alignment = 12} : memref<4x4xf32>, vector<2xf32>
  ^
<stdin>:24:3: error: 'vector.maskedstore' needs its mask to have the shape of vector<2xf32>, but has vector<2x3xi1>
  vector.maskedstore %m[%i, %i], %grid, %v : memref<4x4xf32>, vector<2x3xi1>, vector<2xf32>
  ^
<stdin>:29:3: error: 'vector.compressstore' cannot access memref<4xvector<2xf32>> as vector<2xf32>, since it has other elements
  vector.compressstore %rows[%i], %mask, %v : memref<4xvector<2xf32>>, vector<2xi1>, vector<2xf32>
  ^
<stdin>:34:3: error: 'vector.scatter' needs its offsets to have the shape of vector<2xf32>, but has vector<3xi32>
  vector.scatter %m[%i, %i][%offsets], %mask, %v : memref<4x4xf32>, vector<3xi32>, vector<2xi1>, vector<2xf32>
  ^
<stdin>:39:3: error: 'vector.type_cast' needs the same scalars in the same shape, but casts memref<4x4xf32> to memref<vector<16xf32>>
  vector.type_cast %m : memref<4x4xf32> to memref<vector<16xf32>>
  ^
<stdin>:44:3: error: 'vector.type_cast' cannot change the memory space
  vector.type_cast %m : memref<4x4xf32> to memref<vector<4x4xf32>, 1>
  ^
<stdin>:49:3: error: 'vector.type_cast' needs the elements of both buffers in row-major order, with no offset
  vector.type_cast %gaps : memref<4xf32, strided<[2]>> to memref<vector<4xf32>>
  ^
