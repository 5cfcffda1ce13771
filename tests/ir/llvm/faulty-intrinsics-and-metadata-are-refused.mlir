// flags: --split-input-file
// status: 1
llvm.func @f(%x: f32) { %0 = llvm.intr.sincos(%x) : (f32) -> f32  llvm.return }
// -----
llvm.func @f(%v: vector<8xi8>) { %0 = llvm.intr.vector.extract %v[0] : vector<[2]xi8> from vector<8xi8>  llvm.return }
// -----
llvm.func @f(%v: vector<2xi8>) { %0 = "llvm.intr.vector.interleave2"(%v, %v) : (vector<2xi8>, vector<2xi8>) -> vector<3xi8>  llvm.return }
// -----
llvm.func @f(%p: vector<2x!llvm.ptr>, %m: vector<2xi1>, %v: vector<4xi8>) { llvm.intr.masked.scatter %v, %p, %m {alignment = 1 : i32} : vector<4xi8>, vector<2xi1> into vector<2x!llvm.ptr>  llvm.return }
// -----
#bad = #llvm.target_features<["avx"]>
// -----
#bad = #llvm.mlir.module_flag<error, "level", [1]>
// -----
#bad = #llvm.di_lexical_block<scope = #llvm.di_null_type>
// ----- output -----
// -----
// -----
// -----
// -----
// -----
// -----
// ----- errors -----
<stdin>:3:30: error: 'llvm.intr.sincos' gives a struct of two f32, not f32
llvm.func @f(%x: f32) { %0 = llvm.intr.sincos(%x) : (f32) -> f32  llvm.return }
                             ^
<stdin>:5:39: error: 'llvm.intr.vector.extract' cannot have the scalable vector<[2]xi8> as a part of the fixed vector<8xi8>
llvm.func @f(%v: vector<8xi8>) { %0 = llvm.intr.vector.extract %v[0] : vector<[2]xi8> from vector<8xi8>  llvm.return }
                                      ^
<stdin>:7:39: error: 'llvm.intr.vector.interleave2' gives a vector twice as long as vector<2xi8>, not vector<3xi8>
llvm.func @f(%v: vector<2xi8>) { %0 = "llvm.intr.vector.interleave2"(%v, %v) : (vector<2xi8>, vector<2xi8>) -> vector<3xi8>  llvm.return }
                                      ^
<stdin>:9:77: error: 'llvm.intr.masked.scatter' needs a pointer for each element of vector<4xi8>, but has vector<2x!llvm.ptr>
... vector<2x!llvm.ptr>, %m: vector<2xi1>, %v: vector<4xi8>) { llvm.intr.masked.scatter %v, %p, %m {alignment = 1 : i32} : ...
                                                               ^
<stdin>:11:29: error: "avx" is no feature, which is one name after '+' or '-'
#bad = #llvm.target_features<["avx"]>
                            ^
<stdin>:13:30: error: the flag "level" needs an integer or a string, not [1]
#bad = #llvm.mlir.module_flag<error, "level", [1]>
                             ^
<stdin>:15:30: error: 'llvm.di_lexical_block' has #llvm.di_null_type for its parameter 'scope', which must be @di_scope
#bad = #llvm.di_lexical_block<scope = #llvm.di_null_type>
                             ^
