func.func @moves(%s: f32, %z: vector<f32>, %v: vector<4xf32>, %m: vector<2x4xf32>, %w: vector<[4]xf32>, %i: index) {
  %0 = vector.broadcast %s : f32 to vector<2x[4]xf32>
  %1 = vector.extract %m[%i, -1] {tag} : f32 from vector<2x4xf32>
  %2 = vector.extract %z[] : f32 from vector<f32>
  %3 = vector.insert %v, %m[%i] : vector<4xf32> into vector<2x4xf32>
  %4 = vector.extract_strided_slice %m {offsets = [1], sizes = [1], strides = [1]} : vector<2x4xf32> to vector<1x4xf32>
  %5 = vector.insert_strided_slice %v, %m {offsets = [1, 0], strides = [1]} : vector<4xf32> into vector<2x4xf32>
  %6 = vector.shuffle %z, %z [1, -1, 0] : vector<f32>, vector<f32>
  %7 = vector.interleave %w, %w : vector<[4]xf32> -> vector<[8]xf32>
  %8:2 = vector.deinterleave %m : vector<2x4xf32> -> vector<2x2xf32>
  %9 = vector.transpose %0, [1, 0] : vector<2x[4]xf32> to vector<[4]x2xf32>
  %10 = vector.shape_cast %m : vector<2x4xf32> to vector<8xf32>
  %11 = vector.bitcast %m : vector<2x4xf32> to vector<2x2xi64>
  %12:4 = vector.to_elements %v : vector<4xf32>
  %13 = vector.from_elements %12#3, %s : vector<2x1xf32>
  %14 = vector.scalable.extract %w[4] : vector<4xf32> from vector<[4]xf32>
  %15 = vector.scalable.insert %v, %w[0] : vector<4xf32> into vector<[4]xf32>
  return
}
func.func @computes(%s: f32, %v: vector<4xf32>, %m: vector<4x4xf32>, %h: vector<4xf16>, %i: index) {
  %scale = vector.vscale
  %four = arith.constant 4 : index
  %length = arith.muli %scale, %four : index
  %unnamed = arith.muli %scale, %i : index
  %0 = vector.step : vector<[4]xindex>
  %1 = vector.fma %v, %v, %v : vector<4xf32>
  %2 = vector.reduction <add>, %v, %s fastmath<reassoc> : vector<4xf32> into f32
  %3 = vector.multi_reduction <maximumf>, %m, %v [0] : vector<4x4xf32> to vector<4xf32>
  %4:2 = vector.scan <mul>, %m, %v {inclusive = true, reduction_dim = 1} : vector<4x4xf32>, vector<4xf32>
  %5 = vector.outerproduct %v, %s : vector<4xf32>, f32
  %6 = vector.outerproduct %v, %v, %m {tag} : vector<4xf32>, vector<4xf32>
  %7 = vector.contract {iterator_types = ["reduction"], tag, indexing_maps = [affine_map<(k) -> (k)>,
      affine_map<(k) -> (k)>, affine_map<(k) -> ()>]} %h, %h, %s : vector<4xf16>, vector<4xf16> into f32
  return
}
// ----- output -----
#map = affine_map<(d0) -> (d0)>
#map1 = affine_map<(d0) -> ()>
module {
  func.func @moves(%arg0: f32, %arg1: vector<f32>, %arg2: vector<4xf32>, %arg3: vector<2x4xf32>, %arg4: vector<[4]xf32>, %arg5: index) {
    %0 = vector.broadcast %arg0 : f32 to vector<2x[4]xf32>
    %1 = vector.extract %arg3[%arg5, -1] {tag} : f32 from vector<2x4xf32>
    %2 = vector.extract %arg1[] : f32 from vector<f32>
    %3 = vector.insert %arg2, %arg3 [%arg5] : vector<4xf32> into vector<2x4xf32>
    %4 = vector.extract_strided_slice %arg3 {offsets = [1], sizes = [1], strides = [1]} : vector<2x4xf32> to vector<1x4xf32>
    %5 = vector.insert_strided_slice %arg2, %arg3 {offsets = [1, 0], strides = [1]} : vector<4xf32> into vector<2x4xf32>
    %6 = vector.shuffle %arg1, %arg1 [1, -1, 0] : vector<f32>, vector<f32>
    %7 = vector.interleave %arg4, %arg4 : vector<[4]xf32> -> vector<[8]xf32>
    %res1, %res2 = vector.deinterleave %arg3 : vector<2x4xf32> -> vector<2x2xf32>
    %8 = vector.transpose %0, [1, 0] : vector<2x[4]xf32> to vector<[4]x2xf32>
    %9 = vector.shape_cast %arg3 : vector<2x4xf32> to vector<8xf32>
    %10 = vector.bitcast %arg3 : vector<2x4xf32> to vector<2x2xi64>
    %11:4 = vector.to_elements %arg2 : vector<4xf32>
    %12 = vector.from_elements %11#3, %arg0 : vector<2x1xf32>
    %13 = vector.scalable.extract %arg4[4] : vector<4xf32> from vector<[4]xf32>
    %14 = vector.scalable.insert %arg2, %arg4[0] : vector<4xf32> into vector<[4]xf32>
    return
  }
  func.func @computes(%arg0: f32, %arg1: vector<4xf32>, %arg2: vector<4x4xf32>, %arg3: vector<4xf16>, %arg4: index) {
    %vscale = vector.vscale
    %c4 = arith.constant 4 : index
    %c4_vscale = arith.muli %vscale, %c4 : index
    %0 = arith.muli %vscale, %arg4 : index
    %1 = vector.step : vector<[4]xindex>
    %2 = vector.fma %arg1, %arg1, %arg1 : vector<4xf32>
    %3 = vector.reduction <add>, %arg1, %arg0 fastmath<reassoc> : vector<4xf32> into f32
    %4 = vector.multi_reduction <maximumf>, %arg2, %arg1 [0] : vector<4x4xf32> to vector<4xf32>
    %dest, %accumulated_value = vector.scan <mul>, %arg2, %arg1 {inclusive = true, reduction_dim = 1 : i64} : vector<4x4xf32>, vector<4xf32>
    %5 = vector.outerproduct %arg1, %arg0 : vector<4xf32>, f32
    %6 = vector.outerproduct %arg1, %arg1, %arg2 {kind = #vector.kind<add>, tag} : vector<4xf32>, vector<4xf32>
    %7 = vector.contract {indexing_maps = [#map, #map, #map1], iterator_types = ["reduction"], kind = #vector.kind<add>} %arg3, %arg3, %arg0 {tag} : vector<4xf16>, vector<4xf16> into f32
    return
  }
}
