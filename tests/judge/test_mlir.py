"""What each IR test expects is what `mlir-opt-22` gives, or else the test says how it differs and why.

Standard output and the exit status are compared; errors are in Mica's own words. A test is beyond MLIR if it has a
command, flag, dialect or type that MLIR lacks.
"""
import re
import shlex
import subprocess
import unittest

from scratch import ROOT

REASON = re.compile(r"(?m)^// unlike MLIR \((\w+)\): \S")
MICA_ONLY = re.compile(r"(?m)^// command:|\b(?:shader|generic)\.\w|!builtin\.")
LEAST_COMPARED = 120  # Fewer would mean that the judge has stopped working.


def listed_kinds():
    manual = (ROOT / "docs/from-mlir.md").read_text()
    return re.findall(r"(?m)^\| `(\w+)` \|", manual.split("## Where results differ")[1].split("\n## ")[0])


def split_test(text):
    text = re.split(r"(?m)^// ----- errors -----\r?\n", text)[0]
    source, *output = re.split(r"(?m)^// ----- output -----\r?\n", text)
    return source, "".join(output)


def without_wording(source):
    """Keeps where errors are expected, and nothing of what they say."""
    source = re.sub(r"(expected-error)(?:-re)?([^{\n]*)\{\{.*\}\}", r"\1\2{{}}", source)
    return re.sub(r"expected-(note|warning|remark)", "", source)


def mlir_agrees(folder, source, output):
    """None if MLIR lacks a flag."""
    flags = shlex.split(" ".join(re.findall(r"(?m)^// flags:(.*)", source)))
    flags = [re.sub(r"-verify-diagnostics.*", "-verify-diagnostics=only-expected", flag) for flag in flags]
    status = int(next(iter(re.findall(r"(?m)^// status:(.*)", source)), 0))
    result = subprocess.run(["mlir-opt-22", *flags], input=without_wording(source), cwd=folder, capture_output=True,
                            text=True, errors="surrogateescape", timeout=60)
    if "Unknown command line argument" in result.stderr:
        return None
    return result.returncode == status and result.stdout.rstrip() == output.rstrip()


class Judge(unittest.TestCase):
    def test_each_ir_test_agrees_with_mlir_or_says_why_not(self):
        compared, faults, kinds = 0, [], listed_kinds()
        for path in sorted((ROOT / "tests/ir").rglob("*.mlir")):
            source, output = split_test(path.read_text(errors="surrogateescape"))
            stated = REASON.findall(source)
            faults += [f"{path}: the manual lists no kind '{kind}'" for kind in stated if kind not in kinds]
            if path.parent.name == "inputs" or MICA_ONLY.search(source) or "endless" in stated:
                continue
            agrees = mlir_agrees(path.parent, source, output)
            compared += agrees is not None
            if agrees is False and not stated:
                faults.append(f"{path}: MLIR gives something else; mend that, or add `// unlike MLIR (KIND): REASON`")
            elif agrees is not False and stated:
                faults.append(f"{path}: claims a difference that MLIR does not show")
        self.assertFalse(faults, "\n" + "\n".join(faults))
        self.assertGreaterEqual(compared, LEAST_COMPARED)
