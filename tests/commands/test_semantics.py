"""--check-semantics finds no fault with Mica's own passes, and can run all of each generated program."""
import sys

from scratch import ROOT, ScratchTest

sys.path.append(str(ROOT / "tests/bench"))
import programs


class Semantics(ScratchTest):
    def test_the_stock_pipelines_keep_every_function(self) -> None:
        for seed, passes in enumerate(["--O2", "--canonicalize --cse --convert-scf-to-cf --sccp --remove-dead-values",
                                       "-p 'builtin.module(func.func(mem2reg,canonicalize,int-range-optimizations))'"]):
            program = programs.generate("runnable-memory", seed=seed)
            result = self.shell(f"mica-opt {passes} --check-semantics --semantics-trials 4", program)
            self.assertEqual(result.stderr, "")
            self.assertEqual(result.stdout, self.output(f"mica-opt {passes}", program))
