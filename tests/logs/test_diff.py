"""`mica diff`."""
import random
import re

from scratch import ScratchTest

KERNEL = """#layout = #tt.blocked<{size = 4}>
tt.func @kernel(%data: !tt.ptr<f32>, %count: i32) {
  %range = tt.make_range {end = 8 : i32} : tensor<8xi32, #layout> loc("kernel.py":3:4)
  %sum:2 = tt.loop %i = %count iter(%acc = %range) {
    %next = tt.add %acc, %i "a %b"  // A comment.
    tt.yield %next, %acc
  } loc(#place)
  tt.branch ^exit(%sum#1)
^exit(%last: i32):
  tt.store %data, %last
}
#place = loc("kernel.py":4:4)
"""


def program(ops: list[tuple[float, str, list[float]]]) -> str:
    names = {0.0: "%arg0"} | {op[0]: f"%{number}" for number, op in enumerate(ops)}
    lines = [f"  {names[own]} = x.{name} {', '.join(map(names.get, operands))}\n" for own, name, operands in ops]
    return f"x.func @f(%arg0: i32) {{\n{''.join(lines)}  x.return {names[ops[-1][0]]}\n}}\n"


class Diff(ScratchTest):
    def diff(self, old: str, new: str, status: int = 1) -> list[str]:
        self.write("old.mlir", old)
        self.write("new.mlir", new)
        shown = self.shell("mica diff old.mlir new.mlir", status=status).stdout
        return [line[0] + line[1:].strip() for line in re.findall(r"(?m)^[-+] .*", shown)]

    def test_names_aliases_locations_and_layout_are_no_difference(self) -> None:
        layout, *ops, place = KERNEL.splitlines()
        for other in [re.sub(r"([%^])([ac-z]\w*)", r"\1new_\2", KERNEL), KERNEL.replace("#layout", "#blocked"),
                      KERNEL.replace("kernel.py", "other.py"), "\ufeff" + KERNEL.replace("\n", "\r\n"),
                      KERNEL.replace(", %i", ",\n\t%i").replace("%last\n}", "%last }").replace("):\n", "): "),
                      KERNEL.replace(", #layout>", ",#tt.blocked<{size=4}>>"),
                      "\n".join([layout, "module {", *ops, "}", place])]:
            with self.subTest(other):
                self.assertEqual(self.diff(KERNEL, other, status=0), [])

    def test_anything_else_is_one(self) -> None:
        for old, new in [("size = 4", "size = 8"), ("%acc, %i", "%i, %acc"), ("%sum#1", "%sum#0"), ("a %b", "a %c"),
                         ("a %b", "a%b"), ("@kernel", "@other"), ("store %data", "store %count")]:
            with self.subTest(new):
                self.assertEqual([line[0] for line in self.diff(KERNEL, KERNEL.replace(old, new))], ["-", "+"])

    def test_arithmetic_in_an_attribute_is_no_name(self) -> None:
        for text in "x.op #x.map<d0%%%d>", "x.op #x.ring<1 + x^%d>":
            self.assertEqual(self.diff(text % 2, text % 4), ["-" + text % 2, "+" + text % 4])

    def test_an_op_without_regions_uses_the_name_that_it_assigns(self) -> None:
        text = "x.cell @f(%a: i1, %b: i1, %c: i1) {{\n  x.assign {} = %c\n}}\n"
        self.assertEqual(self.diff(text.format("%a"), text.format("%b")), ["-x.assign %0 = %2", "+x.assign %1 = %2"])

    def test_an_inserted_op_is_one_line_among_its_likes(self) -> None:
        for seed in range(30):
            chance, ops = random.Random(seed), []
            for _ in range(61):
                near = [0.0, *(op[0] for op in ops[-5:])]
                ops.append((chance.random(), chance.choice(["add", "mul"]), chance.choices(near, k=2)))
            place = chance.randrange(60)
            extra = (2.0, "add", chance.choices([0.0, *(op[0] for op in ops[:place])], k=2))
            lines = self.diff(program(ops), program([*ops[:place], extra, *ops[place:]]))
            self.assertEqual([line[0] for line in lines], ["+"], f"seed {seed}")

    def test_what_mica_can_parse_is_compared_in_one_form(self) -> None:
        self.shell("mica-opt fold.mlir --mlir-print-op-generic --mlir-print-debuginfo | mica diff fold.mlir -")

    def test_large_constants_and_resources_count_but_are_not_shown(self) -> None:
        resource = 'x.use blob\n{{-#\n  dialect_resources: {{\n    blob: "0x{}"\n  }}\n#-}}\n'
        for text in 'x.constant dense<"0x{}">\n', resource:
            lines = self.diff(text.format("00" * 5000 + "01"), text.format("00" * 5000 + "02"))
            self.assertEqual([(line[0], len(line) < 200) for line in lines], [("-", True), ("+", True)])

    def test_deep_regions_need_no_stack(self) -> None:
        deep = "x.region {\n" * 20000 + "x.leaf %s\n" + "}\n" * 20000
        self.write("old.mlir", deep % 1)
        self.write("new.mlir", deep % 1 + "// A comment.")
        self.shell("ulimit -s 1024; mica diff old.mlir new.mlir")

    def test_trouble_has_status_two(self) -> None:
        (self.folder / "wide.mlir").write_bytes(KERNEL.encode("utf-16"))
        (self.folder / "old.mlir").write_bytes(KERNEL.replace("\n", "\r").encode())
        self.write("tinted.mlir", KERNEL.replace("tt.add", "\033[1mtt.add\033[0m"))
        for operands, message in [("fold.mlir old.mlir", "end in CR alone"), ("tinted.mlir fold.mlir", "colour codes"),
                                  ("fold.mlir absent", "cannot read 'absent'"), ("fold.mlir", "name two files"),
                                  ("fold.mlir wide.mlir", "UTF-16"), ("fold.mlir /dev/null > /dev/full", "No space")]:
            self.assertIn(message, self.shell(f"mica diff {operands}", status=2).stderr)

    def test_git_can_run_it_as_a_difftool_and_as_an_external_diff(self) -> None:
        self.write("kernel.mlir", KERNEL)
        self.shell("git init -q .; git add kernel.mlir fold.mlir; rm fold.mlir; sed -i s/tt.add/tt.sub/ kernel.mlir")
        for command in "git difftool -y -x 'mica diff'", "git -c diff.external='mica diff' diff":
            shown = self.output(command)
            self.assertRegex(shown, r"(?m)^- +func.func @scale")
            self.assertRegex(shown, r"(?m)^\+ +%\d+ = tt.sub")
        self.assertIn("--- kernel.mlir\n+++ kernel.mlir\n", shown)
