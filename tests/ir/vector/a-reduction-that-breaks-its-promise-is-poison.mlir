// command: run
func.func @main() -> (f32, f32, f32) {
  %nan = arith.constant dense<[1.0, 0x7FC00000]> : vector<2xf32>
  %large = arith.constant dense<3.0e38> : vector<2xf32>
  %0 = vector.reduction <maxnumf>, %nan fastmath<nnan> : vector<2xf32> into f32
  %1 = vector.reduction <add>, %large fastmath<ninf> : vector<2xf32> into f32
  %2 = vector.reduction <add>, %large fastmath<nnan> : vector<2xf32> into f32
  return %0, %1, %2 : f32, f32, f32
}
// ----- output -----
poison
poison
0x7F800000
