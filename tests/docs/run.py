#!/usr/bin/env python3
"""Runs the examples on a page of the manual, and checks its excerpts and links. CONTRIBUTING.md has the notation."""
import argparse
import os
import re
import subprocess
import sys
import tempfile
import textwrap
from pathlib import Path
from typing import Iterator

ROOT = Path(__file__).resolve().parents[2]
FENCE = re.compile(r"^(?P<ticks>```+)(?P<info>.*)\n(?P<body>(?s:.*?))^(?P=ticks)$", re.M)
COMMAND = re.compile(r"^\$ (?P<command>(?:.*\\\n)*.*)\n(?P<output>(?:(?!\$ ).*\n)*)", re.M)
LINK = re.compile(r"\]\((?!\w+:)(?P<target>(?P<file>[^)#\s]*)(?:#(?P<anchor>[^)\s]+))?)\)")
HEADING = re.compile(r"^#+ (.*)", re.M)
END = "\x1e"
LOWEST_SHELL_FAILURE = 126  # From here on a status means that the command was not found, or crashed.


class Shell:
    """One shell for a whole page, so that `cd` and variables last."""

    def __init__(self, build: Path, folder: Path) -> None:
        environment = os.environ | {"PATH": f"{build}/bin:{os.environ['PATH']}", "LC_ALL": "C.UTF-8",
                                    "PKG_CONFIG_PATH": f"{build}/lib/pkgconfig"}
        self.process = subprocess.Popen(["bash"], cwd=folder, env=environment, stdin=subprocess.PIPE,
                                        stdout=subprocess.PIPE, text=True, errors="replace")

    def run(self, command: str) -> tuple[str, int]:
        print(f"{{ {command}\n}} </dev/null 2>&1; printf '{END}%d\\n' $?", file=self.process.stdin, flush=True)
        output = ""
        for line in self.process.stdout:
            text, ended, status = line.partition(END)
            output += text + "\n" * bool(ended and text)
            if ended:
                return output, int(status)
        return output, LOWEST_SHELL_FAILURE


def normal(text: str) -> str:
    return "".join(line.rstrip() + "\n" for line in text.rstrip().splitlines())


def matches(shown: str, output: str) -> bool:
    pattern = "".join(r"(?:.*\n)*?" if line.strip() == "..." else re.escape(line)
                      for line in normal(shown).splitlines(keepends=True))
    return re.fullmatch(pattern, normal(output)) is not None


def is_excerpt(excerpt: str, text: str) -> bool:
    """Whether the lines occur in the text, as they are or further indented."""
    return any(textwrap.indent(excerpt, " " * depth) in text for depth in range(0, 10, 2))


def anchors(page: Path) -> set[str]:
    """The names that GitHub gives to the page's headings."""
    headings = HEADING.findall(FENCE.sub("", page.read_text()))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def check_console(block: re.Match, shell: Shell, updates: list[tuple[int, int, str]]) -> Iterator[tuple[int, str]]:
    for step in COMMAND.finditer(block.string, *block.span("body")):
        output, status = shell.run(step["command"])
        shows_failure = step["output"].replace("...", "").strip() and status < LOWEST_SHELL_FAILURE
        if not matches(step["output"], output):
            updates.append((*step.span("output"), normal(output)))
            yield step.start(), f"`{step['command']}` prints something else:\n{output}"
        elif status and not shows_failure:
            yield step.start(), f"`{step['command']}` ends with status {status}:\n{output}"


def check_page(page: Path, build: Path, folder: Path, updates: list[tuple[int, int, str]]) -> Iterator[tuple[int, str]]:
    """Yields each fault with its offset in the page."""
    text = page.read_text()
    (folder / "examples").symlink_to(ROOT / "examples")
    shell = Shell(build, folder)
    with shell.process:
        for block in FENCE.finditer(text):
            settings = dict(re.findall(r"(\w+)=(\S+)", block["info"]))
            if "title" in settings:
                (folder / settings["title"]).parent.mkdir(parents=True, exist_ok=True)
                (folder / settings["title"]).write_text(block["body"])
            if "from" in settings and not is_excerpt(block["body"], (ROOT / settings["from"]).read_text()):
                yield block.start(), f"this is not in {settings['from']}"
            if block["info"] == "console":
                yield from check_console(block, shell, updates)
    prose = re.sub(r"(?s)(`+).*?\1", lambda code: " " * len(code[0]), text)
    for link in LINK.finditer(prose):
        file = page.parent / link["file"] if link["file"] else page
        if not file.exists() or (link["anchor"] and link["anchor"] not in anchors(file)):
            yield link.start(), f"the link to {link['target']} leads nowhere"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="the build folder")
    parser.add_argument("page", type=Path)
    parser.add_argument("--update", action="store_true", help="rewrite the outputs that differ, for you to review")
    arguments = parser.parse_args()
    text, updates = arguments.page.read_text(), []
    with tempfile.TemporaryDirectory() as folder:
        faults = list(check_page(arguments.page, arguments.build.resolve(), Path(folder), updates))
    for offset, fault in faults:
        print(f"{arguments.page}:{text.count(chr(10), 0, offset) + 1}: {fault}")
    if arguments.update:
        for start, end, output in reversed(updates):
            text = text[:start] + output + text[end:]
        arguments.page.write_text(text)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
