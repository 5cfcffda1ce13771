// flags: --infer-types
// status: 1
func.func @identity(%x: !builtin.unknown<float>) -> !builtin.unknown<float> {
  return %x : !builtin.unknown<float>
}
func.func private @external() -> tuple<!builtin.unknown<any>>
// ----- errors -----
<stdin>:3:21: error: the type of argument 0 of 'func.func' cannot be inferred beyond !builtin.unknown<float>
func.func @identity(%x: !builtin.unknown<float>) -> !builtin.unknown<float> {
                    ^
<stdin>:6:1: error: the type of result 0 of 'func.func' cannot be inferred beyond tuple<!builtin.unknown<any>>
func.func private @external() -> tuple<!builtin.unknown<any>>
^
