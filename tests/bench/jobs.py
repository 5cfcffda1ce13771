"""Whole runs of mica-opt: beside mlir-opt, beside itself on ten times the input, on a tiny input and on a huge one."""
import os
import re
import statistics
import subprocess
import time
from pathlib import Path

import programs
from measure import PEER, ROOT, Command, Setup, Table, cost_of, duration, memory, race
from shapes import SHAPES as SCALAR_SHAPES
from structured_shapes import SHAPES as STRUCTURED_SHAPES


def per_function(passes: str) -> list[str]:
    return [f"--pass-pipeline=builtin.module(func.func({passes}))"]


C_PROGRAM = "images.c"  # The one workload that is not generated, and so has only one size.
JOBS = {
    "rw-funcs": ("funcs", []),
    "rw-block": ("block", []),
    "rw-cfg": ("cfg", []),
    "rw-graph": ("graph", ["--mlir-print-debuginfo"]),
    "rw-weights": ("weights", []),
    "opt-funcs": ("funcs", per_function("canonicalize,cse")),
    "opt-block": ("block", per_function("canonicalize,cse")),
    "opt-cfg": ("cfg", per_function("canonicalize,cse")),
    "pass-inline": ("calls", ["--inline", "--symbol-dce"]),
    "pass-sccp-licm": ("funcs", per_function("sccp,loop-invariant-code-motion")),
    "pass-lower": ("funcs", per_function("convert-scf-to-cf")),
    "rw-models": ("models", []),
    "opt-models": ("models", per_function("linalg-fuse-elementwise-ops,canonicalize,cse")),
    "pass-bufferize": ("models", ["--one-shot-bufferize=bufferize-function-boundaries", "--canonicalize", "--cse"]),
    "pass-to-llvm": ("funcs", ["--convert-scf-to-cf", "--convert-to-llvm", "--reconcile-unrealized-casts"]),
    "rw-llvm": (C_PROGRAM, ["--mlir-print-debuginfo"]),
    "opt-llvm": (C_PROGRAM, ["--pass-pipeline=builtin.module(llvm.func(sroa,mem2reg,canonicalize,cse))"]),
}
LEFT_UNDONE = {"pass-inline": r"call @", "pass-lower": r"scf\.", "pass-sccp-licm": r"(?m)^ {6,}%.* = arith\.(?!constant)",
               "opt-models": r"linalg\.generic", "pass-bufferize": r"tensor<|memref\.(?:alloc|copy)",
               "pass-to-llvm": r"arith\.|func\.func", "opt-llvm": r"llvm\.alloca"}
SHAPES = SCALAR_SHAPES | STRUCTURED_SHAPES
TOLERANCE = 1.03
GROWTH_SCALE = 0.3
# A job on which MLIR is pathological must not carry a mean, so none counts for more than these.
HIGHEST_SPEEDUP, LEAST_SHARE = 40, 0.1


def imported(program: Path) -> str:
    """A C program in the `llvm` dialect, unoptimized and with its debug information."""
    llvm_ir = subprocess.check_output(["clang-22", "-w", "-ffp-contract=off", "-O0", "-gdwarf-4", "-Xclang",
                                       "-disable-O0-optnone", "-S", "-emit-llvm", program, "-o", "-"], text=True)
    return subprocess.check_output(["mlir-translate-22", "--import-llvm", "--mlir-print-debuginfo"], input=llvm_ir,
                                   text=True)


def workload(setup: Setup, kind: str, scale: float) -> Path:
    path = setup.folder / f"{kind}-{scale}.mlir"
    if not path.exists():
        path.write_text(imported(ROOT / "tests/bench" / kind) if kind == C_PROGRAM
                        else programs.generate(kind, scale, setup.seed))
    return path


def opt(tool: str | Path, flags: list[str], source: Path, output: Path) -> Command:
    return [tool, "--allow-unregistered-dialect", *flags, source, "-o", output]


def shortfall(job: str, ours: Path, theirs: Path) -> str | None:
    """Why a job does not count, if Mica did less than MLIR."""
    got, wanted = ours.read_text().strip(), theirs.read_text().strip()
    if job.startswith("rw-"):
        return None if got == wanted else "prints other bytes than MLIR"
    lines = got.count("\n"), wanted.count("\n")
    if not 0.5 <= lines[0] / lines[1] <= TOLERANCE:
        return f"{lines[0]} lines where MLIR prints {lines[1]}"
    if got.count(".func @") != wanted.count(".func @"):
        return "public functions are missing"
    if job in LEFT_UNDONE and \
            len(re.findall(LEFT_UNDONE[job], got)) > TOLERANCE * len(re.findall(LEFT_UNDONE[job], wanted)):
        return "the pass left its work undone"
    return "MLIR refuses the output" if subprocess.run([PEER, ours, "-o", os.devnull]).returncode else None


