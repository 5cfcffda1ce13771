#!/usr/bin/env python3
"""Builds the fuzz targets with libFuzzer, AddressSanitizer and UBSan in build-fuzz/, and runs each in turn.

A target's time is the processor's and not the clock's, so a busy machine does not shorten it.

What a run learns is kept in build-fuzz/corpus/, and an input that fails is written to build-fuzz/found/. Once its fault
is mended, move it to tests/fuzz/findings/TARGET/ under a name that says what it shows, and the tests replay it.
"""
import argparse
import resource
import signal
import subprocess
import sys
import tempfile
from pathlib import Path

from seeds import LONGEST_INPUT, ROOT, SEEDS

BUILD = ROOT / "build-fuzz"


def sow(target: str, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for index, seed in enumerate(SEEDS[target]()):
        (folder / f"seed-{index}").write_bytes(seed if isinstance(seed, bytes) else seed.encode())
    for finding in (ROOT / "tests/fuzz/findings" / target).glob("*"):
        (folder / finding.name).write_bytes(finding.read_bytes())


def replay(target: str, build: Path) -> bool:
    with tempfile.TemporaryDirectory() as folder:
        sow(target, Path(folder))
        return subprocess.run([build / f"tests/fuzz/fuzz-{target}", *sorted(Path(folder).iterdir())]).returncode == 0


def fuzz(target: str, seconds: int) -> bool:
    subprocess.run(["cmake", "--preset", "fuzz", "--log-level=WARNING"], cwd=ROOT, check=True)
    subprocess.run(["cmake", "--build", BUILD, "--target", f"fuzz-{target}"], check=True)
    corpus = BUILD / "corpus" / target
    sow(target, corpus)
    (BUILD / "found").mkdir(exist_ok=True)
    command = [BUILD / f"tests/fuzz/fuzz-{target}", corpus, f"-max_len={LONGEST_INPUT.get(target, 4096)}", "-timeout=60",
               "-entropic=0",  # That schedule costs more than the targets themselves.
               f"-artifact_prefix={BUILD}/found/{target}-"]
    limit = (seconds, resource.RLIM_INFINITY)
    fuzzer = subprocess.run(command, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_CPU, limit))
    return fuzzer.returncode == -signal.SIGXCPU  # A fuzzer stops sooner only at a finding.


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("targets", nargs="*", metavar="TARGET", help=f"any of {', '.join(SEEDS)}; by default all")
    parser.add_argument("--seconds", type=int, default=20 * 60, help="each target's time; by default twenty minutes")
    parser.add_argument("--replay", type=Path, metavar="BUILD", help="only run the seeds and findings, in that build")
    args = parser.parse_args()
    if unknown := set(args.targets) - set(SEEDS):
        parser.error(f"there is no target {min(unknown)}")
    failed = [target for target in args.targets or SEEDS
              if not (replay(target, args.replay) if args.replay else fuzz(target, args.seconds))]
    if failed:
        print("failed:", *failed, file=sys.stderr)
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
