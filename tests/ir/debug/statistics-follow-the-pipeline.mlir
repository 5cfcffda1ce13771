// flags: -p 'builtin.module(func.func(cse,cse),symbol-dce)' --mlir-pass-statistics --mlir-pass-statistics-display=pipeline
func.func @f(%x: i8) {
  %unused = arith.addi %x, %x : i8
  return
}
// ----- output -----
module {
  func.func @f(%arg0: i8) {
    return
  }
}
// ----- errors -----
===-------------------------------------------------------------------------===
                         ... Pass statistics report ...
===-------------------------------------------------------------------------===
'func.func' Pipeline
  CSE
    (S) 1 dead ops
    (S) 0 merged ops
  CSE
    (S) 0 dead ops
    (S) 0 merged ops
SymbolDCE
  (S) 0 dead symbols
