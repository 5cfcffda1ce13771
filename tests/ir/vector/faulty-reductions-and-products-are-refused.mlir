// flags: --split-input-file
// status: 1
func.func @f(%a: vector<2x2xi8>) {
  %0 = vector.reduction <add>, %a : vector<2x2xi8> into i8
  return
}
// -----
func.func @f(%a: vector<2xf32>) {
  %0 = vector.reduction <xor>, %a : vector<2xf32> into f32
  return
}
// -----
func.func @f(%a: vector<2x3xi8>, %b: vector<2xi8>) {
  %0 = vector.multi_reduction <add>, %a, %b [0] : vector<2x3xi8> to vector<2xi8>
  return
}
// -----
func.func @f(%a: vector<2xi8>, %b: vector<i8>) {
  %0:2 = vector.scan <add>, %a, %b {inclusive = true, reduction_dim = 1} : vector<2xi8>, vector<i8>
  return
}
// -----
func.func @f(%a: vector<2x3xi8>, %b: vector<2xi8>) {
  %0:2 = vector.scan <add>, %a, %b {inclusive = true, reduction_dim = 0} : vector<2x3xi8>, vector<2xi8>
  return
}
// -----
func.func @f(%a: vector<2x2xi8>) {
  %0 = vector.outerproduct %a, %a : vector<2x2xi8>, vector<2x2xi8>
  return
}
// -----
func.func @f(%a: vector<[2]xi8>, %b: vector<2xi8>) {
  %0 = vector.outerproduct %a, %b : vector<[2]xi8>, vector<2xi8>
  return
}
// -----
func.func @f(%a: vector<2xi8>, %b: vector<2xi8>, %c: i8) {
  %0 = vector.contract {indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>], iterator_types = ["window"]} %a, %b, %c : vector<2xi8>, vector<2xi8> into i8
  return
}
// -----
func.func @f(%a: vector<2xi8>, %b: vector<2xi8>, %c: i8) {
  %0 = vector.contract {indexing_maps = [affine_map<(k) -> (k)>], iterator_types = ["reduction"]} %a, %b, %c : vector<2xi8>, vector<2xi8> into i8
  return
}
// -----
func.func @f(%a: vector<2xi8>, %b: vector<2xi8>, %c: vector<2xi8>) {
  %0 = vector.contract {indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>], iterator_types = ["reduction"]} %a, %b, %c : vector<2xi8>, vector<2xi8> into vector<2xi8>
  return
}
// -----
func.func @f(%a: vector<2xi8>, %b: vector<2xi8>, %c: i8) {
  %0 = vector.contract {indexing_maps = [affine_map<(k) -> (k + 1)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>], iterator_types = ["reduction"]} %a, %b, %c : vector<2xi8>, vector<2xi8> into i8
  return
}
// -----
func.func @f(%a: vector<2xi8>, %b: vector<3xi8>, %c: i8) {
  %0 = vector.contract {indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>], iterator_types = ["reduction"]} %a, %b, %c : vector<2xi8>, vector<3xi8> into i8
  return
}
// -----
func.func @f(%a: vector<2xi8>, %b: vector<2xi8>, %c: i8) {
  %0 = vector.contract {indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>], iterator_types = ["parallel"]} %a, %b, %c : vector<2xi8>, vector<2xi8> into i8
  return
}
// -----
func.func @f(%a: vector<2xi8>, %b: vector<2xi8>, %c: vector<i8>) {
  %0 = vector.contract {indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>], iterator_types = ["reduction"]} %a, %b, %c : vector<2xi8>, vector<2xi8> into vector<i8>
  return
}
// -----
func.func @f(%a: vector<2xi8>, %b: vector<2xi8>, %c: i8) {
  %0 = vector.contract {indexing_maps = [affine_map<(k, n) -> (k)>, affine_map<(k, n) -> (k)>, affine_map<(k, n) -> ()>], iterator_types = ["reduction", "reduction"]} %a, %b, %c : vector<2xi8>, vector<2xi8> into i8
  return
}
// -----
func.func @f(%a: vector<2xui8>, %b: vector<2xui8>, %c: ui8) {
  %0 = vector.contract {indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>], iterator_types = ["reduction"]} %a, %b, %c : vector<2xui8>, vector<2xui8> into ui8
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
// -----
// -----
// -----
// -----
// ----- errors -----
<stdin>:4:8: error: 'vector.reduction' needs a vector with at most one dimension, but has vector<2x2xi8>
  %0 = vector.reduction <add>, %a : vector<2x2xi8> into i8
       ^
