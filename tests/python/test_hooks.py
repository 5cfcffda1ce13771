"""Dialects, patterns and passes in Python."""
import html
import linecache
import signal
import threading
import traceback
import unittest

import mica
from scratch import ScratchTest

UNARY = {"operands": "input: T", "results": "result: T", "where": "T: like<number>", "traits": "pure",
         "format": "$input attr-dict `:` type($result)"}


def program(op, count=1, context=None):
    return mica.parse("".join(f"""func.func @f{i}(%x: i8) -> (i8, i8) {{
      %c = arith.constant {i} : i8
      %0 = {op} %c : i8
      %1 = {op} %x : i8
      return %0, %1 : i8, i8
    }}\n""" for i in range(count)), context=context)


class Dialects(ScratchTest):
    def test_one_computation_folds_scalars_and_tensors_and_runs(self):
        @mica.Dialect("d").op("triple", **UNARY)
        class Triple(mica.Op):
            def compute(self, input):
                return 3 * input

        module = mica.parse("""func.func @f(%x: i8) -> (i8, tensor<2xf32>) {
          %c = arith.constant dense<[1.0, -2.5]> : tensor<2xf32>
          %0 = d.triple %x : i8
          %1 = d.triple %c : tensor<2xf32>
          return %0, %1 : i8, tensor<2xf32>
        }""")
        self.assertEqual(module.run("f", -50)[0], 106)
        module.run_passes("canonicalize")
        self.assertIn("dense<[3.000000e+00, -7.500000e+00]>", str(module))
        self.assertIsInstance(next(module.walk(Triple)), Triple)

    def test_types_attributes_enums_and_rules_are_tables(self):
        dialect = mica.Dialect("d")
        dialect.enum("end", "Which comes first.", cases="low, high")
        dialect.type("word", "Some bits.", parameters="bits: i64")
        dialect.attribute("tag", "A label.", parameters="text: string")

        @dialect.op("swap", operands="input: T", results="result: T", where="T: !d.word", attributes="end: d.end",
                    traits="pure", format="$input $end attr-dict `:` qualified(type($result))")
        class Swap(mica.Op):
            pass

        dialect.rule("(d.swap (d.swap $x)) -> $x")
        module = mica.parse("""func.func @f(%x: !d.word<4>) -> !d.word<4> attributes {tag = #d.tag<"t">} {
          %0 = d.swap %x <high> : !d.word<4>
          return %0 : !d.word<4>
        }""")
        function, swap, end = module.symbols["f"], *module.symbols["f"]
        self.assertEqual((swap.end, swap.input.type["bits"], function.attributes["tag"]["text"]), ("high", 4, "t"))
        end.set_operand(0, mica.Builder(end).create(Swap, swap, end="low"))
        module.run_passes("canonicalize")
        self.assertEqual(list(function), [end])

    def test_a_mistake_in_a_table_is_at_its_character_of_python(self):
        dialect = mica.Dialect("d")
        dialect.op("op", format="$a `,` $b attr-dict",
                   operands="a: i8, b; i8")(type("Op", (mica.Op,), {}))
        for use in [dialect.check, lambda: program("d.op")]:
            with self.assertRaises(mica.Error) as caught:
                use()
            file, line, column = caught.exception.location
            self.assertEqual(linecache.getline(file, line)[column - 1:][:4], "; i8")
            self.assertIn(linecache.getline(file, line), str(caught.exception))

    def test_a_definition_that_is_refused_leaves_no_trace(self):
        dialect = mica.Dialect("d")
        for message, define in [("arith", lambda: mica.Dialect("arith")),
                                ("d.absent", lambda: dialect.rule("(d.absent $x) -> $x")),
                                ("'cse'", lambda: mica.define_pass("cse")(lambda op: None)),
                                ("absent.so", lambda: mica.load_plugin(self.folder / "absent.so"))]:
            self.assertRaisesRegex(mica.Error, message, define)
        mica.parse("").run_passes("canonicalize,cse")

    def test_plugins_and_dialect_files_mix_with_python(self):
        self.shell('cc -shared -fPIC -I "$BUILD/include" "$ROOT/examples/bits/bits.c" -o bits.so')
        self.write("e.dialect", "mica-dialect 1\ndialect e: E.\nop e.op: An op.\n  results r: i8\n")
        module = program("math.ctpop")
        for _ in range(2):
            mica.load_plugin(self.folder / "bits.so")
            mica.load_dialect_file(self.folder / "e.dialect")
        self.shell("rm bits.so e.dialect")
        builder = mica.Builder(end := next(module.walk("func.return")))
        end.set_operand(0, builder.bits.rotl(builder.constant(3, "i8"), builder.constant(7, "i8")))
        end.set_operand(1, builder.e.op())
        module.run_passes("canonicalize")
        self.assertEqual((end.operands[0].constant, end.operands[1].op.name), (-127, "e.op"))

    def test_hooks_on_threads_give_what_they_do_on_one(self):
        dialect, threads = mica.Dialect("d"), set()

        @dialect.op("next", **UNARY)
        class Next(mica.Op):
            def check(self):
                self.parent.parent.sym_name

            def fold(self, input):
                threads.add(threading.get_ident())
                return None if input is None else input + 1

        @dialect.pattern(Next)
        def expand(op, builder):
            return builder.arith.addi(op.input, builder.constant(1, "i8"))

        modules = [program("d.next", 100, mica.Context(threads=count)) for count in (1, 4)]
        for module in modules:
            module.run_passes("func.func(canonicalize)")
        self.assertEqual(str(modules[0]), str(modules[1]))
        self.assertEqual(modules[1].run("f9", 4), (10, 5))
        self.assertGreater(len(threads), 1)


