"""First inputs for each fuzz target, made from the project's own tests, examples and dialects."""
import json
import re
import shlex
import subprocess
import tempfile
from collections.abc import Callable, Iterator
from itertools import product
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
C_STRING = r'(?:"(?:[^"\\]|\\.)*"\s*)+'
OP_STRINGS = "operands results attributes regions successors where relations traits format".split()
LONGEST = 3000
LONGEST_INPUT = {"semantics": 32768, "tablegen": 32768, "lsp": 16384, "log": 8192, "spirv": 8192}  # Or else 4,096.
MLIR_INCLUDE = "/usr/lib/llvm-22/include"
UNREAD = ["!fields", "!locs", "builders", "description", "methods"]  # The bulk of TableGen's records.


def files(pattern: str, *folders: str) -> Iterator[str]:
    for folder in folders:
        for path in sorted((ROOT / folder).rglob(pattern)):
            yield path.read_text(errors="replace")


def c_text(literals: str) -> str:
    return "".join(re.findall(r'"((?:[^"\\]|\\.)*)"', literals)).replace("\\n", "\n").replace('\\"', '"')


def ir_pieces() -> Iterator[tuple[str, str]]:
    """The flags of each IR test, with each part of its input, or with each function of a long part after
    the aliases that open it."""
    for test in files("*.mlir", "tests", "examples"):
        flags = "".join(re.findall(r"// flags:(.*)", test))
        for part in test.partition("// ----- output -----")[0].split("// -----"):
            part = re.sub(r"(?m)^\s*//.*\n", "", part)
            opening, *functions = re.split(r"(?m)^(?=\w+\.func )", part) if len(part) > LONGEST else [part]
            for piece in [opening + function for function in functions] or [opening]:
                if len(piece) <= LONGEST:
                    yield flags, piece


def shortest_use(name: str, pieces: list[str]) -> str:
    return min((piece for piece in pieces if name in piece), key=len, default="")


def text() -> Iterator[str]:
    return (piece for _, piece in ir_pieces())


