"""The library itself: its calls beside MLIR's in C++, its size, and its interpreter beside CPython."""
import subprocess
import sys
import time
from pathlib import Path

from measure import ROOT, Command, Setup, Table, duration, memory, race

HERE = Path(__file__).parent
LLVM = Path("/usr/lib/llvm-22")
API_OPS = 100_000


def text_of(*command: str | Path) -> str:
    return subprocess.check_output(command, text=True)


def compile_loops(setup: Setup) -> tuple[Path, Path]:
    """The peer's is kept in the build folder, since it takes half a minute."""
    ours, theirs = setup.folder / "api-mica", setup.build / "api-mlir"
    text_of("cc", "-O2", HERE / "api_mica.c", f"-I{setup.build}/include", f"-L{setup.build}/lib",
            f"-Wl,-rpath,{setup.build}/lib", "-lmica", "-o", ours)
    if not theirs.exists() or theirs.stat().st_mtime < (HERE / "api_mlir.cpp").stat().st_mtime:
        text_of("c++", "-O2", "-DNDEBUG", "-std=c++17", "-w", HERE / "api_mlir.cpp", f"-I{LLVM}/include", f"-L{LLVM}/lib",
                f"-Wl,-rpath,{LLVM}/lib", "-lMLIR", "-lLLVM", "-o", theirs)
    return ours, theirs


def loop_times(program: Path, count: int, runs: int) -> dict[str, tuple[float, str]]:
    """For each loop, its least seconds for one step and its checksum."""
    best: dict[str, tuple[float, str]] = {}
    for line in text_of(program, str(count), str(runs)).splitlines():
        name, seconds, checksum = line.split("\t")
        best[name] = min((float(seconds), checksum), best.get(name, (float("inf"), "")))
    return best


def api(setup: Setup) -> Table:
    programs, count = compile_loops(setup), max(int(API_OPS * setup.scale), 100)
    ours, theirs = (loop_times(program, count, 3 * setup.runs) for program in programs)
    table = Table(["Each step", "Mica", "MLIR 22", "Speed-up"])
    for name in filter(setup.wants, ours):
        (mica, our_sum), (mlir, their_sum) = ours[name], theirs[name]
        table.add(name, duration(mica), duration(mlir), f"{mlir / mica:.1f}x",
                  fault=None if our_sum == their_sum else f"the checksum is {our_sum}, and MLIR's {their_sum}")
    few, many = race(setup, [programs[0], str(count)], [programs[0], str(100 * count)])
    table.summary = (f"Making and erasing an op {count:,} times peaks at {memory(few)}, "
                     f"and {100 * count:,} times at {memory(many)}.")
    return table


def interpreter(setup: Setup) -> Table:
    """Each program of the example language that has a twin in Python."""
    table = Table(["Program", "Mica", "CPython", "Speed-up"])
    for twin in sorted((HERE / "interpreted").glob("*.py")):
        if not setup.wants(twin.stem):
            continue
        size = str(max(int(int(text_of(sys.executable, twin)) * setup.scale), 1))
        commands: list[Command] = [[setup.build / "bin/mica", "run", twin.with_suffix(".mlir"), "--arg", size],
                                   [sys.executable, twin, size]]
        mica, python = race(setup, *commands)
        table.add(twin.stem, duration(mica.seconds), duration(python.seconds), f"{python.seconds / mica.seconds:.1f}x",
                  fault=None if text_of(*commands[0]) == text_of(*commands[1]) else "the results differ")
    return table


def size(setup: Setup) -> Table:
    build = setup.folder / "clean-build"
    start = time.perf_counter()
    text_of("cmake", "-S", ROOT, "--preset", "release", "-B", build)
    text_of("cmake", "--build", build, "--parallel", "2")
    seconds = time.perf_counter() - start
    text_of("strip", build / "lib/libmica.so", "-o", build / "stripped")
    table = Table(["Library", "Stripped", "Clean build"])
    table.add("libmica.so", f"{(build / 'stripped').stat().st_size / 1e6:.2f} MB", duration(seconds))
    table.add("libMLIR.so", f"{(LLVM / 'lib/libMLIR.so').stat().st_size / 1e6:.0f} MB", "")
    return table
