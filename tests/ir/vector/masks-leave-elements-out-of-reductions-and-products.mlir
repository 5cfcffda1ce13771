// command: run
func.func @main() -> (i8, i8, f32, vector<2xi8>, vector<2x2xi8>, i8) {
  %v = arith.constant dense<[3, -2]> : vector<2xi8>
  %m = arith.constant dense<[[1, 2], [3, 4]]> : vector<2x2xi8>
  %f = arith.constant dense<1.0> : vector<2xf32>
  %ten = arith.constant 10 : i8
  %second = arith.constant dense<[false, true]> : vector<2xi1>
  %none = arith.constant dense<false> : vector<2xi1>
  %corner = arith.constant dense<[[false, false], [true, false]]> : vector<2x2xi1>
  %0 = vector.mask %second { vector.reduction <maxsi>, %v : vector<2xi8> into i8 } : vector<2xi1> -> i8
  %1 = vector.mask %none { vector.reduction <minsi>, %v : vector<2xi8> into i8 } : vector<2xi1> -> i8
  %2 = vector.mask %none { vector.reduction <mul>, %f : vector<2xf32> into f32 } : vector<2xi1> -> f32
  %3 = vector.mask %corner { vector.multi_reduction <add>, %m, %v [1] : vector<2x2xi8> to vector<2xi8> } : vector<2x2xi1> -> vector<2xi8>
  %4 = vector.mask %corner { vector.outerproduct %v, %v, %m : vector<2xi8>, vector<2xi8> } : vector<2x2xi1> -> vector<2x2xi8>
  %5 = vector.mask %second {
    vector.contract {indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>],
                     iterator_types = ["reduction"]} %v, %v, %ten : vector<2xi8>, vector<2xi8> into i8
  } : vector<2xi1> -> i8
  return %0, %1, %2, %3, %4, %5 : i8, i8, f32, vector<2xi8>, vector<2x2xi8>, i8
}
// ----- output -----
-2
127
1.000000e+00
[3, 1]
[[1, 2], [-3, 4]]
14
