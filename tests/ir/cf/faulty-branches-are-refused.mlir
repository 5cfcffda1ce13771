// flags: --split-input-file
// status: 1
func.func @f(%c: i1) { cf.cond_br %c weights([1, 2, 3]), ^a, ^a
^a: return }
// -----
func.func @f(%c: i1) { cf.cond_br %c weights([0, 0]), ^a, ^a
^a: return }
// -----
func.func @f(%x: f32) { cf.switch %x : f32, [default: ^a] }
// -----
func.func @f(%x: i8) { cf.switch %x : i8, [1: ^a] }
// -----
func.func @f(%x: i8) { cf.switch %x : i8, [default: ^a, : ^a] }
// -----
func.func @f(%x: i8) { cf.switch %x : i8, [default: ^a(%x, %x : i8)] }
// -----
func.func @f(%x: i8) {
  "cf.switch"(%x)[^a, ^a] <{case_operand_segments = array<i32: 0>, case_values = dense<1> : vector<1xi16>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i8) -> ()
^a: return }
// -----
func.func @f(%x: i8) {
  "cf.switch"(%x)[^a, ^a] <{case_operand_segments = array<i32: 0>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i8) -> ()
^a: return }
// unlike MLIR (failure): MLIR crashes on one of these
// ----- output -----
// -----
// -----
// -----
// -----
// -----
// -----
// -----
// ----- errors -----
<stdin>:3:24: error: 'cf.cond_br' needs a weight for each of its 2 successors, but has 3
func.func @f(%c: i1) { cf.cond_br %c weights([1, 2, 3]), ^a, ^a
                       ^
<stdin>:6:24: error: 'cf.cond_br' needs a weight that is not zero
func.func @f(%c: i1) { cf.cond_br %c weights([0, 0]), ^a, ^a
                       ^
<stdin>:9:40: error: expected an integer type, not f32
func.func @f(%x: f32) { cf.switch %x : f32, [default: ^a] }
                                       ^
<stdin>:11:44: error: the first case must be 'default'
func.func @f(%x: i8) { cf.switch %x : i8, [1: ^a] }
                                           ^
<stdin>:13:57: error: a case must start with an integer
func.func @f(%x: i8) { cf.switch %x : i8, [default: ^a, : ^a] }
                                                        ^
<stdin>:15:56: error: expected 2 types, one for each value, but found 1
func.func @f(%x: i8) { cf.switch %x : i8, [default: ^a(%x, %x : i8)] }
                                                       ^
<stdin>:18:3: error: 'cf.switch' switches on i8, but its cases are i16
  "cf.switch"(%x)[^a, ^a] <{case_operand_segments = array<i32: 0>, case_values = dense<1> : vector<1xi16>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i8) -> ()
  ^
<stdin>:22:3: error: 'cf.switch' has 0 case values for 1 case successors
  "cf.switch"(%x)[^a, ^a] <{case_operand_segments = array<i32: 0>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i8) -> ()
  ^
