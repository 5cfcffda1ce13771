// flags: --lower-to-llvm
// status: 1
llvm.func @tanh(%x: f64) -> f64 {
  %r = math.tanh %x : f64
  llvm.return %r : f64
}
// ----- errors -----
<stdin>:4:8: error: 'math.tanh' is not legal, and no pattern converts it
  %r = math.tanh %x : f64
       ^
<stdin>:4:8: note: 'to-llvm' on 'math.tanh' declined: it needs the C library's 'tanh', so the module's own must be private or have another name
