// flags: --canonicalize
// unlike MLIR (stronger): one size below 1 makes a mask empty, whatever the others are
func.func @boxes(%n: index) -> (vector<2x3xi1>, vector<2x3xi1>, vector<2x[4]xi1>, vector<[4]xi1>, vector<[4]xi1>) {
  %minus = arith.constant -1 : index
  %one = arith.constant 1 : index
  %four = arith.constant 4 : index
  %vscale = vector.vscale
  %length = arith.muli %vscale, %four : index
  %clamped = vector.create_mask %one, %four : vector<2x3xi1>
  %empty = vector.create_mask %n, %minus : vector<2x3xi1>
  %row = vector.create_mask %one, %length : vector<2x[4]xi1>
  %full = vector.create_mask %length : vector<[4]xi1>
  %part = vector.create_mask %four : vector<[4]xi1>
  return %clamped, %empty, %row, %full, %part
      : vector<2x3xi1>, vector<2x3xi1>, vector<2x[4]xi1>, vector<[4]xi1>, vector<[4]xi1>
}
func.func @moved(%n: index, %i: index) -> (vector<[4]x3xi1>, vector<[4]xi1>, vector<[4]xi1>, vector<2x2xi1>, vector<12xi1>) {
  %three = arith.constant 3 : index
  %box = vector.create_mask %three, %n : vector<3x[4]xi1>
  %turned = vector.transpose %box, [1, 0] : vector<3x[4]xi1> to vector<[4]x3xi1>
  %any_row = vector.extract %box[%i] : vector<[4]xi1> from vector<3x[4]xi1>
  %tall = vector.create_mask %n, %n : vector<3x[4]xi1>
  %unknown = vector.extract %tall[1] : vector<[4]xi1> from vector<3x[4]xi1>
  %fixed = vector.constant_mask [2, 3] : vector<3x4xi1>
  %slice = vector.extract_strided_slice %fixed {offsets = [1, 1], sizes = [2, 2], strides = [1, 1]}
      : vector<3x4xi1> to vector<2x2xi1>
  %flat = vector.shape_cast %fixed : vector<3x4xi1> to vector<12xi1>
  return %turned, %any_row, %unknown, %slice, %flat
      : vector<[4]x3xi1>, vector<[4]xi1>, vector<[4]xi1>, vector<2x2xi1>, vector<12xi1>
}
func.func @unwrapped(%v: vector<4xf32>, %w: vector<4xf32>, %mask: vector<4xi1>) -> (f32, vector<4xf32>) {
  %all = vector.constant_mask [4] : vector<4xi1>
  %sum = vector.mask %all { vector.reduction <add>, %v : vector<4xf32> into f32 } : vector<4xi1> -> f32
  %either = vector.mask %mask, %w { vector.yield %v : vector<4xf32> } : vector<4xi1> -> vector<4xf32>
  return %sum, %either : f32, vector<4xf32>
}
// ----- output -----
module {
  func.func @boxes(%arg0: index) -> (vector<2x3xi1>, vector<2x3xi1>, vector<2x[4]xi1>, vector<[4]xi1>, vector<[4]xi1>) {
    %cst = arith.constant dense<true> : vector<[4]xi1>
    %cst_0 = arith.constant dense<false> : vector<2x3xi1>
    %c4 = arith.constant 4 : index
    %0 = vector.constant_mask [1, 3] : vector<2x3xi1>
    %1 = vector.constant_mask [1, 4] : vector<2x[4]xi1>
    %2 = vector.create_mask %c4 : vector<[4]xi1>
    return %0, %cst_0, %1, %cst, %2 : vector<2x3xi1>, vector<2x3xi1>, vector<2x[4]xi1>, vector<[4]xi1>, vector<[4]xi1>
  }
  func.func @moved(%arg0: index, %arg1: index) -> (vector<[4]x3xi1>, vector<[4]xi1>, vector<[4]xi1>, vector<2x2xi1>, vector<12xi1>) {
    %c3 = arith.constant 3 : index
    %0 = vector.create_mask %arg0, %c3 : vector<[4]x3xi1>
    %1 = vector.create_mask %arg0 : vector<[4]xi1>
    %2 = vector.create_mask %arg0, %arg0 : vector<3x[4]xi1>
    %3 = vector.extract %2[1] : vector<[4]xi1> from vector<3x[4]xi1>
    %4 = vector.constant_mask [2, 3] : vector<3x4xi1>
    %5 = vector.constant_mask [1, 2] : vector<2x2xi1>
    %6 = vector.shape_cast %4 : vector<3x4xi1> to vector<12xi1>
    return %0, %1, %3, %5, %6 : vector<[4]x3xi1>, vector<[4]xi1>, vector<[4]xi1>, vector<2x2xi1>, vector<12xi1>
  }
  func.func @unwrapped(%arg0: vector<4xf32>, %arg1: vector<4xf32>, %arg2: vector<4xi1>) -> (f32, vector<4xf32>) {
    %0 = vector.reduction <add>, %arg0 : vector<4xf32> into f32
    %1 = arith.select %arg2, %arg0, %arg1 : vector<4xi1>, vector<4xf32>
    return %0, %1 : f32, vector<4xf32>
  }
}
