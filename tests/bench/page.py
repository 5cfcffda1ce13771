"""The trace page of a large run, in Chromium: how long it takes to open, and to answer what a reader does."""
import statistics
import subprocess
import sys
import time
from pathlib import Path
from typing import Callable

from jobs import workload
from measure import ROOT, Setup, Table, duration

sys.path.append(str(ROOT / "tests/debug"))
from browser import Chromium  # noqa: E402

SCALE = 0.18  # Of the input `funcs`, for about 100,000 ops.
CLEANING = ["--canonicalize", "--cse"]
PASSES = [*CLEANING, "--sccp", "--loop-invariant-code-motion", *CLEANING, "--inline", "--int-range-optimizations",
          *CLEANING, "--convert-scf-to-cf", *CLEANING, "--sccp", "--symbol-dce", "--lower-to-llvm", *CLEANING, "--sccp",
          "--symbol-dce"]
Action = Callable[[Chromium], object]
Times = tuple[float, ...]  # Processor time of the page's thread and of all the tab's threads, and wall time.


def keys(*names: str) -> list[Action]:
    return [lambda tab, name=name: tab.press(name) for name in names]


def searches(*queries: str) -> list[Action]:
    return [lambda tab, query=query: (tab.run('all("#search")[0].select()'), tab.type(query)) for query in queries]


def clicks(selector: str, *texts: str) -> list[Action]:
    return [lambda tab, text=text: tab.click(selector, text) for text in texts]


# Each starts where the one before it ended.
TASKS = {
    "Next pass": keys(*["ArrowRight"] * (len(PASSES) - 1)),
    "Search": searches("a", "arith.addi", "/(mul|sub)i? %1/", "pattern:fold", "source:%v1", "no such text", "llvm.xor"),
    "Next hit": keys("Enter", "Enter", "Escape"),
    "Click on an op or value": clicks(".selected .op", "") + clicks(".selected .value", ""),
    "Next value, line or change": keys("v", "v", "d", "j", "PageDown", "n", "p"),
    "Go along a history": clicks(".story .event", "") + clicks(".step", "lower-to-llvm"),
    "Fold, or change the layout": keys("c", "c", "u", "u", "t"),
    "Scroll": [lambda tab: tab.wheel("#scroller", 100_000)] * 3,
    "Draw and zoom": keys("g", "j", "0", "+", "f", "ArrowLeft", "g"),
}


def write_trace(setup: Setup) -> Path:
    trace = setup.folder / "trace.html"
    subprocess.run([setup.opt, workload(setup, "funcs", SCALE * setup.scale), *PASSES, f"--trace-html={trace}"],
                   check=True, stdout=subprocess.DEVNULL)
    return trace


def clocks(tab: Chromium) -> Times:
    metrics = {each["name"]: each["value"] for each in tab.call("Performance.getMetrics")["metrics"]}
    return metrics["ThreadTime"], metrics["ProcessTime"], time.perf_counter()


def cost_of(tab: Chromium, action: Action) -> Times:
    """It lasts until the next frame is drawn."""
    start = clocks(tab)
    action(tab)
    tab.settle()
    return tuple(after - before for before, after in zip(start, clocks(tab)))


def read_once(trace: Path) -> tuple[dict[str, list[Times]], str]:
    """The cost of each action in a new browser, and the size of the input as the page gives it."""
    tab = Chromium()
    try:
        tab.open(Path("/dev/null"))
        tab.call("Performance.enable")
        costs = {"Open": [cost_of(tab, lambda _: tab.open(trace))]}
        costs |= {task: [cost_of(tab, action) for action in actions] for task, actions in TASKS.items()}
        return costs, tab.words(".step .faint")[0]
    finally:
        tab.close()


def page(setup: Setup) -> Table:
    trace = write_trace(setup)
    readings = [read_once(trace) for _ in range(setup.runs)]
    table = Table(["Action", "Page's thread", "All threads", "Wall"])
    for task in filter(setup.wants, readings[0][0]):
        medians = [map(statistics.median, zip(*runs)) for runs in zip(*(costs[task] for costs, _ in readings))]
        table.add(task, *(duration(max(times)) for times in zip(*medians)))
    table.summary = f"The page has {readings[0][1]} and {len(PASSES)} passes in {trace.stat().st_size / 1e6:.0f} MB."
    return table
