"""The wheel, as a user installs it outside the checkout."""
import sys

from scratch import ScratchTest


class Wheel(ScratchTest):
    def test_it_runs_the_manual_in_a_fresh_environment_and_uninstalls_whole(self):
        self.shell('"$ROOT/tests/python/install" "$BUILD" "$PWD/fresh"')
        self.environment["PATH"] = f"{self.folder}/fresh/bin:{self.environment['PATH']}"
        self.assertIn(f"{self.folder}/fresh/", self.output(
            """python3 -c 'import mica; print(open("/proc/self/maps").read())' | grep libmica"""))
        self.shell('python3 "$ROOT/tests/docs/run.py" "$BUILD" "$ROOT/docs/python.md"')
        self.assertEqual(self.output("python3 -m pip uninstall --quiet --yes mica; find fresh/lib -name '*mica*'"), "")

    def test_the_benchmark_does_the_same_work_each_way(self):
        lines = self.output(f'"{sys.executable}" "$ROOT/tests/bench/shifts.py" 200').splitlines()
        self.assertEqual([line.split("\t")[2] for line in lines], ["200"] * 5)
