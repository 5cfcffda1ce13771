"""Plugins whose names are Mica's too, and plugins whose syntax is faulty."""
from scratch import ScratchTest

PLUGIN = """
#include <mica/core.h>
#include <mica/parse.h>
#include <mica/print.h>
%s
static const mica_dialect_def def = {MICA_DIALECT("%s", "Own."), .ops = ops};
static bool add(mica_dialect *dialect, void *unused) { return mica_dialect_extend(dialect, &def); }
static bool load(mica_context *context, void *unused) { return %s; }
MICA_PLUGIN("own", load)
"""
OWN_OP = """
static const mica_op_def ops[] = {
    {MICA_OP("%s", "Own."), .operands = "x: i8", .results = "y: i8", .traits = "pure", .format = "`own` $x attr-dict"},
    {0}};
"""
FAULTY_OPS = """
static bool parse_nothing(mica_parser *parser) { return true; }
static void print_more(mica_printer *printer, const mica_op *op) { mica_print_text(printer, " ?"); }
static bool parse_mark(mica_parser *parser) { return mica_parser_accept(parser, "marked") || true; }
static void print_mark(mica_printer *printer, const mica_op *op) {
  mica_print_text(printer, mica_op_attr(op, "mark") ? " marked" : "");
}
static const mica_op_def ops[] = {
    {MICA_OP("t.unreadable", "."), .parse = parse_nothing, .print = print_more},
    {MICA_OP("t.lossy", "."), .attributes = "mark?: unit", .parse = parse_mark, .print = print_mark}, {0}};
"""
OPT = "mica-opt --load-dialect-plugin ./own.so"


class Plugins(ScratchTest):
    def build(self, dialect, ops, extends=False):
        load = "mica_dialect_add_hook(context, def.name, add, 0)" if extends else "mica_dialect_register(context, &def)"
        self.write("own.c", PLUGIN % (ops, dialect, load))
        self.shell("cc -shared -fPIC own.c $(pkg-config --cflags mica) -o own.so")

    def check_takes_the_place(self, name, extends=False):
        self.build(name.split(".")[0], OWN_OP % name, extends)
        text = f"func.func @f(%x: i8) -> i8 {{ %y = {name} own %x  %z = {name} own %y  return %z : i8 }}"
        self.assertIn(f"%1 = {name} own %0", self.output(f"{OPT} -O2", text))

    def test_a_dialect_takes_the_place_of_a_newer_built_in_one(self):
        for name in ["tensor.cast", "linalg.fill", "vector.extract", "affine.apply", "complex.neg", "llvm.add"]:
            with self.subTest(name):
                self.check_takes_the_place(name)

    def test_an_op_takes_the_place_of_a_newer_built_in_one(self):
        for name in ["memref.subview", "memref.rank", "scf.forall"]:
            with self.subTest(name):
                self.check_takes_the_place(name, extends=True)

    def test_a_dialect_of_the_first_release_keeps_its_name(self):
        self.build("arith", OWN_OP % "arith.own")
        self.refuses(OPT, "another dialect called 'arith'")

    def test_a_dialect_in_irdl_takes_the_place_too(self):
        self.write("own.mlir", "irdl.dialect @complex { irdl.operation @neg {} }")
        self.assertIn('"complex.neg"()', self.output("mica-opt --irdl-file own.mlir -O2", '"complex.neg"() : () -> ()'))

    def test_a_round_trip_finds_syntax_that_does_not_read_back(self):
        self.build("t", FAULTY_OPS)
        self.refuses(f"{OPT} --verify-roundtrip", "cannot be read back from its <custom> form", "t.unreadable")
        self.refuses(f"{OPT} --verify-roundtrip", "`t.lossy marked` becomes `t.lossy`", '"t.lossy"() {mark} : () -> ()')
        self.assertIn("t.lossy", self.output(f"{OPT} --verify-roundtrip", "t.lossy"))
