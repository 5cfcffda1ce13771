"""The dump calls and the pretty-printers, in a real gdb."""
import re

from scratch import ROOT, ScratchTest

SOURCE = ROOT / "tests/debug/debuggee.c"
STOP = next(number for number, line in enumerate(SOURCE.read_text().splitlines(), 1) if "Stop here" in line)


class Gdb(ScratchTest):
    def session(self, *commands: str) -> str:
        """What gdb and the program say, with addresses as ADDRESS."""
        self.shell('cc -g "$ROOT/tests/debug/debuggee.c" $(pkg-config --cflags --libs mica) -Wl,-rpath,"$BUILD/lib" '
                   "-o debuggee")
        script = [f"source {ROOT}/tools/gdb/mica.py", f"break debuggee.c:{STOP}", "run", *commands, "continue"]
        self.write("commands", "\n".join(script))
        said = self.output("env -u DEBUGINFOD_URLS gdb -nx -batch -x commands ./debuggee 2>&1")
        self.assertIn("the program goes on", said)
        self.assertIn("exited normally", said)
        self.assertNotIn("Python Exception", said)
        return re.sub(r"0x[0-9a-f]{6,}", "ADDRESS", said)

    def test_handles_show_as_ir_and_leave_the_program_unharmed(self) -> None:
        said = self.session("break mica_op_verify", "print op", "backtrace", "info locals", "delete 2")
        for line in ["$1 = ADDRESS %2 = arith.addi %3, %3 : i32",
                     "#0  inspect (op=ADDRESS %2 = arith.addi %3, %3 : i32)",
                     "function = ADDRESS func.func @twice(%3: i32) -> i32 {...}",
                     "result = ADDRESS %2 = arith.addi %3, %3 : i32",
                     "argument = ADDRESS %3: i32  // argument 0 of a block in func.func",
                     "block = ADDRESS ^bb4(%3: i32): %2 = arith.addi",
                     "region = ADDRESS { ^bb4(%3: i32):",
                     "type = ADDRESS i32", 'name = ADDRESS "twice"', 'text = "twice"', "none = 0x0", "wild = 0x8"]:
            self.assertIn(line, said)

    def test_dump_calls_work(self) -> None:
        said = self.session("call (void) mica_op_dump(function)", "call (void) mica_value_dump(result)",
                            "call (void) mica_type_dump(type)", "call (void) mica_op_dump(none)")
        self.assertIn("func.func @twice(%3: i32) -> i32 {\n  %2 = arith.addi %3, %3 : i32\n  return %2 : i32\n}\n"
                      "%2 = arith.addi %3, %3 : i32\ni32\n<<null op>>\n", said)

    def test_blocks_regions_and_attributes_dump_too(self) -> None:
        said = self.session("call (void) mica_attr_dump(name)", "call (void) mica_block_dump(block)",
                            "call (void) mica_region_dump(region)")
        body = "^bb4(%3: i32):\n  %2 = arith.addi %3, %3 : i32\n  return %2 : i32\n"
        self.assertIn(f'"twice"\n{body}{{\n{body}}}\n', said)
