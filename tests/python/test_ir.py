"""Reading, changing and building IR."""
import copy
import html
import re
import unittest

import mica
import numpy

PROGRAM = """func.func @f(%x: i32, %m: memref<4x4xf32>, %i: index) -> i32 {
  %big = arith.constant 340282366920938463463374607431768211455 : i200
  %one = arith.constant 1 : i32
  %sum = arith.addi %x, %one overflow<nsw> {note = "<b>{}"} : i32
  %less = arith.cmpi ult, %sum, %x : i32
  %row = memref.subview %m[%i, 0] [1, 4] [1, 1] : memref<4x4xf32> to memref<4xf32, strided<[1], offset: ?>>
  cf.switch %x : i32, [default: ^exit(%sum : i32), 5: ^exit(%x : i32), 6: ^exit(%one : i32)]
^exit(%result: i32):
  return %result : i32
}"""


class InProgram(unittest.TestCase):
    def setUp(self):
        self.module = mica.parse(PROGRAM)
        self.function = self.module.symbols["f"]
        self.entry, self.exit = self.function.body
        self.x, self.memory, self.i = self.entry.arguments
        self.big, self.one, self.sum, self.less, self.row, self.switch = self.entry


class Reading(InProgram):
    def test_handles_compare_and_hash_by_what_they_stand_for(self):
        self.assertEqual({self.sum: 1}[self.less.lhs.op], 1)
        self.assertEqual({self.x, self.sum.lhs, self.less.rhs}, {self.x})
        self.assertEqual(set(self.switch.successors), {self.exit})
        self.assertEqual(len({self.sum, self.sum.result, self.function, self.function.body, self.entry}), 5)
        self.assertNotEqual(self.module, mica.parse(PROGRAM))

    def test_the_graph_leads_both_ways(self):
        self.assertEqual(list(self.module), [self.function])
        self.assertEqual([op.name for op in self.module.walk("func.return", "func.func")], ["func.func", "func.return"])
        self.assertEqual((self.sum.previous, self.sum.next, self.sum.block), (self.one, self.less, self.entry))
        self.assertCountEqual(self.sum.result.uses, [(self.less, 0), (self.switch, 1)])
        self.assertEqual(self.exit.predecessors, (self.entry,) * 3)
        self.assertEqual([op for op in reversed(self.entry) if op.is_dead], [self.row, self.less, self.big])
        self.assertEqual((self.sum.has_trait("pure"), self.switch.has_trait("pure"), self.one.has_trait("terminator")),
                         (True, True, False))

    def test_fields_have_the_values_of_python(self):
        self.assertEqual((self.big.value, self.less.predicate, self.sum.overflowFlags), (2 ** 128 - 1, "ult", "nsw"))
        self.assertEqual((self.row.offsets, self.row["sizes"]), ((self.i, 0), (1, 4)))
        self.assertEqual(self.switch.case_arguments, ((self.x,), (self.one.result,)))
        self.assertEqual(numpy.asarray(self.switch.case_values).tolist(), [5, 6])
        self.assertEqual((self.function.sym_visibility, self.function.function_type.results), (None, ("i32",)))
        self.assertEqual({name: str(attr) for name, attr in self.sum.attributes.items()},
                         {"overflowFlags": "#arith.overflow<nsw>", "note": '"<b>{}"'})
        with self.assertRaisesRegex(AttributeError, "'arith.addi' has no field 'left'; it has lhs, rhs"):
            self.sum.left

    def test_types_pass_between_contexts(self):
        other = mica.Context().type("memref< 4x4xf32 >")
        self.assertEqual({other: 1}[self.memory.type], 1)
        self.assertEqual((other.shape, other.element.width), ((4, 4), 32))
        self.assertEqual(self.exit.add_argument(other).type, "memref<4x4xf32>")

    def test_a_notebook_gets_the_same_text_in_colour(self):
        page = self.module._repr_html_()
        self.assertRegex(page, '<span style="color:#\\w+">%arg0</span>')
        self.assertEqual(html.unescape(re.sub("<[^>]*>", "", page)), str(self.module))


