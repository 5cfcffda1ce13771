// flags: --sccp --allow-unregistered-dialect
func.func private @mentioned(%x: i32) -> i32 {
  return %x : i32
}
func.func @f() -> (i32, i32) {
  %one = arith.constant 1 : i32
  %called = call @mentioned(%one) : (i32) -> i32
  %a = "x.loop"(%one) ({
  ^body(%x: i32):
    %early = arith.addi %late, %x : i32
    %late = arith.addi %early, %one : i32
    %two = arith.addi %one, %one : i32
    "x.yield"(%late, %two) {table = [{entry = @mentioned}]} : (i32, i32) -> ()
  }) : (i32) -> i32
  %b = scf.execute_region -> i32 {
    "x.leave"(%one) : (i32) -> ()
  }
  "x.jump"(%one)[^next] : (i32) -> ()
^next(%y: i32):
  return %y, %b : i32, i32
}
func.func @a_reduction_is_no_copy(%m: index, %n: index) -> i32 {
  %one = arith.constant 1 : i32
  %sum = scf.parallel (%i) = (%m) to (%n) step (%m) init (%one) -> i32 {
    scf.reduce(%one : i32) {
    ^combine(%a: i32, %b: i32):
      %c = arith.addi %a, %b : i32
      scf.reduce.return %c : i32
    }
  }
  return %sum : i32
}
// ----- output -----
module {
  func.func private @mentioned(%arg0: i32) -> i32 {
    return %arg0 : i32
  }
  func.func @f() -> (i32, i32) {
    %c1_i32 = arith.constant 1 : i32
    %0 = call @mentioned(%c1_i32) : (i32) -> i32
    %1 = "x.loop"(%c1_i32) ({
    ^bb0(%arg0: i32):
      %c2_i32 = arith.constant 2 : i32
      %4 = arith.addi %5, %arg0 : i32
      %5 = arith.addi %4, %c1_i32 : i32
      "x.yield"(%5, %c2_i32) {table = [{entry = @mentioned}]} : (i32, i32) -> ()
    }) : (i32) -> i32
    %2 = scf.execute_region -> i32 {
      "x.leave"(%c1_i32) : (i32) -> ()
    }
    "x.jump"(%c1_i32)[^bb1] : (i32) -> ()
  ^bb1(%3: i32):  // pred: ^bb0
    return %3, %2 : i32, i32
  }
  func.func @a_reduction_is_no_copy(%arg0: index, %arg1: index) -> i32 {
    %c1_i32 = arith.constant 1 : i32
    %0 = scf.parallel (%arg2) = (%arg0) to (%arg1) step (%arg0) init (%c1_i32) -> i32 {
      scf.reduce(%c1_i32 : i32) {
      ^bb0(%arg3: i32, %arg4: i32):
        %1 = arith.addi %arg3, %arg4 : i32
        scf.reduce.return %1 : i32
      }
    }
    return %0 : i32
  }
}
