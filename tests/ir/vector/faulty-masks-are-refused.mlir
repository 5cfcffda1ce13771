// flags: --split-input-file
// status: 1
func.func @f(%i: index) {
  vector.create_mask %i : vector<2x3xi1>
  return
}
// -----
func.func @f() {
  vector.constant_mask [3] : vector<2xi1>
  return
}
// -----
func.func @f() {
  vector.constant_mask [1] : vector<[2]xi1>
  return
}
// -----
func.func @f() {
  vector.constant_mask [1, 0] : vector<2x3xi1>
  return
}
// -----
func.func @f(%v: vector<2xf32>, %mask: vector<2xi1>) {
  vector.mask %mask { arith.negf %v : vector<2xf32> } : vector<2xi1> -> vector<2xf32>
  return
}
// -----
func.func @f(%v: vector<2xf32>, %grid: vector<2x3xi1>) {
  vector.mask %grid { vector.reduction <add>, %v : vector<2xf32> into f32 } : vector<2x3xi1> -> f32
  return
}
// -----
func.func @f(%v: vector<2xf32>, %mask: vector<2xi1>) {
  vector.mask %mask { vector.reduction <add>, %v : vector<2xf32> into f32 } : vector<2xi1>
  return
}
// -----
func.func @f(%v: vector<2xf32>, %mask: vector<2xi1>) {
  vector.mask %mask { vector.reduction <add>, %v : vector<2xf32> into f32 } : vector<2xi1> -> f64
  return
}
// -----
func.func @f(%x: f32, %v: vector<2xf32>, %mask: vector<2xi1>) {
  vector.mask %mask, %x { vector.reduction <add>, %v : vector<2xf32> into f32 } : vector<2xi1> -> f32
  return
}
// -----
func.func @f(%x: f32, %mask: vector<2xi1>) {
  vector.mask %mask, %x {} : vector<2xi1>
  return
}
// -----
func.func @f(%v: vector<2xf32>, %mask: vector<2xi1>) {
  vector.mask %mask {
    vector.reduction <add>, %v : vector<2xf32> into f32
    vector.reduction <add>, %v : vector<2xf32> into f32
  } : vector<2xi1> -> f32
  return
}
// -----
func.func @f(%x: f32, %v: vector<2xf32>, %mask: vector<2xi1>) {
  vector.mask %mask {
    vector.reduction <add>, %v : vector<2xf32> into f32
    vector.yield %x : f32
  } : vector<2xi1> -> f32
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
// -----
// -----
// ----- errors -----
<stdin>:4:3: error: 'vector.create_mask' needs the number of its sizes to be 2 for vector<2x3xi1>, not 1
  vector.create_mask %i : vector<2x3xi1>
  ^
<stdin>:9:3: error: 'vector.constant_mask' has the size 3 in dimension 0, which does not fit vector<2xi1>
  vector.constant_mask [3] : vector<2xi1>
  ^
<stdin>:14:3: error: 'vector.constant_mask' must select all or none of dimension 0, which is scalable
  vector.constant_mask [1] : vector<[2]xi1>
  ^
<stdin>:19:3: error: 'vector.constant_mask' has a size of 0, so it selects nothing and all its sizes must be 0
  vector.constant_mask [1, 0] : vector<2x3xi1>
  ^
<stdin>:24:3: error: 'vector.mask' holds 'arith.negf', which cannot be masked
  vector.mask %mask { arith.negf %v : vector<2xf32> } : vector<2xi1> -> vector<2xf32>
  ^
<stdin>:29:3: error: 'vector.mask' needs a mask of type vector<2xi1>, but has vector<2x3xi1>
  vector.mask %grid { vector.reduction <add>, %v : vector<2xf32> into f32 } : vector<2x3xi1> -> f32
  ^
<stdin>:34:3: error: 'vector.mask' has 0 results, but its body yields 1
  vector.mask %mask { vector.reduction <add>, %v : vector<2xf32> into f32 } : vector<2xi1>
  ^
<stdin>:39:3: error: 'vector.mask' has a result of type f64, but its body yields f32
  vector.mask %mask { vector.reduction <add>, %v : vector<2xf32> into f32 } : vector<2xi1> -> f64
  ^
<stdin>:44:3: error: 'vector.mask' has a passthru, for which 'vector.reduction' has no use
  vector.mask %mask, %x { vector.reduction <add>, %v : vector<2xf32> into f32 } : vector<2xi1> -> f32
  ^
<stdin>:49:15: error: 'vector.mask' has a passthru, so it needs a result
  vector.mask %mask, %x {} : vector<2xi1>
              ^
<stdin>:54:3: error: 'vector.mask' can hold only one op before its terminator
  vector.mask %mask {
  ^
<stdin>:62:3: error: 'vector.mask' must yield the results of the op inside it, and nothing else
  vector.mask %mask {
  ^
