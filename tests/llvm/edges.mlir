// What machines trap or wrap on, and the interpreter does not.
func.func private @printI64(i64)
func.func private @printNewline()

func.func @show(%x: i64) {
  call @printI64(%x) : (i64) -> ()
  call @printNewline() : () -> ()
  return
}

func.func @remainders(%a: i64, %b: i64) {
  %rest = arith.remsi %a, %b : i64
  call @show(%rest) : (i64) -> ()
  %x = index.casts %a : i64 to index
  %y = index.casts %b : i64 to index
  %other = index.rems %x, %y
  %wide = index.casts %other : index to i64
  call @show(%wide) : (i64) -> ()
  return
}

func.func @count(%lower: i8, %upper: i8, %step: i8) {
  scf.for %i = %lower to %upper step %step : i8 {
    %wide = arith.extsi %i : i8 to i64
    func.call @show(%wide) : (i64) -> ()
  }
  return
}

// Together these rows are far more than a stack holds.
func.func @rows(%size: index) {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %turns = arith.constant 2000 : index
  scf.for %i = %zero to %turns step %one {
    %row = memref.alloca(%size) : memref<?xindex>
    memref.store %i, %row[%zero] : memref<?xindex>
  }
  return
}

func.func @main() {
  %least = arith.constant -9223372036854775808 : i64
  %minus_one = arith.constant -1 : i64
  call @remainders(%least, %minus_one) : (i64, i64) -> ()
  %lower = arith.constant 100 : i8
  %upper = arith.constant 127 : i8
  %step = arith.constant 20 : i8
  call @count(%lower, %upper, %step) : (i8, i8, i8) -> ()
  %size = arith.constant 2000 : index
  call @rows(%size) : (index) -> ()
  return
}
