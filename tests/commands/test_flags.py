"""Command lines."""
import json

from scratch import FOLDED, ScratchTest


class Flags(ScratchTest):
    def test_a_flag_takes_one_dash_or_two_and_its_value_either_way(self) -> None:
        wanted = self.output("mica-opt --canonicalize --cse fold.mlir")
        self.assertIn(FOLDED, wanted)
        for command in ["mica opt -canonicalize -cse <fold.mlir", "mica-opt - -canonicalize --cse -o - <fold.mlir",
                        "mica-opt -p 'builtin.module(canonicalize,cse)' -- fold.mlir",
                        "mica-opt fold.mlir '--pass-pipeline=builtin.module(func.func(canonicalize,cse))'",
                        "mica-opt fold.mlir --canonicalize=top-down=true --cse --verify-each=false --threads 2"]:
            self.assertEqual(self.output(command), wanted)

    def test_a_mistyped_name_gets_the_nearest(self) -> None:
        self.refuses("mica-opt --canonicalise", "did you mean --canonicalize?")
        self.refuses("mica-opt --split-input-files", "did you mean --split-input-file?")
        self.refuses("mica-opt -p 'builtin.module(canonicalise)'", "canonicalize")
        self.refuses("mica test --updat x", "did you mean --update?")
        self.refuses("mica reflct", "did you mean 'reflect'?")
        self.refuses("mica-opt --zzzzzzzz", "--help lists them")
        self.refuses("mica zzzzzzzz", "`mica --help` lists them")

    def test_a_wrong_value_says_what_is_wanted(self) -> None:
        self.refuses("mica-opt --threads=-1", "--threads takes a whole number, not '-1'")
        self.refuses("mica-opt --memory-limit=99999999999G", "takes a number of bytes")
        self.refuses("mica-opt --color=red", "takes auto|always|never")
        self.refuses("mica-opt --verify-each=maybe", "takes true or false")
        self.refuses("mica-opt -o", "-o needs a value")
        self.refuses("mica-opt a b", "'b' is one argument too many")
        self.refuses("mica test", "an argument is missing")
        self.refuses("mica-opt --cse -p 'builtin.module(cse)'", "move --cse into it")

    def test_every_command_has_help(self) -> None:
        self.refuses("mica", "usage: mica COMMAND")
        commands = [line.split()[0] for line in self.output("mica --help").splitlines() if line.startswith("  ")]
        self.assertIn("opt", commands)
        for command in commands:
            self.assertTrue(self.output(f"mica {command} --help").startswith(f"usage: mica {command} "))

    def test_the_tool_describes_itself(self) -> None:
        self.assertRegex(self.output("mica --version; mica-opt --version"), r"^mica ([\d.]+)\nmica-opt \1\n$")
        self.assertIn("builtin,cf,complex", self.output("mica-opt --show-dialects"))
        self.assertIn("--lower-bits", self.output('mica-opt --list-passes --load-pass-plugin "$BUILD/lib/bits.so"'))

    def test_errors_come_as_json_on_request(self) -> None:
        self.write('a "b".mlir', "\n  module 1")
        errors = self.shell("mica-opt --diagnostics=json 'a \"b\".mlir'", status=1).stderr
        error = json.loads(errors)
        self.assertEqual((error["severity"], error["file"], error["line"]), ("error", 'a "b".mlir', 2))

    def test_the_memory_limit_stops_a_large_input_only(self) -> None:
        self.assertIn(FOLDED, self.output("mica-opt --memory-limit=4M --check-handles --canonicalize fold.mlir"))
        large = "".join(f"%{i} = arith.constant {i} : i32\n" for i in range(100_000))
        self.refuses("mica-opt --memory-limit=4M", "limit", large)

    def test_a_file_of_arguments_stands_for_its_words(self):
        wanted = self.output("mica-opt --canonicalize --cse fold.mlir")
        self.shell("cp fold.mlir 'a b.mlir' && cp fold.mlir @odd.mlir")
        self.write("inner", "--cse a\\ b.mlir")
        self.write("outer", "\ufeff--canonicalize='top-down=true max-iterations=0x10'\r\n  @inner\r\n")
        self.assertEqual(self.output("mica-opt @outer"), wanted)
        self.assertEqual(self.output("mica-opt --canonicalize --cse @odd.mlir"), wanted)

    def test_a_faulty_file_of_arguments_is_named(self):
        self.write("loop", "@loop @loop")
        self.write("open", "--cse 'x")
        self.refuses("mica-opt @loop", "does it name itself?")
        self.refuses("mica-opt @open", "open leaves a quote open")
        self.refuses("mica-opt @missing", "cannot read missing")
        self.refuses("iconv -t utf-16 open >wide; mica-opt @wide", "wide is not UTF-8")

    def test_numbers_may_be_hexadecimal(self):
        errors = self.shell("mica-opt fold.mlir --threads=0x2 --dump-pass-pipeline --mlir-print-skip-regions "
                            "--canonicalize='max-iterations=0x10 max-num-rewrites=-0x1'").stderr
        self.assertIn("max-iterations=0x10", errors)
        self.refuses("mica-opt --threads=0x", "takes a whole number")
        self.refuses("mica-opt --canonicalize=max-iterations=0xg", "an integer")
        self.assertEqual(self.output("mica-opt fold.mlir --canonicalize --rewrite-limit=0xA"),
                         self.output("mica-opt fold.mlir --canonicalize --rewrite-limit=10"))
