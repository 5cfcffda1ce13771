"""What the tests of the trace page share: one Chromium for each class, and pages to open in it."""
from browser import Chromium
from scratch import ROOT, ScratchTest

COLLATZ = "collatz.mlir --cse --canonicalize --inline --convert-scf-to-cf --lower-to-llvm"
BUGGY = "--load-dialect-plugin=$BUILD/lib/buggy.so"
HALF_A_LAPTOP = (683, 650)


class PageTest(ScratchTest):
    @classmethod
    def setUpClass(cls) -> None:
        cls.page = Chromium()
        cls.addClassCleanup(cls.page.close)

    def setUp(self) -> None:
        super().setUp()
        self.file = self.folder / "trace.html"
        for name in ["collatz.mlir", "layer.mlir"]:
            self.write(name, (ROOT / "tests/debug" / name).read_text())

    def trace(self, arguments: str, status: int = 0) -> str:
        """Writes the page, and returns what the terminal showed."""
        return self.shell(f"mica-opt {arguments} --trace-html=trace.html -o /dev/null", status=status).stderr

    def search(self, query: str) -> None:
        self.page.click("#search")
        self.page.run("document.activeElement.select()")
        self.page.type(query)

    def step(self) -> str:
        return self.page.words("#summary b")[0]

    def selected(self) -> str:
        """The name of the selected op."""
        return self.page.words(".row.selected .op")[-1]
