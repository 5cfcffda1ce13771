"""A copy of ./dev, with stand-ins for the programs that it calls."""
from scratch import ScratchTest

STAND_INS = {
    "dpkg-query": 'shift 2; for name; do [ "$name" = uthash-dev ] || [ "$name" = check ] || echo "installed $name"; done',
    "apt-get": 'echo "$*" >>"$LOG"',
    "sudo": '"$@"',
    "cmake": 'mkdir -p "$2/build/bin"; printf \'#!/bin/sh\\necho "$PWD:$2"\' >"$2/build/bin/mica"; chmod +x "$2/build/bin/mica"',
    "ninja": 'echo compiling; exit "${BUILD_STATUS-0}"',
}


class Dev(ScratchTest):
    def setUp(self) -> None:
        super().setUp()
        for name, script in STAND_INS.items():
            self.write(f"bin/{name}", f"#!/bin/sh\n{script}\n")
        self.shell('chmod +x bin/*; mkdir "my checkout"; cp "$ROOT/dev" "my checkout"')
        self.use_prefix(self.folder)
        self.environment["LOG"] = str(self.folder / "log")

    def test_run_installs_only_what_building_lacks_and_prints_only_the_result(self) -> None:
        result = self.shell("'my checkout/dev' run opt 'a b'")
        self.assertEqual(result.stdout, f"{self.folder}:a b\n")
        self.assertIn("dev: installing uthash-dev\n", result.stderr)
        self.assertRegex(self.read("log"), r"^update .*\ninstall .* uthash-dev\n$")

    def test_a_failed_build_is_shown_and_nothing_runs(self) -> None:
        result = self.shell("BUILD_STATUS=1 'my checkout/dev' run opt", status=1)
        self.assertEqual(result.stdout, "")
        self.assertIn("compiling", result.stderr)

    def test_an_unknown_command_gets_the_usage(self) -> None:
        self.refuses("'my checkout/dev' tset", "usage: ./dev COMMAND")