<stdin>:9:8: error: 'vector.reduction' cannot combine elements of type f32 by 'xor'
  %0 = vector.reduction <xor>, %a : vector<2xf32> into f32
       ^
<stdin>:14:8: error: 'vector.multi_reduction' gives vector<3xi8>, not vector<2xi8>
  %0 = vector.multi_reduction <add>, %a, %b [0] : vector<2x3xi8> to vector<2xi8>
       ^
<stdin>:19:10: error: 'vector.scan' combines along dimension 1, which vector<2xi8> does not have
  %0:2 = vector.scan <add>, %a, %b {inclusive = true, reduction_dim = 1} : vector<2xi8>, vector<i8>
         ^
<stdin>:24:10: error: 'vector.scan' needs an initial value of type vector<3xi8>, but has vector<2xi8>
  %0:2 = vector.scan <add>, %a, %b {inclusive = true, reduction_dim = 0} : vector<2x3xi8>, vector<2xi8>
         ^
<stdin>:29:8: error: 'vector.outerproduct' needs vectors with one dimension, but has vector<2x2xi8> and vector<2x2xi8>
  %0 = vector.outerproduct %a, %a : vector<2x2xi8>, vector<2x2xi8>
       ^
<stdin>:34:8: error: 'vector.outerproduct' cannot multiply the scalable vector<[2]xi8> by the fixed vector<2xi8>
  %0 = vector.outerproduct %a, %b : vector<[2]xi8>, vector<2xi8>
       ^
<stdin>:39:24: error: expected "parallel" or "reduction", but found "window"
  %0 = vector.contract {indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>], iterator_types = ["window"]} %a, %b, %c : vector<2xi8>, vector<2xi8> into i8
                       ^
<stdin>:44:8: error: 'vector.contract' needs a map for each of its three operands, but has 1
  %0 = vector.contract {indexing_maps = [affine_map<(k) -> (k)>], iterator_types = ["reduction"]} %a, %b, %c : vector<2xi8>, vector<2xi8> into i8
       ^
<stdin>:49:8: error: 'vector.contract' needs a map from its 1 loops to the dimensions of vector<2xi8>, but has affine_map<(d0) -> ()>
  %0 = vector.contract {indexing_maps = [affine_map<(k) -> (k)>, af...
       ^
<stdin>:54:8: error: 'vector.contract' has the map affine_map<(d0) -> (d0 + 1)>, but a map may only choose different loops, and has no symbols
  %0 = vector.contract {indexing_maps = [affine_map<(k) -> (k + 1)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>], iterator_types = ["reduction"]} %a, %b, %c : vector<2xi8>, vector<2xi8> into i8
       ^
<stdin>:59:8: error: 'vector.contract' runs loop 0 through dimension 0 of vector<3xi8>, which differs in size from that of a factor
  %0 = vector.contract {indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>], iterator_types = ["reduction"]} %a, %b, %c : vector<2xi8>, vector<3xi8> into i8
       ^
<stdin>:64:8: error: 'vector.contract' needs a reduction that runs through both factors
  %0 = vector.contract {indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>], iterator_types = ["parallel"]} %a, %b, %c : vector<2xi8>, vector<2xi8> into i8
       ^
<stdin>:69:8: error: 'vector.contract' contracts 1 of its 1 loops, so it needs a scalar as its accumulator
  %0 = vector.contract {indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>], iterator_types = ["reduction"]} %a, %b, %c : vector<2xi8>, vector<2xi8> into vector<i8>
       ^
<stdin>:74:8: error: 'vector.contract' has no dimension in either factor for loop 1
  %0 = vector.contract {indexing_maps = [affine_map<(k, n) -> (k)>,...
       ^
<stdin>:79:8: error: 'vector.contract' needs integers to be signless, but has ui8
  %0 = vector.contract {indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>], iterator_types = ["reduction"]} %a, %b, %c : vector<2xui8>, vector<2xui8> into ui8
       ^