def jobs(setup: Setup) -> Table:
    table = Table(["Job", "Input", "Copy", "Mica", "MLIR 22", "Speed-up", "Mica memory", "MLIR memory", "Share"])
    ours, theirs, copy, shares = setup.folder / "ours", setup.folder / "theirs", setup.folder / "copy", []
    for job in filter(setup.wants, JOBS):
        kind, flags = JOBS[job]
        source = workload(setup, kind, setup.scale)
        mica, mlir, floor = race(setup, opt(setup.opt, flags, source, ours), opt(PEER, flags, source, theirs),
                                 ["cp", "--reflink=never", source, copy])
        table.bars[job] = mlir.seconds / mica.seconds
        shares.append(mica.mebibytes / mlir.mebibytes)
        table.add(job, f"{source.stat().st_size / 1e6:.0f} MB", duration(floor.seconds), duration(mica.seconds),
                  duration(mlir.seconds), f"{table.bars[job]:.1f}x", memory(mica), memory(mlir), f"{shares[-1]:.2f}",
                  fault=shortfall(job, ours, theirs))
    if shares:
        speedup = statistics.geometric_mean(min(each, HIGHEST_SPEEDUP) for each in table.bars.values())
        share = statistics.geometric_mean(max(each, LEAST_SHARE) for each in shares)
        table.summary = (f"By geometric mean Mica has {speedup:.1f}x MLIR's speed in {share:.2f} of its memory. "
                         f"The slowest job has {min(table.bars.values()):.1f}x.")
    return table


def growth_table(setup: Setup, cases: list[tuple[str, list[str], Path, Path]]) -> Table:
    table, worst = Table(["Job", "Time", "At 10x", "Time grows", "Memory", "At 10x", "Memory grows"]), [0.0, 0.0]
    for name, flags, *sources in cases:
        small, large = race(setup, *(opt(setup.opt, flags, source, setup.folder / "ours") for source in sources))
        grown = [after / before for before, after in zip(small, large)]
        worst = list(map(max, worst, grown))
        table.add(name, duration(small.seconds), duration(large.seconds), f"{grown[0]:.1f}x", memory(small),
                  memory(large), f"{grown[1]:.1f}x")
    table.summary = f"Ten times the input takes at most {worst[0]:.1f}x the time and {worst[1]:.1f}x the memory."
    return table


def growth(setup: Setup) -> Table:
    scale = GROWTH_SCALE * setup.scale
    return growth_table(setup, [(job, flags, workload(setup, kind, scale), workload(setup, kind, 10 * scale))
                                for job, (kind, flags) in JOBS.items() if setup.wants(job) and kind != C_PROGRAM])


def shapes(setup: Setup) -> Table:
    cases = []
    for name in filter(setup.wants, SHAPES):
        write, size, flags = SHAPES[name]
        tenth = max(int(size * setup.scale) // 10, 1)
        sources = {setup.folder / f"{name}-{count}.mlir": count for count in (tenth, 10 * tenth)}
        for path, count in sources.items():
            path.write_text("\n".join(write(count)) + "\n")
        cases.append((f"{name} ({10 * tenth:,})", flags, *sources))
    return growth_table(setup, cases)


def startup(setup: Setup) -> Table:
    source = str(ROOT / "examples/ir/fold.mlir")
    flags = ["--canonicalize", "--cse", source]
    commands = {"Copy": ["cat", source], "Mica": [str(setup.opt), *flags], "MLIR 22": [PEER, *flags]}
    samples: dict[str, list[float]] = {name: [] for name in commands}
    for _ in range(30 * setup.runs):
        for name, command in commands.items():
            start = time.perf_counter()
            child = os.posix_spawnp(command[0], command, {}, file_actions=[(os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0)])
            if os.waitpid(child, 0)[1]:
                raise subprocess.CalledProcessError(1, command)
            samples[name].append(time.perf_counter() - start)
    floor, mica, mlir = map(statistics.median, samples.values())
    table = Table(["Job", *commands, "Speed-up"])
    table.add("examples/ir/fold.mlir", duration(floor), duration(mica), duration(mlir), f"{mlir / mica:.1f}x")
    return table


def huge(setup: Setup) -> Table:
    """The `funcs` workload, repeated under new names until it has ten million ops. Each tool runs once."""
    text, source, ops = workload(setup, "funcs", setup.scale).read_text(), setup.folder / "huge.mlir", 0
    ops_in_text = len(re.findall(r"(?m)^ *[%a-z]", text))
    with source.open("w") as file:
        while ops < 10_000_000 * setup.scale:
            file.write(text.replace("@f", f"@f{ops}_"))
            ops += ops_in_text
    table = Table(["Job", "Copy", "Mica", "MLIR 22", "Speed-up", "Mica memory", "MLIR memory"])
    ours, theirs, flags = setup.folder / "ours", setup.folder / "theirs", JOBS["opt-funcs"][1]
    floor, mica, mlir = (cost_of(command, setup.folder) for command in [
        ["cp", "--reflink=never", source, ours], opt(setup.opt, flags, source, ours), opt(PEER, flags, source, theirs)])
    table.add(f"{ops:,} ops", duration(floor.seconds), duration(mica.seconds), duration(mlir.seconds),
              f"{mlir.seconds / mica.seconds:.1f}x", memory(mica), memory(mlir), fault=shortfall("opt-funcs", ours, theirs))
    return table
