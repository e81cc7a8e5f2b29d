#!/usr/bin/env python3
"""Runs clang-tidy on every source file of build/, or on the groups that hold the files given.

Nearly all of clang-tidy's time goes on the library headers, so the files that are compiled together are checked as one
text. A group that passed with the same text, headers and settings is skipped.
"""

import hashlib
import json
import os
import re
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
WORK = ROOT / "build" / "tidy"
TIDY = "clang-tidy-19"
INCLUDE = re.compile(r'^#include ["<]([^">]+)[">]', re.MULTILINE)


@dataclass
class Target:
    name: str
    flags: list[str]
    sources: list[Path] = field(default_factory=list)


def read_targets() -> list[Target]:
    targets: dict[str, Target] = {}
    for entry in json.loads((ROOT / "build" / "compile_commands.json").read_text()):
        source = Path(entry["file"])
        words = shlex.split(entry["command"])
        output = words.index("-o")
        name = re.sub(r".*CMakeFiles/(.*?)\.dir/.*", r"\1-", words[output + 1]) + source.stem
        parts = [Path(part) for part in INCLUDE.findall(source.read_text())] if "Unity" in source.parts else [source]
        for part in parts:
            if not part.is_relative_to(ROOT / "build"):
                targets.setdefault(name, Target(name, words[1:output])).sources.append(part)
    return list(targets.values())


def joined_text(target: Target) -> tuple[str, list[str]]:
    """The sources in a row, less what an earlier one has included, and the origin of each line."""
    lines: list[str] = []
    origins: list[str] = []
    included: set[str] = set()
    for source in target.sources:
        text = source.read_text()
        for number, line in enumerate(text.splitlines(), 1):
            include = INCLUDE.match(line)
            lines.append("" if include and include[1] in included else line)
            origins.append(f"{source.relative_to(ROOT)}:{number}")
        included.update(INCLUDE.findall(text))
    return "\n".join(lines) + "\n", origins


def project_headers(text: str) -> list[Path]:
    found: set[Path] = set()
    waiting = [text]
    while waiting:
        for header in (ROOT / name for name in INCLUDE.findall(waiting.pop())):
            if header not in found and header.is_file():
                found.add(header)
                waiting.append(header.read_text())
    return sorted(found)


def check(target: Target, version: str) -> bool:
    text, origins = joined_text(target)
    inputs = [version, text, *target.flags, *(p.read_text() for p in [ROOT / ".clang-tidy", *project_headers(text)])]
    stamp = WORK / hashlib.sha256("\0".join(inputs).encode()).hexdigest()
    if stamp.exists():
        return True
    joined = WORK / (target.name + target.sources[0].suffix)
    joined.write_text(text)
    # The compiler's own warnings are for the build.
    flags = [flag for flag in target.flags if not flag.startswith("-W")]
    command = [TIDY, "--quiet", f"--config-file={ROOT / '.clang-tidy'}", str(joined), "--", *flags]
    done = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, check=False)
    if done.returncode != 0:
        print(re.sub(re.escape(str(joined)) + r":(\d+)", lambda m: origins[int(m[1]) - 1], done.stdout), flush=True)
        return False
    stamp.touch()
    return True


def main() -> int:
    wanted = {Path(name).resolve() for name in sys.argv[1:]}
    targets = [target for target in read_targets() if not wanted or wanted.intersection(target.sources)]
    if not targets:
        print("scripts/tidy.py: no target of build/ holds those files", file=sys.stderr)
        return 2
    # The largest first, so that the cores finish together.
    targets.sort(key=lambda target: -sum(source.stat().st_size for source in target.sources))
    WORK.mkdir(exist_ok=True)
    version = subprocess.run([TIDY, "--version"], capture_output=True, text=True, check=True).stdout
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        return 0 if all(list(pool.map(lambda target: check(target, version), targets))) else 1


if __name__ == "__main__":
    sys.exit(main())
