// flags: -O2 --mlir-print-ir-before=O2
// status: 1
func.func @f(%x: i32) -> i32 {
  %a = arith.muli %x, %x : i32
  %b = arith.muli %x, %x : i32
  %c = arith.addi %a, %b : i32
  return %c : i32
}
func.func private @g() {
  return
}
// ----- errors -----
mica: error: 'O2' stands for other passes, so name those: any(sroa,mem2reg),inline{default-pipeline={sroa,mem2reg,canonicalize} size-limit=100},sccp,remove-dead-values,symbol-dce,any(canonicalize,cse,loop-invariant-code-motion,int-range-optimizations,canonicalize,cse)
