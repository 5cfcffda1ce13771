// flags: '--pass-pipeline=builtin.module(func.fun(cse))'
// status: 1
module {
}
// unlike MLIR (stricter): MLIR runs nothing, and succeeds
// ----- errors -----
<pipeline>:1:16: error: unknown op 'func.fun'; did you mean 'func.func'?
builtin.module(func.fun(cse))
               ^
