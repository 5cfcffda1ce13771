// flags: --canonicalize --cse
!M = !shader.matrix<f32, 2, 3>
func.func @parts(%a: f32, %b: f32, %pair: vector<2xf32>, %m: !M) -> (f32, f32, f32, f32, f32, !M) {
  %made = shader.construct(%a, %b) : (f32, f32) -> vector<2xf32>
  %0 = shader.extract %made[1] : vector<2xf32>
  %all = shader.splat %a : vector<4xf32>
  %1 = shader.extract %all[3] : vector<4xf32>
  %changed = shader.insert %b, %pair[0] : vector<2xf32>
  %2 = shader.extract %changed[0] : vector<2xf32>
  %3 = shader.extract %changed[1] : vector<2xf32>
  %joined = shader.construct(%pair, %a) : (vector<2xf32>, f32) -> vector<3xf32>
  %4 = shader.extract %joined[1] : vector<3xf32>
  %once = shader.transpose %m : !M
  %twice = shader.transpose %once : !shader.matrix<f32, 3, 2>
  return %0, %1, %2, %3, %4, %twice : f32, f32, f32, f32, f32, !M
}
// ----- output -----
module {
  func.func @parts(%arg0: f32, %arg1: f32, %arg2: vector<2xf32>, %arg3: !shader.matrix<f32, 2, 3>) -> (f32, f32, f32, f32, f32, !shader.matrix<f32, 2, 3>) {
    %0 = shader.insert %arg1, %arg2[0] : vector<2xf32>
    %1 = shader.extract %0[1] : vector<2xf32>
    %2 = shader.construct(%arg2, %arg0) : (vector<2xf32>, f32) -> vector<3xf32>
    %3 = shader.extract %2[1] : vector<3xf32>
    return %arg1, %arg0, %arg1, %1, %3, %arg3 : f32, f32, f32, f32, f32, !shader.matrix<f32, 2, 3>
  }
}
