"""A fault around a command never damages an existing file and never reports success."""
import os
import signal
import subprocess

from scratch import FOLDED, ScratchTest

COMMANDS = ["mica-opt", "mica run --entry scale", "mica emit --llvm", "mica reflect"]
MAIN = "func.func @main() -> i32 {\n  %0 = arith.constant 7 : i32\n  return %0 : i32\n}\n"
WRITERS = ["mica-opt main.mlir", "mica run main.mlir", "mica emit --llvm main.mlir", "mica doc arith", "mica --help"]


class Faults(ScratchTest):
    def test_an_input_that_cannot_be_read_is_named(self) -> None:
        self.shell("mkdir folder; ln -s loop loop")
        for command in COMMANDS:
            self.refuses(f"{command} folder", "Is a directory")
            self.refuses(f"{command} absent", "No such file")
            self.refuses(f"{command} loop", "symbolic links")
        self.refuses("mica-opt <folder", "Is a directory")
        self.refuses("mica-opt <&-", "<stdin>")

    def test_an_input_without_permission_is_named(self) -> None:
        powerless = "setpriv --bounding-set=-dac_override,-dac_read_search" if os.geteuid() == 0 else ""
        self.refuses(f"chmod 0 fold.mlir; {powerless} mica-opt fold.mlir", "Permission denied")

    def test_output_that_goes_nowhere_is_a_failure(self) -> None:
        self.write("main.mlir", MAIN)
        reader, writer = os.pipe()
        os.close(reader)
        self.addCleanup(os.close, writer)
        for command in WRITERS:
            self.shell(command)
            self.refuses(f"{command} >/dev/full", "No space left")
            self.refuses(f"{command} >&-", "cannot write")
            result = subprocess.run(command.split(), cwd=self.folder, env=self.environment, stdout=writer)
            self.assertEqual(result.returncode, 1, command)

    def test_a_file_that_fills_the_disk_leaves_its_own_input_whole(self) -> None:
        text = "".join(MAIN.replace("@main", f"@f{i}") for i in range(500))
        self.write("big.mlir", text)
        for command in "mica-opt", "mica emit --llvm":
            self.refuses(f"ulimit -f 8; {command} big.mlir -o big.mlir", "cannot write big.mlir")
            self.assertEqual(self.read("big.mlir"), text)

    def test_a_mapped_input_can_be_its_own_output(self) -> None:
        self.write("big.mlir", "module {}\n" * 50_000)
        self.shell("mica-opt big.mlir -o big.mlir")
        self.assertEqual(self.read("big.mlir"), "module {\n" + "  module {\n  }\n" * 50_000 + "}\n\n")

    def test_a_kill_in_mid_write_keeps_the_old_file(self) -> None:
        # The first part is written, and then the command blocks on the errors of the others, which nobody reads.
        self.write("parts.mlir", "module {}\n" * 20_000 + "// -----\n?\n" * 5000)
        self.write("out", "old")
        with subprocess.Popen(["mica-opt", "--split-input-file", "parts.mlir", "-o", "out"], cwd=self.folder,
                              env=self.environment, stderr=subprocess.PIPE) as process:
            self.assertIn(b"error", process.stderr.readline())
            process.kill()
        self.assertEqual(process.returncode, -signal.SIGKILL)
        self.assertEqual(self.read("out"), "old")

    def test_output_may_be_a_pipe_or_a_device(self) -> None:
        self.assertIn(FOLDED, self.output("mkfifo pipe; mica-opt --canonicalize fold.mlir -o pipe & cat pipe; wait $!"))
        self.shell("mica-opt fold.mlir -o /dev/null; test -c /dev/null; test -p pipe")
        self.refuses("mkdir folder; mica-opt fold.mlir -o folder", "Is a directory")