class Passes(unittest.TestCase):
    def test_options_come_as_keywords_and_functions_in_order(self):
        seen = []

        @mica.define_pass("note", anchor="func.func")
        def note(function, deep_look=False, limit=3, label="a, b", sizes=(1,)):
            seen.append((function.sym_name, deep_look, limit, label, sizes))

        program("math.ctpop", 50).run_passes("func.func(note,cse,note{deep-look limit=-1 label=x sizes=4,8})")
        self.assertEqual(seen, [row for i in range(50) for row in [(f"f{i}", False, 3, "a, b", (1,)),
                                                                   (f"f{i}", True, -1, "x", (4, 8))]])

    def test_a_pass_is_replaced_for_a_module_that_has_run_it(self):
        module, seen = mica.parse(""), []
        mica.define_pass("again")(lambda op: seen.append("old"))
        module.run_passes("again")
        mica.define_pass("again")(lambda op, word="": seen.append(word))
        module.run_passes("again{word=new}")
        self.assertEqual(seen, ["old", "new"])

    def test_a_pass_applies_patterns_and_rules_and_the_trace_names_them(self):
        @mica.pattern("math.ctpop")
        def count_zeros(op, builder):
            return builder.math.ctlz(op.operand)

        mica.define_pass("mix")(lambda op: op.apply_patterns(count_zeros, "(math.ctlz $x) -> (math.cttz $x)"))
        module = program("math.ctpop")
        trace = module.trace("mix")
        self.assertEqual(module.run("f0", 12), (0, 2))
        self.assertIn("count-zeros", trace.html)
        self.assertEqual(html.unescape(trace._repr_html_().split('srcdoc="')[1].split('"')[0]), trace.html)

    def test_a_pattern_may_move_regions_and_split_blocks(self):
        @mica.pattern("scf.execute_region")
        def inline(op, builder):
            before, entry, end = op.block, op.regions[0].entry, op.regions[0].entry.last
            after = before.split(op)
            op.parent.body.take_blocks(op.regions[0])
            mica.Builder(before).cf.br(dest=entry)
            mica.Builder(end).cf.br(end.operands, dest=after)
            end.erase()
            return after.add_argument("i8")

        module = mica.parse("""func.func @f(%x: i8) -> i8 {
          %0 = scf.execute_region -> i8 {
            %1 = arith.muli %x, %x : i8
            scf.yield %1 : i8
          }
          return %0 : i8
        }""")
        module.apply_patterns(inline)
        self.assertEqual((module.run("f", 5), len(module.symbols["f"].body)), (25, 3))

    def test_a_pass_that_breaks_the_ir_is_named_and_traced(self):
        mica.define_pass("break")(lambda op: next(op.walk("func.return")).erase())
        with self.assertRaisesRegex(mica.Error, "left invalid by the pass 'break'") as caught:
            program("math.ctpop").trace("break")
        self.assertIn("math.ctpop", caught.exception.trace.html)


