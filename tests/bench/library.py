"""The library itself: its calls beside MLIR's in C++, its size, its reading of bytecode, and its interpreter beside CPython."""
import platform
import subprocess
import sys
import time
from dataclasses import replace
from pathlib import Path

from jobs import opt, workload
from measure import ROOT, Command, Setup, Table, duration, memory, race

HERE = Path(__file__).parent
LLVM = Path("/usr/lib/llvm-22")
API_OPS = 100_000
FLINT = ROOT / "examples/flint"
# How each program spells its size, the size that it has, and the size to measure.
FLINT_SIZES = {"sieve": ("count_primes({})", 10_000, 3_000_000), "matrices": ("let n = {};", 16, 200),
               "nbody": ("step in 0..{} ", 1_000, 50_000)}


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


def loop_times(programs: tuple[Path, Path], count: int, turns: int) -> list[dict[str, tuple[float, str]]]:
    """For each program and loop, its least seconds for one step and its checksum. The programs take turns."""
    bests: list[dict[str, tuple[float, str]]] = [{}, {}]
    for program, best in list(zip(programs, bests)) * turns:
        for line in text_of(program, str(count), "3").splitlines():
            name, seconds, checksum = line.split("\t")
            best[name] = min((float(seconds), checksum), best.get(name, (float("inf"), "")))
    return bests


def api(setup: Setup) -> Table:
    programs, count = compile_loops(setup), max(int(API_OPS * setup.scale), 100)
    ours, theirs = loop_times(programs, count, 3 * setup.runs)
    table = Table(["Each step", "Mica", "MLIR 22", "Speed-up"])
    for name in filter(setup.wants, ours):
        (mica, our_sum), (mlir, their_sum) = ours[name], theirs[name]
        table.add(name, duration(mica), duration(mlir), f"{mlir / mica:.1f}x",
                  fault=None if our_sum == their_sum else f"the checksum is {our_sum}, and MLIR's {their_sum}")
    few, many = race(setup, [programs[0], str(count)], [programs[0], str(100 * count)])
    table.summary = (f"Making and erasing an op {count:,} times peaks at {memory(few)}, "
                     f"and {100 * count:,} times at {memory(many)}.")
    return table


def bytecode(setup: Setup) -> Table:
    """The same IR, locations included, as bytecode and as text. The plain text has them only as its positions."""
    program = setup.folder / "reading"
    text_of("cc", "-O2", HERE / "reading.c", f"-I{setup.build}/include", f"-L{setup.build}/lib",
            f"-Wl,-rpath,{setup.build}/lib", "-lmica", "-o", program)
    table = Table(["Input", "Bytes", "Bytecode", "Plain text", "Speed-up", "With locations", "Speed-up"])
    for kind in filter(setup.wants, ["funcs", "block", "cfg", "graph", "weights"]):
        plain, located, binary = workload(setup, kind, setup.scale), setup.folder / "located", setup.folder / "binary"
        text_of(*opt(setup.opt, ["--mlir-print-debuginfo"], plain, located))
        text_of(*opt(setup.opt, ["--emit-bytecode"], plain, binary))
        rows = [line.split() for line in text_of(program, str(3 * setup.runs), binary, plain, located).splitlines()]
        ours, *texts = (float(seconds) for seconds, _ in rows)
        table.add(kind, f"{binary.stat().st_size / plain.stat().st_size:.0%}", duration(ours),
                  *(cell for text in texts for cell in (duration(text), f"{text / ours:.1f}x")),
                  fault=None if len({ops for _, ops in rows}) == 1 else "the forms have different numbers of ops")
    return table


def flint_program(name: str, size: int) -> str:
    """A program of the example language, set to another size."""
    spelling, small = FLINT_SIZES[name][:2]
    return (FLINT / f"programs/{name}.flint").read_text().replace(spelling.format(small), spelling.format(size))


def interpreter(setup: Setup) -> Table:
    flint, mica = setup.folder / "flint", setup.build / "bin/mica"
    text_of("cmake", "-S", FLINT, "-B", flint, f"-DCMAKE_PREFIX_PATH={setup.build}")
    text_of("cmake", "--build", flint)
    table = Table(["Program", "Mica", "CPython", "Speed-up"])
    for name in filter(setup.wants, FLINT_SIZES):
        size, source, lowered = int(FLINT_SIZES[name][2] * setup.scale), flint / "program", flint / "program.mlir"
        source.write_text(flint_program(name, size))
        lowered.write_text(text_of(flint / "flintc", source))
        text_of(mica, "opt", "--load-dialect-plugin", flint / "flint.so", "--flint-optimize", "--flint-lower",
                "--canonicalize", lowered, "-o", lowered)
        commands: list[Command] = [[mica, "run", "--entry", "start", lowered],
                                   [sys.executable, HERE / "twins.py", name, str(size)]]
        ours, theirs = race(replace(setup, runs=5 * setup.runs), *commands)
        table.add(f"{name} ({size:,})", duration(ours.seconds), duration(theirs.seconds),
                  f"{theirs.seconds / ours.seconds:.1f}x",
                  fault=None if text_of(*commands[0]) == text_of(*commands[1]) else "the results differ")
    table.summary = f"CPython is version {platform.python_version()}."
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
