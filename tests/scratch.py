"""What the tests of commands share: a scratch folder, and a shell in it with the build's commands on its PATH."""
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
BUILD = Path(os.environ.get("MICA_BUILD", ROOT / "build-debug"))
FOLDED = "arith.constant 42 : i32"  # What canonicalize makes of examples/ir/fold.mlir.


class ScratchTest(unittest.TestCase):
    """Commands see the checkout as $ROOT and the build folder as $BUILD, and have `fold.mlir` at hand."""

    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        self.environment = os.environ | {"ROOT": str(ROOT), "BUILD": str(BUILD), "LC_ALL": "C.UTF-8"}
        self.use_prefix(BUILD)
        self.write("fold.mlir", (ROOT / "examples/ir/fold.mlir").read_text())

    def use_prefix(self, prefix: Path) -> None:
        self.environment["PATH"] = f"{prefix}/bin:{os.environ['PATH']}"
        self.environment["PKG_CONFIG_PATH"] = ":".join(map(str, prefix.glob("lib*/**/pkgconfig")))

    def write(self, name: str, text: str) -> None:
        (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
        (self.folder / name).write_text(text)

    def read(self, name: str) -> str:
        return (self.folder / name).read_text()

    def shell(self, command: str, text: str = "", status: int = 0) -> subprocess.CompletedProcess:
        result = subprocess.run(["bash", "-eo", "pipefail", "-c", command], cwd=self.folder, env=self.environment,
                                input=text, capture_output=True, text=True, errors="replace")
        self.assertEqual(result.returncode, status, f"{command}\n{result.stdout}{result.stderr}")
        return result

    def output(self, command: str, text: str = "") -> str:
        return self.shell(command, text).stdout

    def refuses(self, command: str, message: str, text: str = "") -> None:
        errors = self.shell(command, text, status=1).stderr
        self.assertIn(message, errors)
        self.assertNotIn("Sanitizer", errors)
