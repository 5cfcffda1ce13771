// flags: --canonicalize --scf-unroll --allow-unregistered-dialect --split-input-file
%t = arith.constant true
%r = scf.if %t -> i8 { scf.yield %r : i8 } else { scf.yield %r : i8 }
"test.use"(%r) : (i8) -> ()
// -----
%t = "test.make"() : () -> i1
%r = scf.if %t -> i8 { scf.yield %r : i8 } else { scf.yield %r : i8 }
"test.use"(%r) : (i8) -> ()
// -----
%c = arith.constant 1 : index
%r = scf.for %i = %c to %c step %c iter_args(%a = %r) -> i8 { scf.yield %a : i8 }
"test.use"(%r) : (i8) -> ()
// -----
%r = scf.if %r -> i1 { %x = "test.make"() : () -> i1
 scf.yield %x : i1 } else { scf.yield %r : i1 }
scf.if %r { "test.make"() : () -> () }
// ----- output -----
module {
  %true = arith.constant true
  %0 = scf.if %true -> (i8) {
    scf.yield %0 : i8
  } else {
    scf.yield %0 : i8
  }
  "test.use"(%0) : (i8) -> ()
}

// -----
module {
  %0 = "test.make"() : () -> i1
  %1 = scf.if %0 -> (i8) {
    scf.yield %1 : i8
  } else {
    scf.yield %1 : i8
  }
  "test.use"(%1) : (i8) -> ()
}

// -----
module {
  %c1 = arith.constant 1 : index
  %0 = scf.for %arg0 = %c1 to %c1 step %c1 iter_args(%arg1 = %0) -> (i8) {
    scf.yield %arg1 : i8
  }
  "test.use"(%0) : (i8) -> ()
}

// -----
module {
  %false = arith.constant false
  %0 = scf.if %0 -> (i1) {
    %1 = "test.make"() : () -> i1
    scf.yield %1 : i1
  } else {
    scf.yield %false : i1
  }
  scf.if %0 {
    "test.make"() : () -> ()
  }
}
