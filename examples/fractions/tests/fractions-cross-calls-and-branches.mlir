// flags: --convert-to-llvm
func.func private @show(!fraction.value)
func.func @f(%a: i64) {
  %one = fraction.make %a, %a
  cf.br ^next(%one : !fraction.value)
^next(%x: !fraction.value):
  call @show(%x) : (!fraction.value) -> ()
  return
}
