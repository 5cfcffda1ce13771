func.func private @is_even(%x: i32) -> i1 {
  %zero = arith.constant 0 : i32
  %two = arith.constant 2 : i32
  %rest = arith.remui %x, %two : i32
  %even = arith.cmpi eq, %rest, %zero : i32
  return %even : i1
}

// How many steps take n to one.
func.func @collatz(%n: i32) -> i32 {
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %last, %steps = scf.while (%x = %n, %count = %zero) : (i32, i32) -> (i32, i32) {
    %more = arith.cmpi ne, %x, %one : i32
    scf.condition(%more) %x, %count : i32, i32
  } do {
  ^bb0(%x: i32, %count: i32):
    %two = arith.addi %one, %one : i32
    %three = arith.addi %two, %one : i32
    %even = func.call @is_even(%x) : (i32) -> i1
    %next = scf.if %even -> i32 {
      %half = arith.divui %x, %two : i32
      %same = arith.addi %half, %zero : i32
      scf.yield %same : i32
    } else {
      %triple = arith.muli %x, %three : i32
      %again = arith.muli %x, %three : i32
      %either = arith.ori %triple, %again : i32
      %up = arith.addi %either, %one : i32
      scf.yield %up : i32
    }
    %counted = arith.addi %count, %one : i32
    scf.yield %next, %counted : i32, i32
  }
  return %steps : i32
}