class Failures(unittest.TestCase):
    def run_with(self, hook, action, threads=1):
        """Has one kind of hook do something to an op `d.op`."""
        dialect, is_armed = mica.Dialect("d"), False

        def act(op, *rest):
            if is_armed:
                action(op)

        dialect.op("op", **UNARY)(type("Op", (mica.Op,), {hook: act}))
        if hook == "pattern":
            dialect.pattern("d.op")(act)
        mica.define_pass("act")(lambda function: hook == "pass" and act(next(function.walk("d.op"))))
        self.module = program("d.op", 8, mica.Context(threads=threads))
        is_armed = True
        try:
            self.module.run_passes("func.func(act)" if hook == "pass" else "func.func(canonicalize)")
        finally:
            is_armed = False

    def test_an_exception_reaches_the_caller_with_its_traceback(self):
        def divide(op):
            return 1 // 0

        for hook in ("check", "fold", "compute", "pattern", "pass"):
            for threads in (1, 4):
                with self.subTest(hook), self.assertRaises(ZeroDivisionError):
                    try:
                        self.run_with(hook, divide, threads)
                    except ZeroDivisionError as error:
                        self.assertRegex("".join(traceback.format_exception(error)),
                                         r"(?s)in run_with.*in divide.*\nin .* on '.*' at <text>:\d+:\d+")
                        raise
                self.module.verify()

    def test_an_interrupt_stops_the_pipeline(self):
        with self.assertRaises(KeyboardInterrupt):
            self.run_with("pass", lambda op: signal.raise_signal(signal.SIGINT))

    def test_a_hook_cannot_pull_the_ground_from_under_its_caller(self):
        for hook, message, action in [
            ("check", "must not change", lambda op: op.block.last.erase()),
            ("fold", "must not change", lambda op: mica.Builder(op).constant(1, "i8")),
            ("pattern", "inside its 'func.func'", lambda op: op.parent.erase()),
            ("pass", "inside its 'func.func'", lambda op: op.parent.next.body.entry.last.erase()),
            ("pass", "inside its 'func.func'", lambda op: op.parent.parent.erase()),
            ("pass", "inside its 'func.func'", lambda op: op.parent.parent.run_passes("cse")),
            ("pass", "cannot close", lambda op: op.context.close()),
        ]:
            with self.subTest(hook):
                self.assertRaisesRegex(mica.Error, message, self.run_with, hook, action)
                self.module.verify()

    def test_a_pattern_that_leaves_the_ir_invalid_is_stopped_and_named(self):
        def build(op):
            return mica.Builder(op)

        kept = []
        for message, action in [
            ("tensor.extract", lambda op: op.replace(build(op).tensor.extract(op.input, results=["i8"]))),
            ("one block", lambda op: build(op).scf.if_(build(op).constant(True, "i1"))),
            ("func.return", lambda op: op.replace(build(op).constant(1, "f32"))),
            ("no terminator", lambda op: op.block.last.erase()),
            ("no op may follow", lambda op: mica.Builder(op.block).constant(1, "i8")),
            ("dominate", lambda op: op.set_operand(0, op)),
            ("place or erase it", lambda op: op.replace(op.clone())),
            ("d.op", lambda op: op.input.set_type("f32")),
            ("place or erase it", lambda op: kept.append(op.clone())),
        ]:
            for threads in (1, 4):
                with self.subTest(message), self.assertRaisesRegex(mica.Error, message) as caught:
                    self.run_with("pattern", action, threads)
                self.assertIn("in the pattern 'act'", caught.exception.__notes__[0])

    def test_a_pattern_cannot_erase_the_op_that_passes_run_on(self):
        mica.Dialect("d").pattern("math.ctpop")(lambda op, builder: op.parent.replace(op.operand))
        self.addCleanup(mica.Dialect, "d")
        module = mica.parse("""func.func @f(%x: i8) -> i8 {
          %0 = scf.execute_region -> i8 {
            %1 = math.ctpop %x : i8
            scf.yield %1 : i8
          }
          return %0 : i8
        }""")
        with self.assertRaisesRegex(mica.Error, "inside its 'scf.execute_region'"):
            next(module.walk("scf.execute_region")).run_passes("canonicalize")

    def test_a_pass_may_drop_a_clone_but_not_keep_it_loose(self):
        kept = []
        self.run_with("pass", lambda op: (op.clone().name, op.parent.run_passes("canonicalize")))
        self.assertRaisesRegex(mica.Error, "place or erase it", self.run_with, "pass",
                               lambda op: kept.append(op.clone()))

    def test_a_check_that_returns_false_refuses(self):
        mica.Dialect("d").op("op", **UNARY)(type("Op", (mica.Op,), {"check": lambda op: False}))
        self.assertRaisesRegex(mica.Error, "3:12: error: 'd.op' is refused", program, "d.op")

    def test_an_op_that_its_check_refuses_still_prints(self):
        @mica.Dialect("d").op("op", **UNARY)
        class Op(mica.Op):
            def check(self):
                if "bad" in self.attributes:
                    raise self.error("is {} bad")

        module = program("d.op")
        next(module.walk(Op)).attributes["bad"] = True
        self.assertIn('"d.op"(%0)', str(module))
        with self.assertRaisesRegex(mica.Error, "<text>:3:12: error: 'd.op' is {} bad") as caught:
            module.verify()
        self.assertEqual(traceback.extract_tb(caught.exception.__cause__.__traceback__)[-1].name, "check")

    def test_a_warning_is_one_of_python(self):
        mica.Dialect("d").op("op", **UNARY)(type("Op", (mica.Op,), {"fold": lambda op, input: wrong}))
        wrong = mica.Context().attribute("unit")
        with self.assertWarnsRegex(mica.DiagnosticWarning, "fold that is ignored") as caught:
            program("d.op").run_passes("canonicalize")
        self.assertEqual(caught.filename, __file__)
