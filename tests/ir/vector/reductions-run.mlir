// command: run
func.func @main() -> (i8, i8, i8, i8, i8, i8, i8, i8, i8, f32, f32, f32, f32, f32, vector<3xi8>, vector<4x3xi8>, vector<4xi8>) {
  %v = arith.constant dense<[3, -2, 7]> : vector<3xi8>
  %add = vector.reduction <add>, %v : vector<3xi8> into i8
  %mul = vector.reduction <mul>, %v : vector<3xi8> into i8
  %minui = vector.reduction <minui>, %v : vector<3xi8> into i8
  %minsi = vector.reduction <minsi>, %v : vector<3xi8> into i8
  %maxui = vector.reduction <maxui>, %v : vector<3xi8> into i8
  %maxsi = vector.reduction <maxsi>, %v : vector<3xi8> into i8
  %and = vector.reduction <and>, %v : vector<3xi8> into i8
  %or = vector.reduction <or>, %v : vector<3xi8> into i8
  %xor = vector.reduction <xor>, %v : vector<3xi8> into i8
  %f = arith.constant dense<[1.5, 0x7FC00000, -4.0]> : vector<3xf32>
  %minnumf = vector.reduction <minnumf>, %f : vector<3xf32> into f32
  %maxnumf = vector.reduction <maxnumf>, %f : vector<3xf32> into f32
  %minimumf = vector.reduction <minimumf>, %f : vector<3xf32> into f32
  %maximumf = vector.reduction <maximumf>, %f : vector<3xf32> into f32
  %large = arith.constant 1.0e10 : f32
  %cancelling = arith.constant dense<[-1.0e10, 1.0]> : vector<2xf32>
  %ordered = vector.reduction <add>, %cancelling, %large : vector<2xf32> into f32
  %m = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : vector<2x3xi8>
  %columns = vector.multi_reduction <add>, %m, %v [0] : vector<2x3xi8> to vector<3xi8>
  %tens = arith.constant dense<[10, 20]> : vector<2xi8>
  %in:2 = vector.scan <add>, %m, %tens {inclusive = true, reduction_dim = 1} : vector<2x3xi8>, vector<2xi8>
  %ex:2 = vector.scan <add>, %m, %tens {inclusive = false, reduction_dim = 1} : vector<2x3xi8>, vector<2xi8>
  %totals = vector.shuffle %in#0, %ex#0 [0, 1, 2, 3] : vector<2x3xi8>, vector<2x3xi8>
  %last = vector.shuffle %in#1, %ex#1 [0, 1, 2, 3] : vector<2xi8>, vector<2xi8>
  return %add, %mul, %minui, %minsi, %maxui, %maxsi, %and, %or, %xor, %minnumf, %maxnumf, %minimumf, %maximumf, %ordered, %columns, %totals, %last : i8, i8, i8, i8, i8, i8, i8, i8, i8, f32, f32, f32, f32, f32, vector<3xi8>, vector<4x3xi8>, vector<4xi8>
}
// ----- output -----
8
-42
3
-2
-2
7
2
-1
-6
-4.000000e+00
1.500000e+00
0x7FC00000
0x7FC00000
1.000000e+00
[8, 5, 16]
[[1, 3, 6], [4, 9, 15], [10, 11, 13], [20, 24, 29]]
[6, 15, 13, 29]
