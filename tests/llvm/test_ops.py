"""Each scalar op, with each predicate, gives the same result compiled as under `mica run`."""
import itertools
import math
from collections.abc import Sequence

from scratch import ScratchTest

PREDICATES = "eq ne slt sle sgt sge ult ule ugt uge".split()
FLOAT_PREDICATES = "false oeq ogt oge olt ole one ord ueq ugt uge ult ule une uno true".split()
INTEGERS = [(7, 2), (-7, 2), (7, -2), (-7, -2), (5, 5), (0, 3), (-128, 3), (127, 127)]
SHIFTS = [(7, 2), (-7, 3), (-128, 7), (1, 0)]
NAN, INFINITY = "0x7FF8000000000000", "0x7FF0000000000000"
FLOATS = [("0.5", "2.0"), ("-2.5", "0.75"), ("1.5", "1.5"), ("0.0", "-0.0"), ("-0.0", "0.0"), (NAN, "1.0"), ("1.0", NAN),
          (INFINITY, "-3.0")]


class Ops(ScratchTest):
    def compare(self, operand: str, result: str, bodies: list[str], inputs: Sequence[tuple[object, object]]) -> None:
        """Each body gives %r from %a and %b."""
        printer, printed = ("printF64", "f64") if result[0] == "f" else ("printI64", "i64")
        widen = {"f": "arith.extf", "index": "arith.index_cast"}.get("f" if result[0] == "f" else result, "arith.extsi")
        show = f"%w = {widen if result != printed else 'arith.bitcast'} %r : {result} to {printed}"
        lines = [f"func.func private @{printer}({printed})", "func.func private @printNewline()"]
        lines += [f"func.func @f{i}(%a: {operand}, %b: {operand}) {{\n{body}\n{show}\ncall @{printer}(%w) : ({printed}) -> ()\n"
                  "call @printNewline() : () -> ()\nreturn\n}" for i, body in enumerate(bodies)]
        lines.append("func.func @main() {")
        for n, (a, b) in enumerate(inputs):
            lines += [f"%a{n} = arith.constant {a} : {operand}", f"%b{n} = arith.constant {b} : {operand}"]
            lines += [f"call @f{i}(%a{n}, %b{n}) : ({operand}, {operand}) -> ()" for i in range(len(bodies))]
        self.write("ops.mlir", "\n".join(lines + ["return\n}"]))
        compiled = self.output("mica emit --llvm ops.mlir -o ops.ll; clang-22 -w ops.ll $ROOT/examples/runtime/print.c -lm; ./a.out")
        for (pair, body), actual, expected in zip(itertools.product(inputs, bodies), compiled.split(),
                                                  self.output("mica run ops.mlir").split(), strict=True):
            is_near = printed == "f64" and float(expected) != 0 and math.isclose(float(actual), float(expected), rel_tol=1e-4)
            self.assertTrue(is_near or actual.replace("-nan", "nan") == expected.replace("-nan", "nan"),
                            f"{body} of {pair} is {actual}, not {expected}")

    def test_integers(self) -> None:
        binary = "addi subi muli divsi divui remsi remui ceildivsi ceildivui floordivsi andi ori xori minsi maxsi minui maxui"
        bodies = [f"%r = arith.{op} %a, %b : i8" for op in binary.split()] + ["%r = math.ipowi %a, %b : i8"]
        bodies += [f"%r = math.{op} %a : i8" for op in ("absi", "ctlz", "cttz", "ctpop")]
        bodies += [f"%low, %r = arith.{op}_extended %a, %b : i8" for op in ("mulsi", "mului")]
        bodies += ["%sum, %c = arith.addui_extended %a, %b : i8, i1\n%r = arith.select %c, %sum, %a : i8"]
        bodies += [f"%c = arith.cmpi {predicate}, %a, %b : i8\n%r = arith.extui %c : i1 to i8" for predicate in PREDICATES]
        self.compare("i8", "i8", bodies, INTEGERS)
        self.compare("i8", "i8", [f"%r = arith.{op} %a, %b : i8" for op in ("shli", "shrsi", "shrui")], SHIFTS)

    def test_indices(self) -> None:
        binary = "add sub mul divs divu rems remu ceildivs ceildivu floordivs and or xor mins maxs minu maxu"
        bodies = [f"%r = index.{op} %a, %b" for op in binary.split()] + ["%r = index.sizeof"]
        bodies += [f"%c = index.cmp {predicate}(%a, %b)\n%r = index.castu %c : i1 to index" for predicate in PREDICATES]
        bodies += [f"%n = {cast} %a : index to {middle}\n%r = {cast} %n : {middle} to index" for middle in ("i4", "i64", "i100")
                   for cast in ("index.casts", "index.castu", "arith.index_cast", "arith.index_castui")]
        self.compare("index", "index", bodies, INTEGERS)
        self.compare("index", "index", [f"%r = index.{op} %a, %b" for op in ("shl", "shrs", "shru")], SHIFTS)

    def test_floats(self) -> None:
        unary = ("sqrt rsqrt cbrt exp exp2 expm1 log log2 log10 log1p sin cos tan asin acos atan sinh cosh tanh asinh acosh atanh "
                 "erf erfc ceil floor trunc round roundeven absf")
        binary = [f"arith.{op}" for op in "addf subf mulf divf remf minimumf maximumf minnumf maxnumf".split()]
        tests = [f"arith.cmpf {predicate}, %a, %b" for predicate in FLOAT_PREDICATES]
        tests += [f"math.{op} %a" for op in ("isnan", "isinf", "isfinite", "isnormal")]
        bodies = [f"%r = math.{op} %a : f64" for op in unary.split()]
        bodies += [f"%r = {op} %a, %b : f64" for op in binary + ["math.powf", "math.atan2", "math.copysign"]]
        bodies += [f"%c = {test} : f64\n%r = arith.uitofp %c : i1 to f64" for test in tests]
        bodies += ["%r = arith.negf %a : f64", "%r = math.fma %a, %b, %a : f64", "%s, %r = math.sincos %a : f64",
                   "%n = arith.constant -3 : i32\n%r = math.fpowi %a, %n : f64, i32",
                   "%n = arith.truncf %a : f64 to f32\n%e = math.erf %n : f32\n%r = arith.extf %e : f32 to f64"]
        self.compare("f64", "f64", bodies, FLOATS)