def threads() -> Iterator[str]:
    """Tests with padding before their middle op and at their end. Blocks and late locations are rare, so get more."""
    pieces = list(text())
    for piece in [*pieces[::40], *[piece for piece in pieces if re.search(r"br \^|loc\(#", piece)][::4]]:
        starts = [op.start() for op in re.finditer(r"(?m)^ *%\w+ = ", piece)] or [0]
        middle = starts[len(starts) // 2]
        yield f"{piece[:middle]}// ops\n{piece[middle:]}\n// aliases\n"


def passes_in(flags: str) -> Iterator[str]:
    for flag in shlex.split(flags):
        name, _, value = flag.removeprefix("--").partition("=")
        if name == "pass-pipeline":
            yield value
        elif flag.startswith("--") and not re.match("allow-|split-|mlir-|verify-|load-|print-|check-", name):
            yield f"{name}{{{value}}}" if value else name


def pipeline() -> Iterator[str]:
    for flags, piece in ir_pieces():
        if passes := ",".join(passes_in(flags)):
            yield f"{passes}\n{piece}"


def patterns() -> Iterator[str]:
    pieces = list(text())
    for source in files("*.c", "dialects", "examples", "tests/unit"):
        for rule in map(c_text, re.findall(rf"MICA_RULE\(\s*({C_STRING})", source)):
            yield f"{rule}\n// ir\n{shortest_use(''.join(rule[1:].split()[:1]), pieces)}"


def c_tables() -> Iterator[tuple[str, dict[str, str], str]]:
    """The sort and the strings of each table in C, with IR that uses it under the name `f.op` or `f.data`."""
    pieces = list(text())
    for source in files("*.c", "dialects", "examples", "tests/unit"):
        for sort, name, table in re.findall(r'(?s)MICA_(OP|TYPE|ATTR)\("([\w.]+)"(.*?)\},\n', source):
            given = {key: c_text(value).replace("\n", " ") for key, value in re.findall(rf"\.(\w+) =\s*({C_STRING})", table)}
            yield sort, given, shortest_use(name, pieces).replace(name, "f.op" if sort == "OP" else "f.data")


def tables() -> Iterator[str]:
    for sort, given, use in c_tables():
        keys = [*OP_STRINGS, "", ""] if sort == "OP" else [""] * len(OP_STRINGS) + ["parameters", "format"]
        yield "\n".join([*(given.get(key, "") for key in keys), use])


def irdl() -> Iterator[str]:
    pieces = list(text())
    for piece in pieces:
        for name in re.findall(r"irdl\.dialect @(\w+)", piece)[:1]:
            yield f"{piece}\n// ir\n{shortest_use(f'{name}.', [other for other in pieces if 'irdl.' not in other])}"


def dialect() -> Iterator[str]:
    """The dialect files of the manual and the tests, and some tables in C as such files, each with IR."""
    for sort, given, use in list(c_tables())[::4]:
        members = "".join(f"  {key} {given[key]}\n" for key in [*OP_STRINGS, "parameters"] if key in given)
        yield f"mica-dialect 1\ndialect f\n{sort.lower()} f.{'op' if sort == 'OP' else 'data'}\n{members}\n// ir\n{use}"
    for page in files("*.md", "docs"):
        for file, rest in re.findall(r"(?s)(mica-dialect 1\n.*?)```(?=(.*))", page):
            yield f"{file}\n// ir\n{''.join(re.findall(r'(?s)```mlir[^%]*?(func.*?)```', rest)[:1])}"
    pieces = list(text())
    for file in files("*.dialect", "tests", "examples"):
        name = "".join(re.findall(r"(?m)^dialect (\w+)", file))
        yield f"{file}\n// ir\n{shortest_use(f'= {name}.', pieces)}"


def records_of(file: str) -> Iterator[str]:
    """Each op, type and attribute of a dialect of MLIR's, alone with the records that it refers to."""
    command = ["llvm-tblgen-22", "--dump-json", "-I", MLIR_INCLUDE, f"{MLIR_INCLUDE}/mlir/Dialect/{file}"]
    records = json.loads(subprocess.check_output(command))
    classes = records["!instanceof"]
    for root in [*classes["Op"], *classes["AttrOrTypeDef"]]:
        kept, waiting = {}, [root]
        while waiting:
            if (name := waiting.pop()) not in kept:
                kept[name] = {key: value for key, value in records[name].items() if value and key not in UNREAD}
                waiting += re.findall(r'"def": "([^"]*)"', json.dumps(kept[name]))
        members = {key: found for key, names in classes.items() if (found := [name for name in names if name in kept])}
        seed = json.dumps({"!tablegen_json_version": 1, "!instanceof": members, **kept}, indent=0)
        if len(seed) <= LONGEST_INPUT["tablegen"]:
            yield seed


def tablegen() -> Iterator[str]:
    for file in "EmitC/IR/EmitC.td", "Vector/IR/VectorOps.td":
        yield from records_of(file)


def log() -> Iterator[str]:
    """Tests as logs, with the input before a pass and the expected output after it, and its functions after another."""
    def dump(words: str, ir: str) -> str:
        return f"// -----// IR Dump {words} //----- //\n{ir.strip()}\n\n"

    tests = [test.partition("// ----- output -----\n") for test in files("*.mlir", "tests/ir") if len(test) <= LONGEST]
    for source, _, output in tests[::4]:
        functions = [re.sub(r"(?m)^  ", "", found) for found in re.findall(r"(?ms)^  func\.func.*?^  }", output)]
        yield f"{source}\n// other\n{output}"
        yield "".join([*(dump("Before A (a)", "\n".join(each.split("\n")[::2] + ["}"])) for each in functions),
                       *(dump("After A (a)", each) for each in functions), "f.mlir:1:2: error: it failed\nop\n ^\n",
                       dump("After B Failed (b) ('builtin.module' operation)", output)])


def lsp() -> Iterator[str]:
    """A message on each line: a test is opened, edited at one of its values, and asked about before and after."""
    questions = ("definition references documentHighlight hover completion prepareRename rename documentSymbol "
                 "semanticTokens/full formatting").split()
    for number, piece in enumerate(list(text())[::16]):
        before = piece[:piece.rfind("%") + 1]
        place = {"line": before.count("\n"), "character": len(before.rpartition("\n")[2])}
        params = {"textDocument": {"uri": "a"}, "position": place, "newName": "b"}
        asked = [{"id": 1, "method": f"textDocument/{question}", "params": params} for question in questions]
        change = {"range": {"start": place, "end": place}, "text": ["{", "é\n", '"', "} ^", "// a"][number % 5]}
        yield "\n".join(map(json.dumps, [
            {"id": 0, "method": "initialize"},
            {"method": "textDocument/didOpen", "params": {"textDocument": {"uri": "a", "text": piece}}}, *asked,
            {"method": "textDocument/didChange", "params": params | {"contentChanges": [change]}}, *asked,
            {"method": "textDocument/didClose", "params": params}]))


def spirv() -> Iterator[bytes]:
    shaders = [shader for page in files("*.md", "docs") for shader in re.findall(r"```glsl.*\n([^`]*)", page)]
    for source in files("*.c", "tests/unit/reflect"):
        shaders += [shader for shader in map(c_text, re.findall(C_STRING, source)) if "void main" in shader]
    with tempfile.NamedTemporaryFile() as binary:
        for shader in shaders:
            for stage in "comp", "frag", "vert":
                command = ["glslangValidator", "-V", "--stdin", "-S", stage, "-o", binary.name]
                versioned = shader if "#version" in shader else f"#version 460\n{shader}"
                if subprocess.run(command, input=versioned, text=True, capture_output=True).returncode == 0:
                    yield Path(binary.name).read_bytes()
                    break


def bytecode() -> Iterator[bytes]:
    """Each version of the unit tests' samples, and the newest of some IR tests."""
    samples = (ROOT / "tests/unit/bytecode/samples.mlir").read_text().split("// -----")
    for version, sample in [*product([0, 4, 5, 6], samples), *product([6], list(text())[::50])]:
        command = ["mlir-opt-22", "--allow-unregistered-dialect", "--emit-bytecode", f"--emit-bytecode-version={version}"]
        if written := subprocess.run(command, input=sample.encode(), capture_output=True).stdout:
            yield written


SEEDS: dict[str, Callable[[], Iterator[str] | Iterator[bytes]]] = {
    "text": text, "format": tables, "patterns": patterns, "pipeline": pipeline, "irdl": irdl, "spirv": spirv,
    "log": log, "lsp": lsp, "bytecode": bytecode, "dialect": dialect, "tablegen": tablegen, "semantics": pipeline,
    "threads": threads}
