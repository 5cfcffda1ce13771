"""Every built-in dialect passes `mica check`, with its IR tests as samples."""
import re

from scratch import ROOT, ScratchTest


class SelfCheck(ScratchTest):
    def test_no_built_in_dialect_has_a_fault(self):
        for dialect in self.output("mica-opt --show-dialects").split()[-1].split(","):
            with self.subTest(dialect):
                samples = f'"$ROOT/tests/ir/{dialect}"' if (ROOT / "tests/ir" / dialect).is_dir() else ""
                report = self.output(f"mica check {dialect} --programs 50 {samples}")
                for built, ops in re.findall(r"built (\d+) of (\d+) ops", report):
                    self.assertGreaterEqual(int(built), 0.8 * int(ops), report)
