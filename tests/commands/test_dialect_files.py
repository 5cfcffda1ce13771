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
  separator ", "  // And one after a value.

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
CELLS = OPENING + """  keeps_unknown
type t.cell
  parameters content: type<any>
type t.grid
  parameters rows: i32
  syntax opaque
attr t.place
  syntax opaque
predicate row: a row of floats
  bound vector<float> & rank(1)
op t.get
  operands cell: !t.cell<T>
  results value: T
  format $cell attr-dict `:` type($cell)
op t.put
  operands value: T
  results cell: !t.cell<T>
  where T: @row
  format $value attr-dict `:` type($value)
op t.fill
  results grid: !t.grid
  format attr-dict type($grid)
op t.guess
  results value: any
  format attr-dict
  awaits infer_results
op t.func
  regions body: any
  syntax function
"""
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

    def cells(self, program):
        self.write("t.dialect", CELLS)
        return self.output("mica-opt --dialect-file t.dialect", program)

    def test_a_parameter_gives_a_type_and_is_given_by_one(self):
        printed = self.cells("""t.func @f(%row: vector<2xf32>) -> vector<2xf32> {
          %0 = t.put %row : vector<2xf32>
          %1 = t.get %0 : <vector<2xf32>>
          %2 = arith.addf %1, %1 : vector<2xf32>
          llvm.unreachable
        }""")
        self.assertIn("t.func @f(%arg0: vector<2xf32>) -> vector<2xf32> {", printed)
        self.assertIn("t.get %0 : <vector<2xf32>>", printed)
        self.refuses("mica-opt --dialect-file t.dialect", "which must be rank(1)",
                     "%0 = ub.poison : vector<2x2xf32> %1 = t.put %0 : vector<2x2xf32>")

    def test_opaque_text_is_kept_with_its_aliases_written_out(self):
        printed = self.cells("""#map = affine_map<(d0) -> (d0)>
          #maps = [#map, "#map"]
          %0 = t.fill <4 by #maps>
          %1 = ub.poison {a = #t<place north (2)>, b = #t.place, c = #t<other x>} : !t.unheard.of<#map>
        """)
        self.assertIn('t.fill <4 by [affine_map<(d0) -> (d0)>, "#map"]>', printed)
        self.assertIn("{a = #t<place north (2)>, b = #t.place, c = #t<other x>} : "
                      "!t.unheard.of<affine_map<(d0) -> (d0)>>", printed)

    def test_a_format_that_awaits_a_hook_is_not_used(self):
        self.assertIn('"t.guess"() : () -> i8', self.cells('"t.guess"() : () -> i8'))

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
            (OPENING + "op t.a\n  syntax opaque\n", ":4:10: error: 'opaque' is no value of this member"),
            (OPENING + "op t.a\n  traits function(public)\n", "takes no argument but 'public_declarations'"),
            (OPENING + "op t.a\n  results r: rank(2..1)\n", "expected a number, or a range"),
            (OPENING + "op t.a\n  results r: vector<2xfloat>\n", "so it must be a whole type"),
            (OPENING + "predicate p\n  bound flaot\nop t.a\n  results r: @p\n", ":4:9: error:"),
            (OPENING + "predicate p\n  bound @p\nop t.a\n  results r: @p\n", "constraints nest more than"),
            (OPENING + "op t.a\n  format\ntype t.a\n  format\n", ":4:9: error: the format of 't.a' needs"),
            (OPENING.replace("\n", "\r"), "end in CR alone"),
            ("\033[1m" + OPENING, "colour codes"),
            (OPENING + "op t.a\n\n(arith.addi $x $y)\n  -> (t.b $x)\n", ":6:7: error:"),
        ]:
            self.write("t.dialect", text)
            self.refuses("mica-opt --dialect-file t.dialect", message)

    def test_a_file_in_utf_16_is_named_as_that(self):
        (self.folder / "t.dialect").write_bytes(OPENING.encode("utf-16"))
        self.refuses("mica-opt --dialect-file t.dialect", "save it as UTF-8")