class Changing(InProgram):
    def test_fields_and_attributes_are_assigned(self):
        self.less.rhs, self.less.predicate, self.row.offsets = self.one, "sge", [2, self.i]
        self.sum.overflowFlags = "nsw, nuw"
        self.sum.attributes["table"] = {"a": [1, 2.5, True]}
        del self.sum.attributes["note"]
        self.assertIn("arith.cmpi sge, %0, %c1_i32", self.module.text())
        self.assertEqual(self.row.offsets, (2, self.i))
        self.assertIn("overflow<nsw, nuw> {table = {a = [1, 2.500000e+00, true]}}", str(self.sum))

    def test_groups_of_operands_are_assigned_as_they_are_read(self):
        for groups in [((), (self.x, self.x, self.x)), ((self.sum.result,), (self.x,))]:
            self.switch.case_arguments = groups
            self.assertEqual((self.switch.case_arguments, self.switch.operands[1]), (groups, self.sum.result))
        self.module.verify()

    def test_passes_wait_until_a_clone_is_placed_or_gone(self):
        for original in (self.sum, self.switch):
            clone = original.clone()
            with self.assertRaisesRegex(mica.Error, f"'{original.name}' uses .* place or erase it"):
                self.module.run_passes("canonicalize")
            clone.erase()
        self.module.run_passes("canonicalize")

    def test_the_uses_of_a_value_go_to_an_op_that_takes_it(self):
        double = mica.Builder.after(self.sum).arith.addi(self.sum, self.sum)
        self.sum.result.replace_uses(double)
        self.assertEqual({use.op for use in self.sum.result.uses}, {double})
        self.module.verify()

    def test_a_loop_passes_over_what_it_erases(self):
        seen = []
        for op in self.entry:
            seen.append(op)
            if op == self.big:
                self.less.erase()
        self.assertEqual(seen, [self.big, self.one, self.sum, self.row, self.switch])

    def test_blocks_split_and_move(self):
        rest = self.entry.split(self.less)
        mica.Builder(self.entry).cf.br(dest=rest)
        twin = mica.Builder(self.function).func.func(sym_name="g", function_type=self.function.function_type)
        twin.body.take_blocks(self.function.body)
        self.function.erase()
        self.module.verify()
        self.assertEqual(twin.body.blocks, (self.entry, rest, self.exit))

    def test_misuse_raises_and_changes_nothing(self):
        before, builder, foreign = str(self.module), mica.Builder(self.less), mica.parse(PROGRAM).symbols["f"]
        for kind, message, misuse in [
            (mica.Error, "still used", self.sum.erase),
            (mica.Error, "0 values", lambda: self.sum.replace([])),
            (mica.Error, "index 2", lambda: self.sum.set_operand(2, self.x)),
            (mica.Error, "another context", lambda: builder.insert(foreign)),
            (mica.Error, "another context", lambda: self.sum.set_operand(0, foreign.body.entry.arguments[0])),
            (mica.Error, "into itself", lambda: builder.insert(self.function)),
            (ValueError, "into itself", lambda: self.function.body.take_blocks(self.module.body)),
            (mica.Error, "no block", lambda: mica.Builder(self.module).arith.constant(value=1)),
            (mica.Error, "arith.addi", lambda: builder.arith.adi(self.x, self.x)),
            (mica.Error, "rhs", lambda: builder.arith.addi(self.x)),
            (mica.Error, "arith.addi", lambda: self.module.walk("arith.adi")),
            (TypeError, "Op, not NoneType", lambda: builder.insert(None)),
            (TypeError, "Block, not Op", lambda: self.switch.set_successor(0, self.sum)),
            (TypeError, "Pattern, not function", lambda: self.module.apply_patterns(lambda op, builder: None)),
            (TypeError, "Context, not Op", lambda: mica.parse("", context=self.module)),
            (TypeError, "cannot be copied", lambda: copy.copy(self.module.context)),
            (ValueError, "regions", lambda: builder.arith.addi(self.x, self.x, regions=2 ** 40)),
            (TypeError, "one value", lambda: setattr(self.sum, "lhs", None)),
            (TypeError, "needs its field 'value'", lambda: self.one.attributes.pop("value")),
            (TypeError, "at most 2", lambda: builder.arith.addi(self.x, self.x, self.x)),
            (TypeError, "expected a value", lambda: builder.arith.addi(self.x, 1)),
            (TypeError, "no field 'flags'", lambda: builder.arith.addi(self.x, self.x, flags=1)),
            (TypeError, "needs its field 'predicate'", lambda: builder.arith.cmpi(self.x, self.x)),
            (TypeError, "which 'less' is not", lambda: builder.arith.cmpi(self.x, self.x, predicate="less")),
            (OverflowError, "64 bits", lambda: self.sum.attributes.update(note=2 ** 64)),
            (TypeError, "no constant", lambda: builder.constant(1, "memref<f32>")),
            (mica.Error, "i3x", lambda: builder.constant(1, "i3x")),
        ]:
            with self.subTest(message), self.assertRaisesRegex(kind, message):
                misuse()
        self.assertEqual(str(self.module), before)


