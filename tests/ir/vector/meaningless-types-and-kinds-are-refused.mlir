// flags: --split-input-file
// status: 1
func.func @f(%a: vector<[2]x3xi8>) {
  %0 = vector.transpose %a, [1, 0] : vector<[2]x3xi8> to vector<3x2xi8>
  return
}
// -----
func.func @f(%a: vector<[2]xi8>) {
  %0 = vector.bitcast %a : vector<[2]xi8> to vector<1xi16>
  return
}
// -----
func.func @f(%a: vector<2xf32>, %b: f32) {
  %0 = vector.multi_reduction <xor>, %a, %b [0] : vector<2xf32> to f32
  return
}
// unlike MLIR (stricter): MLIR lets a size stop being scalable, and takes the exclusive or of floats
// ----- output -----
// -----
// -----
// ----- errors -----
<stdin>:4:8: error: 'vector.transpose' gives vector<3x[2]xi8>, not vector<3x2xi8>
  %0 = vector.transpose %a, [1, 0] : vector<[2]x3xi8> to vector<3x2xi8>
       ^
<stdin>:9:8: error: 'vector.bitcast' may change only the last size, but casts vector<[2]xi8> to vector<1xi16>
  %0 = vector.bitcast %a : vector<[2]xi8> to vector<1xi16>
       ^
<stdin>:14:8: error: 'vector.multi_reduction' cannot combine elements of type f32 by 'xor'
  %0 = vector.multi_reduction <xor>, %a, %b [0] : vector<2xf32> to f32
       ^
