#!/usr/bin/env python3
"""Records the ABI with libabigail, and compares two records. `record.py BUILD VERSION` adds a baseline.

libabigail reads a probe instead of the library: a shared object that sees only the public headers, with a variable
for each function that the library exports, each public struct and each constant. So handles are as opaque as they are
to a plugin, and tables that cross as `void *`, such as interfaces, are on record too.
"""
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from xml.etree import ElementTree

# One for each release. That of the first has no version in its name.
BASELINES = sorted(Path(__file__).parent.glob("baseline*.abi"))
# These grow at the end too, though they do not start with their size.
FILLED_BY_MICA = {"mica_change", "mica_dependence", "mica_llvm_site", "mica_mention", "mica_rewrite_event",
                  "mica_string_entry", "mica_structure", "mica_vector_access"}


def exported_symbols(library: Path) -> list[str]:
    return subprocess.check_output(["nm", "--dynamic", "--defined-only", "--just-symbols", library], text=True).split()


def header_text(include: Path) -> str:
    return re.sub(r"//.*", "", "".join(header.read_text() for header in sorted(include.glob("mica/*.h"))))


def probe_source(include: Path, functions: list[str]) -> str:
    text = header_text(include)
    constants = [name for cases in re.findall(r"\benum (?:\w+ )?\{(.*?)\}", text, re.S)
                 for name in re.findall(r"(?:^|,)\s*(MICA_\w+)", cases)]
    lines = [f"#include <mica/{header.name}>" for header in sorted(include.glob("mica/*.h"))]
    lines += [f"__typeof__({name}) *probe_{name};" for name in functions]
    lines += [f"struct {name} *probe_struct_{name};" for name in re.findall(r"\bstruct (mica_\w+) \{", text)]
    lines += ["enum constants {", *(f"probe_{name} = {name}," for name in constants), "} probe_constants;"]
    return "\n".join(lines)


def record(include: Path, functions: list[str]) -> str:
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "probe.c").write_text(probe_source(include, functions))
        subprocess.run(["gcc", "-g", "-shared", "-fPIC", "-I", include, "probe.c", "-o", "probe.so"], cwd=folder, check=True)
        return subprocess.check_output(["abidw", "--no-show-locs", "--no-corpus-path", "--no-comp-dir-path",
                                        "--no-architecture", "--no-elf-needed", "--type-id-style", "hash", "probe.so"],
                                       cwd=folder, text=True)


def structs(corpus: ElementTree.Element) -> dict[str, ElementTree.Element]:
    return {struct.get("name"): struct for struct in corpus.iter("class-decl") if struct.get("size-in-bits")}


def growing_structs(corpus: ElementTree.Element) -> set[str]:
    size_t = corpus.find(".//typedef-decl[@name='size_t']").get("id")
    return FILLED_BY_MICA | {name for name, struct in structs(corpus).items()
                             if struct.find(f"data-member[1]/var-decl[@name='size'][@type-id='{size_t}']") is not None}


def without_growth(old: str, new: str) -> str:
    """The new record, less the fields that its tables have gained beyond their old size."""
    corpus, before = ElementTree.fromstring(new), structs(ElementTree.fromstring(old))
    growing = growing_structs(corpus)
    for name, struct in structs(corpus).items():
        if name in before and name in growing:
            size = min(int(struct.get("size-in-bits")), int(before[name].get("size-in-bits")))
            struct.set("size-in-bits", str(size))
            for field in struct.findall("data-member"):
                if int(field.get("layout-offset-in-bits")) >= size:
                    struct.remove(field)
    return ElementTree.tostring(corpus, encoding="unicode")


def breaks(old: str, new: str) -> str:
    """libabigail's report of what the new record takes away or changes. It is empty if there is nothing."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "old.abi").write_text(old)
        Path(folder, "new.abi").write_text(without_growth(old, new))
        result = subprocess.run(["abidiff", "--no-added-syms", "--no-default-suppression", "old.abi", "new.abi"],
                                cwd=folder, capture_output=True, text=True)
    return f"status {result.returncode}\n{result.stdout}{result.stderr}" if result.returncode else ""


def add_baseline(build: Path, baseline: Path) -> None:
    if baseline.exists():
        sys.exit(f"{baseline} is recorded already; raise the version, or delete that file if it was never released")
    baseline.write_text(record(build / "include", exported_symbols(build / "lib/libmica.so")))


if __name__ == "__main__":
    add_baseline(Path(sys.argv[1]).resolve(), Path(__file__).with_name(f"baseline-{sys.argv[2]}.abi"))
