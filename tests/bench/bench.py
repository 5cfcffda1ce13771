#!/usr/bin/env python3
"""Measures Mica beside MLIR 22. Each section's method is in docs/performance.md."""
import argparse
import subprocess
import sys
import tempfile
from pathlib import Path

import editor
import jobs
import kernels
import library
import logs
import package
import page
import report
from measure import ROOT, Setup

SECTIONS = {section.__name__: section for section in [jobs.jobs, jobs.growth, jobs.shapes, jobs.startup, jobs.huge,
                                                      library.api, library.interpreter, kernels.kernels, page.page,
                                                      logs.logs, package.python, library.bytecode, editor.editor,
                                                      library.size]}


def read_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="./dev bench", description=__doc__)
    parser.add_argument("sections", nargs="*", metavar="SECTION", help=f"any of {', '.join(SECTIONS)}; by default all")
    parser.add_argument("--quick", action="store_true", help="a tenth of each input, one run, and no clean build")
    parser.add_argument("--only", default="", metavar="PREFIXES", help="measure only these rows, such as rw,opt-cfg")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--runs", type=int, help="how many to take the median of; by default 3")
    parser.add_argument("--build", type=Path, default=ROOT / "build", help="the folder with bin, lib and include")
    parser.add_argument("--write", action="store_true", help="put these sections' figures into docs/performance.md")
    arguments = parser.parse_args()
    for name in set(arguments.sections) - set(SECTIONS):
        parser.error(f"there is no section '{name}'")
    if arguments.write and (arguments.quick or arguments.only):
        parser.error("--write takes whole sections at their full size")
    return arguments


def main() -> int:
    arguments, faults = read_arguments(), []
    print(report.machine())
    with tempfile.TemporaryDirectory() as folder:
        setup = Setup(arguments.build.resolve(), Path(folder), 0.1 if arguments.quick else 1.0, arguments.seed,
                      arguments.runs or (1 if arguments.quick else 3), tuple(arguments.only.split(",")))
        for name in arguments.sections or [name for name in SECTIONS if name != "size" or not arguments.quick]:
            print(f"\n== {name}", flush=True)
            try:
                table = SECTIONS[name](setup)
            except subprocess.CalledProcessError as failure:
                faults.append(f"{name}: failed: {' '.join(map(str, failure.cmd))}")
                continue
            print(table.summary, end="\n" * bool(table.summary))
            faults += table.faults
            if arguments.write and not table.faults:
                report.write(ROOT / "docs/performance.md", name, table)
    for fault in faults:
        print(f"error: {fault}", file=sys.stderr)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
