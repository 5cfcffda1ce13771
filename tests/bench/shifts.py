"""Turns multiplications into shifts with the Python package, in each way that it offers.

`shifts.py COUNT` prints a line for each: its name, its CPU seconds for one multiplication, and how many it dealt with.
"""
import sys
import time
from collections.abc import Callable

import mica

OPS_IN_FUNCTION = 100
RULE = "(arith.muli $x (constant 8)) -> (arith.shli $x (constant 3))"


def program(count: int) -> str:
    body = "".join(f"%x{i + 1} = arith.muli %x{i}, %c : i32\n" for i in range(OPS_IN_FUNCTION))
    return "".join(f"func.func @f{i}(%x0: i32) -> i32 {{\n%c = arith.constant 8 : i32\n{body}"
                   f"return %x{OPS_IN_FUNCTION} : i32\n}}\n" for i in range(count // OPS_IN_FUNCTION))


def shift(op: mica.Op, builder: mica.Builder) -> mica.Op | None:
    factor = op.rhs.constant
    if factor is None or factor <= 0 or factor.bit_count() != 1:
        return None
    return builder.arith.shli(op.lhs, builder.constant(factor.bit_length() - 1, op.result.type))


@mica.define_pass("shifts", anchor="func.func")
def shifts(function: mica.Op) -> None:
    for op in function.walk("arith.muli"):
        if replacement := shift(op, mica.Builder(op)):
            op.replace(replacement)


def measure(name: str, count: int, work: Callable[[mica.Op], object]) -> None:
    module = mica.parse(program(count))
    start = time.process_time()
    done = work(module)
    seconds = time.process_time() - start
    print(name, seconds / count, str(module).count("arith.shli") if done is None else done, sep="\t")


def main(count: int) -> None:
    measure("walk", count, lambda module: sum(op.name == "arith.muli" for op in module.walk()))
    measure("walk and match", count, lambda module: sum(op.rhs.constant == 8 for op in module.walk("arith.muli")))
    measure("a pass", count, lambda module: module.run_passes("func.func(shifts)"))
    measure("a pattern", count, lambda module: module.apply_patterns(mica.pattern("arith.muli")(shift)))
    measure("a rule, which runs in C", count, lambda module: module.apply_patterns(RULE))


if __name__ == "__main__":
    main(int(sys.argv[1]))
