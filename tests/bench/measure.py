"""Timing whole processes, and what a section of the benchmark is given and gives back."""
import statistics
import subprocess
import time
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple, Sequence

ROOT = Path(__file__).resolve().parents[2]
PEER = "mlir-opt-22"
Command = Sequence[str | Path]


@dataclass
class Setup:
    build: Path
    folder: Path  # For scratch files.
    scale: float
    seed: int
    runs: int
    only: tuple[str, ...]  # Prefixes of the rows to measure.

    @property
    def opt(self) -> Path:
        return self.build / "bin/mica-opt"

    def wants(self, row: str) -> bool:
        return row.startswith(self.only)


@dataclass
class Table:
    """A section's figures. Each row is printed as it comes, since a section may take minutes."""
    heading: Sequence[str]
    rows: list[Sequence[str]] = field(default_factory=list)
    summary: str = ""
    faults: list[str] = field(default_factory=list)  # Rows whose work was not done, so that their figures mean nothing.
    bars: dict[str, float] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.show(self.heading)

    def show(self, cells: Sequence[str]) -> None:
        print(f"{cells[0]:28}" + "".join(f"{cell:>{max(len(title), 10) + 2}}"
                                         for cell, title in zip(cells[1:], self.heading[1:])), flush=True)

    def add(self, *cells: str, fault: str | None = None) -> None:
        self.rows.append(cells)
        self.show(cells)
        if fault:
            self.faults.append(f"{cells[0]}: {fault}")


class Cost(NamedTuple):
    seconds: float
    mebibytes: float


def cost_of(command: Command, folder: Path) -> Cost:
    """Wall time and peak memory. GNU time reads the peak, since a child of Python starts out with Python's."""
    usage = folder / "usage"
    start = time.perf_counter()
    subprocess.run(["/usr/bin/time", "-f", "%M", "-o", usage, *command], check=True, stdout=subprocess.DEVNULL)
    return Cost(time.perf_counter() - start, int(usage.read_text()) / 1024)


def race(setup: Setup, *commands: Command) -> list[Cost]:
    """The median cost of each command, when they take turns."""
    turns = [[cost_of(command, setup.folder) for command in commands] for _ in range(setup.runs)]
    return [Cost(*map(statistics.median, zip(*costs))) for costs in zip(*turns)]


def duration(seconds: float) -> str:
    for unit, size in [("s", 1), ("ms", 1e-3), ("µs", 1e-6)]:
        if seconds >= size:
            return f"{seconds / size:.{2 if seconds < 10 * size else 1 if seconds < 100 * size else 0}f} {unit}"
    return f"{seconds * 1e9:.1f} ns"


def memory(cost: Cost) -> str:
    return f"{cost.mebibytes:.0f} MiB"
