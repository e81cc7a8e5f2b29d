#!/usr/bin/env python3
"""Tests the manual: its links, its code, and the commands of its start pages.

links      Every relative link leads to a file, and to a heading of it if it names one. The index lists every page.
code       Every block of C++, C, C#, Python or JavaScript is part of a file that the build or a test uses.
commands   The sh blocks of each start page run in order in one shell, which starts in a stand-in for the checkout and
           has an empty home folder.

Words after a block's language say more, and are not shown to readers:

unchecked  The block is neither run nor looked for among the sources.
file=PATH  The block is written there, from the shell's folder at that point.
output     The sh block before it must print these lines, in which ... stands for any text.
"""

import argparse
import os
import re
import shlex
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Iterator

ROOT = Path(__file__).resolve().parent.parent
DOCS = ROOT / "docs"
PAGES = [ROOT / "README.md", *sorted(DOCS.glob("*.md"))]
START_PAGES = [DOCS / "start-artist.md", DOCS / "start-programmer.md", DOCS / "ci.md"]
EXAMPLE_FOLDERS = [DOCS / "examples", ROOT / "plugins" / "example", ROOT / "bake" / "testing" / "game" / "js"]
SUFFIXES = {"cpp": "cpp", "c": "c", "csharp": "cs", "python": "py", "js": "js"}
FENCE = re.compile(r"^```(.*)\n((?s:.*?))^```$", re.MULTILINE)


@dataclass(frozen=True)
class Block:
    place: str
    language: str
    words: list[str]
    text: str


def read(path: Path) -> str:
    return path.read_text(encoding="utf-8")


def blocks_of(page: Path) -> Iterator[Block]:
    text = read(page)
    for match in FENCE.finditer(text):
        language, *words = match[1].split() or [""]
        line = text.count("\n", 0, match.start()) + 1
        if "unchecked" not in words:
            yield Block(f"{page.relative_to(ROOT)}:{line}", language, words, match[2])


def anchors_of(page: Path) -> set[str]:
    """As GitHub makes them, with a number after a heading that is repeated."""
    anchors: set[str] = set()
    seen: list[str] = []
    for heading in re.findall(r"^#+ (.*)", FENCE.sub("", read(page)), re.MULTILINE):
        name = re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")
        anchors.add(f"{name}-{seen.count(name)}" if name in seen else name)
        seen.append(name)
    return anchors


def links_of(page: Path) -> list[str]:
    prose = re.sub(r"`[^`\n]*`", "", FENCE.sub("", read(page)))
    return [link for link in re.findall(r"\]\(([^)\s]+)\)", prose) if not re.match(r"[a-z]+:", link)]


def link_faults() -> Iterator[str]:
    for page in [*PAGES, ROOT / "CHANGELOG.md", ROOT / "LICENSE.md"]:
        for link in links_of(page):
            name, _, anchor = link.partition("#")
            target = page.parent / name if name else page
            if not target.exists():
                yield f"{page.relative_to(ROOT)}: {link}: no such file"
            elif anchor and target.suffix == ".md" and anchor not in anchors_of(target):
                yield f"{page.relative_to(ROOT)}: {link}: no such heading"
    listed = {"README.md", *links_of(DOCS / "README.md")}
    yield from (f"docs/README.md does not list {page.name}" for page in PAGES if page.name not in listed)


def unindented(text: str) -> str:
    return "".join(f"\n{line.strip()}" for line in text.splitlines()) + "\n"


def code_faults() -> Iterator[str]:
    for page in PAGES:
        for block in (block for block in blocks_of(page) if block.language in SUFFIXES):
            sources = (source for folder in EXAMPLE_FOLDERS for source in folder.glob(f"*.{SUFFIXES[block.language]}"))
            if not any(unindented(block.text) in unindented(read(source)) for source in sources):
                folders = ", ".join(str(folder.relative_to(ROOT)) for folder in EXAMPLE_FOLDERS)
                yield f"{block.place}: this code is in no file of {folders}"


def script_of(blocks: list[Block], logs: Path) -> str:
    """A shell script that follows a page, and leaves what block i prints in the file logs/i."""
    lines = ["set -euo pipefail"]
    for number, block in enumerate(blocks):
        if paths := [word.removeprefix("file=") for word in block.words if word.startswith("file=")]:
            lines.append(f"printf %s {shlex.quote(block.text)} >{shlex.quote(paths[0])}")
        elif block.language == "sh":
            lines.append(f"{{\n{block.text}}} >{shlex.quote(str(logs / str(number)))} 2>&1")
    return "\n".join(lines)


def page_faults(page: Path, build: Path) -> Iterator[str]:
    blocks = list(blocks_of(page))
    with tempfile.TemporaryDirectory() as folder:
        home, checkout, logs = (Path(folder, name) for name in ("home", "checkout", "logs"))
        for each in (home, checkout, logs):
            each.mkdir()
        for name, target in (("build", build), ("docs", DOCS), ("testdata", ROOT / "testdata")):
            (checkout / name).symlink_to(target)
        command = ["bash", "-c", script_of(blocks, logs)]
        environment = {**os.environ, "HOME": str(home), "PATH": f"{build / 'bin'}{os.pathsep}{os.environ['PATH']}"}
        status = subprocess.run(command, cwd=checkout, env=environment, stdin=subprocess.DEVNULL).returncode
        printed = {int(log.name): read(log) for log in logs.iterdir()}
    if status != 0 or not printed:
        last = max(printed, default=0)
        yield f"{blocks[last].place}: the page fails here, with status {status}:\n{printed.get(last, '')}"
        return
    for number, block in enumerate(blocks):
        for line in block.text.splitlines() if "output" in block.words else []:
            text = printed.get(number - 1, "")
            if not re.search("^" + re.escape(line).replace(re.escape("..."), ".*") + "$", text, re.MULTILINE):
                yield f"{block.place}: the commands do not print {line!r}, but:\n{text}"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--only", choices=["links", "code", "commands"], help="run one of the checks [all]")
    parser.add_argument("--build", type=Path, default=ROOT / "build", help="a folder where all is built [build]")
    options = parser.parse_args()
    checks = {
        "links": link_faults(),
        "code": code_faults(),
        "commands": (fault for page in START_PAGES for fault in page_faults(page, options.build.resolve())),
    }
    faults = [fault for name, check in checks.items() if options.only in (None, name) for fault in check]
    for fault in faults:
        print(fault, file=sys.stderr)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
