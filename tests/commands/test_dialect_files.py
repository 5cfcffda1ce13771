"""`--dialect-file` loads tables from text, as people save it, and locates each mistake in the file."""
from scratch import ScratchTest

OPENING = "mica-dialect 1\ndialect t: Tests.\n"
WHOLE = OPENING + """  depends u

// A comment.
type t.box: Holds a number.
  parameters element: type<float>

enum t.flags
  cases none, a = 1,
        // Another, in the middle of a member.
        b = 2
  separator ", "

predicate small: a small type
directive Later

op t.open: Takes a number out.
  description
    The first line.

        // Code, which keeps its indentation.
  operands box: !t.box & @small, key: !u.key
  results value: float
  attributes flags: t.flags = none
  format $box `,` $key `` $flags attr-dict `:` functional-type(operands, results)

op t.later
  operands value: any
  format custom<Later>($value) attr-dict `:` type($value)
"""
KEYS = "mica-dialect 1\ndialect u\n  depends t\ntype u.key\n"
PROGRAM = """func.func @f(%box: !t.box<f32>, %key: !u.key) {
  %0 = t.open %box, %key<a, b> : (!t.box<f32>, !u.key) -> f32
  "t.later"(%0) : (f32) -> ()
  return
}"""
LOAD = "--dialect-file t.dialect --dialect-file u.dialect"


class DialectFiles(ScratchTest):
    def test_files_as_people_save_them_define_the_same_dialect(self):
        self.write("u.dialect", KEYS)
        for text in [WHOLE, WHOLE.replace("\n", "\r\n"), "\ufeff" + WHOLE, WHOLE.rstrip(), WHOLE.replace("\n", " \t\n"),
                     "// A licence.\n\n" + WHOLE]:
            (self.folder / "t.dialect").write_bytes(text.encode())
            printed = self.output(f"mica-opt {LOAD}", PROGRAM)
            self.assertIn("t.open %arg0, %arg1<a, b> : (!t.box<f32>, !u.key) -> f32", printed)
            self.assertIn('"t.later"(%0)', printed)
            self.assertIn("The first line.\n\n    // Code, which keeps its indentation.\n",
                          self.output(f"mica doc {LOAD} t"))

    def test_each_mistake_is_located(self):
        for text, message in [
            ("", ":1:1: error: expected 'mica-dialect 1'"),
            ("mica-dialect 2\n", ":1:1: error: this file is of version 2"),
            ("mica-dialect one\n", ":1:1: error: expected just the number"),
            ("mica-dialect 1\n", "expected 'dialect'"),
            ("mica-dialect 1\nop t.a\n", ":2:1: error: expected 'dialect'"),
            ("mica-dialect 1\n  dialect t\n", ":2:3: error: this line is indented"),
            ("mica-dialect 1\ndialect arith\n", ":2:9: error: another dialect called 'arith'"),
            (OPENING + "  depends absent\n", ":2:9: error: dialect 't' depends on 'absent'"),
            (OPENING + "dialect u\n", ":3:1: error: a file holds one dialect"),
            (OPENING + "typ t.a\n", ":3:1: error: 'typ' is no kind of table; did you mean 'type'?"),
            (OPENING + "op\n", ":3:3: error: expected one name"),
            (OPENING + "op t.a Adds.\n", ":3:4: error: expected one name"),
            (OPENING + "op u.a\n", ":3:4: error: this op is in the dialect 't'"),
            (OPENING + "op t.a\nop t.a\n", ":4:4: error: the op 't.a' is defined twice"),
            (OPENING + "op t.a\n  operand a: any\n", ":4:3: error: 'operand' is no member of this table; did you mean"),
            (OPENING + "op t.a\n  traits pure\n  traits cast\n", ":5:3: error: 'traits' is given twice"),
            (OPENING + "op t.a\n  traits pure,\n    comutative\n", ":5:5: error: the table of 't.a' has a mistake"),
            (OPENING + "op t.a\n  operands a: any\n  format $b attr-dict\n", ":5:"),
            (OPENING + "enum t.e\n  cases a\n  separator |\n", ":5:13: error: 'separator' takes text in double quotes"),
            (OPENING + "enum t.e\n  cases a\n  integer_width 0\n", ":5:17: error: 'integer_width' takes a number"),
            (OPENING + "op t.a\n\n(arith.addi $x $y)\n  -> (t.b $x)\n", ":6:7: error:"),
        ]:
            self.write("t.dialect", text)
            self.refuses("mica-opt --dialect-file t.dialect", message)

    def test_a_file_in_utf_16_is_named_as_that(self):
        (self.folder / "t.dialect").write_bytes(OPENING.encode("utf-16"))
        self.refuses("mica-opt --dialect-file t.dialect", "save it as UTF-8")
