"""The speed of the code that `-Ofast` makes, beside that of MLIR's passes with no schedule, and beside OpenBLAS."""
import math
import random
import statistics
import subprocess
from pathlib import Path

import kernel_programs as programs
from measure import PEER, Command, Setup, Table, duration

HERE = Path(__file__).parent
PEER_PASSES = """--linalg-fuse-elementwise-ops --one-shot-bufferize=bufferize-function-boundaries
    --buffer-deallocation-pipeline --convert-bufferization-to-memref --convert-linalg-to-loops --convert-vector-to-scf
    --expand-strided-metadata --lower-affine --convert-scf-to-cf --convert-vector-to-llvm --arith-expand
    --convert-math-to-llvm --convert-to-llvm --reconcile-unrealized-casts""".split()
PEER_PASSES[1] += " function-boundary-type-conversion=identity-layout-map"
PEER_RUNNER = ["mlir-runner-22", "-O3", "--entry-point-result=void",
               *(f"--shared-libs=/usr/lib/llvm-22/lib/libmlir_{name}_utils.so.22.1" for name in ("runner", "c_runner"))]


def piped(text: str, *commands: Command) -> list[float]:
    for command in commands:
        text = subprocess.run(command, input=text, stdout=subprocess.PIPE, text=True, check=True).stdout
    return [float(word) for word in text.split()]


def kernels(setup: Setup) -> Table:
    size, sgemm = random.Random(setup.seed).randrange, setup.folder / "sgemm"
    products = {"matmul-square": (size(512, 1025, 64),) * 3, "matmul-ragged": tuple(size(301, 900, 2) for _ in "mnk")}
    chosen = {**{name: programs.product(*sizes) for name, sizes in products.items()},
              "two-layers": programs.layers(size(64, 257, 32), size(256, 513, 64), size(1024, 2049, 256)),
              "convolution": programs.convolution(size(28, 57, 14), size(64, 129, 32)),
              "attention": programs.attention(8, size(128, 385, 64), 64),
              "transposed-sum": programs.transposed_sum(size(1500, 2500))}
    subprocess.run(["cc", "-O2", HERE / "sgemm.c", "-lopenblas", "-o", sgemm], check=True)
    table, speedups = Table(["Kernel", "Mica", "MLIR", "Speed-up", "Share of OpenBLAS"]), []
    for name in filter(setup.wants, chosen):
        text = programs.program(*chosen[name])
        ours = piped(text, [setup.build / "bin/mica", "run", "-Ofast", "--native", "-"])
        theirs = piped(text, [PEER, *PEER_PASSES], PEER_RUNNER)
        seconds, share = min(ours[::2]), ""
        if name in products:
            blas = piped("", ["env", "OPENBLAS_NUM_THREADS=1", sgemm, *map(str, products[name])])[0]
            share = f"{blas / seconds:.2f}"
        speedups.append(min(theirs[::2]) / seconds)
        table.add(name, duration(seconds), duration(min(theirs[::2])), f"{speedups[-1]:.1f}x", share,
                  fault=None if math.isclose(ours[-1], theirs[-1], rel_tol=1e-3) else "the checksums differ")
    table.summary = f"The geometric mean is {statistics.geometric_mean(speedups):.1f}x." if speedups else ""
    return table
