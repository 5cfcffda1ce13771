// command: run
func.func @main() -> (vector<2x2xi32>, vector<2x2xi32>, vector<1xf32>, vector<1xf32>, vector<2x2xf32>) {
  %m = arith.constant dense<[[1, 2, 3], [-100, 5, 6]]> : vector<2x3xi8>
  %start = arith.constant dense<[[0, 1000], [0, 0]]> : vector<2x2xi32>
  %0 = vector.contract {indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (j, k)>, affine_map<(i, j, k) -> (i, j)>], iterator_types = ["parallel", "parallel", "reduction"]} %m, %m, %start : vector<2x3xi8>, vector<2x3xi8> into vector<2x2xi32>
  %v = arith.constant dense<[2, -3]> : vector<2xi32>
  %1 = vector.outerproduct %v, %v, %start {kind = #vector.kind<maxsi>} : vector<2xi32>, vector<2xi32>
  %x = arith.constant dense<4097.0> : vector<1xf32>
  %s = arith.constant 4097.0 : f32
  %rounded = vector.outerproduct %x, %s : vector<1xf32>, f32
  %minus = arith.negf %rounded : vector<1xf32>
  %2 = vector.fma %x, %x, %minus : vector<1xf32>
  %3 = vector.outerproduct %x, %s, %minus : vector<1xf32>, f32
  %less = arith.cmpi slt, %0, %1 : vector<2x2xi32>
  %least = arith.select %less, %0, %1 : vector<2x2xi1>, vector<2x2xi32>
  %floats = arith.sitofp %least : vector<2x2xi32> to vector<2x2xf32>
  %4 = math.absf %floats : vector<2x2xf32>
  return %0, %1, %2, %3, %4 : vector<2x2xi32>, vector<2x2xi32>, vector<1xf32>, vector<1xf32>, vector<2x2xf32>
}
// ----- output -----
[[14, 928], [-72, 10061]]
[[4, 1000], [0, 9]]
[1.000000e+00]
[1.000000e+00]
[[4.000000e+00, 9.280000e+02], [7.200000e+01, 9.000000e+00]]
