#!/usr/bin/env python3
"""Writes the tables of flags and config keys in docs/settings.md, from what the program says of its own options.

Flags, meanings and defaults come from each command's --help. The help names no keys or ranges, so each key is tried in
a config with a value that nothing accepts: the refusal confirms the key, and gives its range.
"""

import argparse
import difflib
import json
import re
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PAGE = ROOT / "docs" / "settings.md"
MARK = "<!-- scripts/make_reference.py writes the rest of this page. -->\n"
KEYLESS_GROUPS = ("Options", "Build pipeline")
IRREGULAR_KEYS = {"agent": "use-agents", "collision-meshes": "collision.meshes"}
FLAG_LINE = re.compile(r"^  (-\S+)(?: ([^a-z\s]+)(?= ))? +(.*)$", re.MULTILINE)


@dataclass(frozen=True)
class Flag:
    names: tuple[str, ...]
    placeholder: str
    meaning: str
    default: str

    @property
    def name(self) -> str:
        return next(name for name in self.names if name.startswith("--"))[2:]

    @property
    def usage(self) -> str:
        return ", ".join(f"`{name}`" for name in (*self.names[:-1], f"{self.names[-1]} {self.placeholder}".strip()))


def output_of(bake: str, *words: str) -> str:
    return subprocess.run([bake, *words], capture_output=True, text=True, check=True).stdout


def groups_in(help_text: str) -> dict[str, list[Flag]]:
    """The flags under each heading of a --help."""
    groups: dict[str, list[Flag]] = {}
    joined = re.sub(r"\n {4,}", "  ", help_text)  # A long flag has its description on the next line.
    for heading, lines in re.findall(r"^([A-Z][A-Za-z ]*):\n((?:  .*\n)+)", joined, re.MULTILINE):
        for names, placeholder, text in FLAG_LINE.findall(lines):
            meaning, _, default = text.removesuffix("]").rpartition(" [") if text.endswith("]") else (text, "", "")
            flag = Flag(tuple(re.sub(r"\{\w+\}", "", names).split(",")), placeholder, meaning, default)
            if flag.name != "help":
                groups.setdefault(heading, []).append(flag)
    return groups


def key_and_range(bake: str, keys: list[str]) -> tuple[str, str]:
    """The first of `keys` that the program knows, and its range if it is a number."""
    with tempfile.TemporaryDirectory() as folder:
        for key in keys:
            Path(folder, "probe.toml").write_text(f"{key} = -1e300\n")
            command = [bake, f"{folder}/none.obj", "--config", f"{folder}/probe.toml"]
            refusal = subprocess.run(command, capture_output=True, text=True, check=False).stderr
            if f": {key}: " in refusal:
                allowed = re.search(r"must be (?:from )?(.*), not -1e", refusal)
                return key, allowed[1].replace("a whole number from", "Whole numbers,") if allowed else ""
    raise SystemExit(f"make_reference.py: the config has none of the keys {keys}; add the flag to IRREGULAR_KEYS")


def row(*cells: str) -> str:
    return " | ".join(cell.replace("|", "\\|").replace("<", "\\<") for cell in cells).rstrip(" |")


def settings_table(bake: str, group: str, flags: list[Flag], plugin_keys: dict[str, str]) -> list[str]:
    lines = ["Flag | Config key | Meaning | Default | Range", "---|---|---|---|---"]
    for flag in flags:
        known = (plugin_keys if group == "Plugins" else IRREGULAR_KEYS).get(flag.name)
        guesses = [f"agent.{flag.name}"] if group == "Agent" else [flag.name, f"collision.{flag.name}"]
        key, allowed = key_and_range(bake, [known] if known else guesses)
        lines.append(row(flag.usage, f"`{key}`", flag.meaning, flag.default, allowed))
    return lines


def flag_list(flags: list[Flag]) -> list[str]:
    return [f"- {flag.usage}: {flag.meaning}{f' (default: {flag.default})' if flag.default else ''}." for flag in flags]


def reference(bake: str) -> str:
    plugin_keys = {
        setting["flag"][2:]: f"{plugin['name']}.{setting['name']}"
        for plugin in json.loads(output_of(bake, "plugins", "--json"))["plugins"]
        for setting in plugin["settings"]
    }
    bake_help = output_of(bake, "--help")
    shared = groups_in(bake_help)
    lines = ["", "## Flags of a bake"]
    for group, flags in shared.items():
        body = flag_list(flags) if group in KEYLESS_GROUPS else settings_table(bake, group, flags, plugin_keys)
        lines += ["", *([] if group == "Options" else [f"### {group}", ""]), *body]

    lines += ["", "## Flags of the other commands"]
    for command in dict.fromkeys(re.findall(r"^  bake ([a-z][-a-z]*)", bake_help, re.MULTILINE)):
        groups = groups_in(output_of(bake, command, "--help"))
        borrowed = [group for group in groups if group in shared and group != "Options"]
        own = [flag for group in groups for flag in groups[group] if flag not in shared.get(group, [])]
        lines += ["", f"### bake {command}", *([""] if own else []), *flag_list(own)]
        if borrowed:
            also = " also" if own else ""
            lines += ["", f"It{also} takes `--config`, and a bake's flags from these groups: {', '.join(borrowed)}."]
    return "\n".join(lines) + "\n"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bake", default=str(ROOT / "build" / "bin" / "bake"), help="the program [build/bin/bake]")
    parser.add_argument("--check", action="store_true", help="write nothing, and give status 1 if the page is stale")
    options = parser.parse_args()
    old = PAGE.read_text(encoding="utf-8")
    new = old.partition(MARK)[0] + MARK + reference(options.bake)
    if not options.check:
        PAGE.write_text(new, encoding="utf-8")
    elif new != old:
        sys.stderr.writelines(difflib.unified_diff(old.splitlines(True), new.splitlines(True), "page", "program", n=0))
        print("docs/settings.md is out of date; run scripts/make_reference.py", file=sys.stderr)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