class Building(InProgram):
    def test_every_kind_of_field_builds_what_the_parser_does(self):
        builder = mica.Builder(self.switch)
        for original, built in [
            (self.big, builder.constant(2 ** 128 - 1, "i200").op),
            (self.one, builder.arith.constant(value="1 : i32")),
            (self.sum, builder.create("arith.addi", rhs=self.one, lhs=self.x, overflowFlags="nsw",
                                      attributes={"note": "<b>{}"})),
            (self.row, builder.memref.subview(self.memory, [self.i, 0], [1, 4], [1, 1], result=self.row.result.type)),
            (self.switch, builder.cf.switch(self.x, [self.sum], [[self.x], [self.one]], default_dest=self.exit,
                                            case_dests=[self.exit] * 2, case_values=self.switch.case_values)),
        ]:
            self.assertEqual([dict(built.attributes), built.operands, built.successors,
                              [r.type for r in built.results]],
                             [dict(original.attributes), original.operands, original.successors,
                              [r.type for r in original.results]])

    def test_an_array_becomes_a_constant_and_comes_back(self):
        array = numpy.arange(6, dtype=numpy.float32).reshape(2, 3).T
        constant = mica.Builder(self.sum).constant(array, "tensor<3x2xf32>").constant
        self.assertEqual(numpy.asarray(constant).tolist(), array.tolist())

    def test_an_unregistered_op_takes_lists(self):
        module = mica.parse("", context=mica.Context(allow_unregistered=True))
        builder = mica.Builder(module.body.entry)
        builder.x.take(*builder.x.make(results=["i1", "f32"], regions=1, attributes={"k": "v"}).results)
        self.assertIn('%0:2 = "x.make"() ({\n  }) {k = "v"} : () -> (i1, f32)\n  "x.take"(%0#0, %0#1)', str(module))

    def test_an_error_in_built_ir_is_at_its_line_of_python(self):
        call = mica.Builder(self.module.body.entry).func.call(callee="absent")
        with self.assertRaisesRegex(mica.Error, "absent") as caught:
            self.module.run_passes("cse")
        self.assertEqual((caught.exception.location, call.location.file), (call.location, __file__))


class Errors(unittest.TestCase):
    def test_a_refusal_has_its_location_and_notes(self):
        with self.assertRaises(mica.Error) as caught:
            mica.parse("func.func private @f()\nfunc.func private @f()", name="twice.mlir")
        diagnostic, = caught.exception.diagnostics
        self.assertEqual((diagnostic.location, diagnostic.notes[0].location.line), (("twice.mlir", 2, 1), 1))
        self.assertIn(f"twice.mlir:2:1: error: {diagnostic.message}\nfunc.func private @f()\n^", str(caught.exception))

    def test_a_faulty_pipeline_raises(self):
        with self.assertRaisesRegex(mica.Error, "canonicalise"):
            mica.parse("").run_passes("canonicalise")
