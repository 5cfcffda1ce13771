"""Makes the wheel: the package, libmica, and cffi's declarations from the public headers.

pip calls the `build_*` functions (PEP 517). As a command, `mica_backend.py BUILD FOLDER` wraps the library in a build
folder and writes the wheel to FOLDER. Only the standard library is used, so a build downloads nothing.
"""
import base64
import hashlib
import os
import re
import subprocess
import sys
import sysconfig
import tempfile
import tomllib
import zipfile
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PACKAGE = ROOT / "python/mica"
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
VERSION = re.findall(r'#define MICA_VERSION "(.*)"', (ROOT / "core/include/mica/base.h").read_text())[0]
STEM = f"{PROJECT['name']}-{VERSION}"
TAG = "py3-none-" + re.sub(r"\W", "_", sysconfig.get_platform())
HEADERS = "audit core debug dialect_file dialects native parse pass print rewrite".split()


def preprocess(include: Path) -> str:
    """The text of the headers, without that of the C library's or GCC's attributes, which cffi cannot read."""
    text = subprocess.check_output(["cc", "-E", "-D__attribute__(x)=", f"-I{include}", "-"], text=True,
                                   input="".join(f"#include <mica/{header}.h>\n" for header in HEADERS))
    stretches = re.findall(r'^# \d+ "(.*)".*\n((?:(?!# \d).*\n)*)', text, re.M)
    return "".join(lines for file, lines in stretches if file.startswith(str(include)))


def split_declarations(text: str) -> Iterator[str]:
    """Those at file scope, but for inline functions."""
    start = depth = 0
    for mark in re.finditer(r"[{};]", text):
        depth += {"{": 1, "}": -1, ";": 0}[mark[0]]
        if depth:
            continue
        declaration = " ".join(text[start:mark.end()].split())
        if declaration.startswith("static "):
            start = mark.end()
        elif mark[0] == ";":
            start = mark.end()
            yield declaration


def declarations(include: Path) -> str:
    """cffi reads these at each import, so the functions that the package never calls are left out."""
    called = {name for module in PACKAGE.glob("*.py") for name in re.findall(r"\blib\.(\w+)", module.read_text())}
    return "".join(f"{declaration}\n" for declaration in split_declarations(preprocess(include))
                   if declaration.startswith(("typedef ", "struct ", "enum "))
                   or re.findall(r"(\w+)\(", declaration)[0] in called)


def metadata() -> str:
    return (f"Metadata-Version: 2.1\nName: {PROJECT['name']}\nVersion: {VERSION}\nSummary: {PROJECT['description']}\n"
            f"Requires-Python: {PROJECT['requires-python']}\n"
            + "".join(f"Requires-Dist: {dependency}\n" for dependency in PROJECT["dependencies"]))


def record(files: dict[str, bytes]) -> str:
    def digest(data: bytes) -> str:
        return base64.urlsafe_b64encode(hashlib.sha256(data).digest()).decode().rstrip("=")

    return "".join(f"{name},sha256={digest(data)},{len(data)}\n" for name, data in files.items())


def write_wheel(build: Path, folder: Path) -> Path:
    info, wheel = f"{STEM}.dist-info", folder / f"{STEM}-{TAG}.whl"
    files = {f"mica/{file.name}": file.read_bytes() for file in sorted([*PACKAGE.glob("*.py"), PACKAGE / "py.typed"])}
    files["mica/libmica.so.1"] = (build / "lib/libmica.so.1").read_bytes()
    files["mica/declarations.h"] = declarations(build.resolve() / "include").encode()
    files[f"{info}/METADATA"] = metadata().encode()
    files[f"{info}/WHEEL"] = f"Wheel-Version: 1.0\nGenerator: mica\nRoot-Is-Purelib: false\nTag: {TAG}\n".encode()
    files[f"{info}/RECORD"] = f"{record(files)}{info}/RECORD,,\n".encode()
    folder.mkdir(parents=True, exist_ok=True)
    with zipfile.ZipFile(wheel, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return wheel


def build_wheel(wheel_directory: str, config_settings: object = None, metadata_directory: object = None) -> str:
    with tempfile.TemporaryDirectory() as build:
        subprocess.check_call(["cmake", "-S", ROOT, "--preset", "release", "-B", build])
        subprocess.check_call(["cmake", "--build", build, "--target", "mica"])
        return write_wheel(Path(build), Path(wheel_directory)).name


def build_sdist(sdist_directory: str, config_settings: object = None) -> str:
    archive = os.path.abspath(f"{sdist_directory}/{STEM}.tar.gz")
    subprocess.check_call(["git", "archive", f"--prefix={STEM}/", f"--add-virtual-file={STEM}/PKG-INFO:{metadata()}",
                           "-o", archive, "HEAD"], cwd=ROOT)
    return os.path.basename(archive)


if __name__ == "__main__":
    print(write_wheel(*map(Path, sys.argv[1:])))
