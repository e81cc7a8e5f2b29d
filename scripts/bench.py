"""Prints Markdown tables of the time and memory of bake beside Recast's, and of what the cache saves.

With no level and no town, it takes a field 158 m wide and a town 200 m wide. Flags after -- go to bake, and --radius,
--height, --step and --slope to Recast too. The status is 1 if a cached bake differs from a plain one.
"""

import argparse
import filecmp
import json
import os
import shlex
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from typing import Sequence

SCRIPTS = Path(__file__).resolve().parent
RUNS = 3
LONG_RUN = 20.0  # Seconds. What takes longer is run only once.
PEER_TILE = 128  # Cells. On a town, Recast is no faster with half or twice as many.
PEER_FLAGS = ("--radius", "--height", "--step", "--slope")
TOWN_START = "--start=1,0,1"

Command = Sequence[str | Path]


class BenchError(Exception):
    pass


@dataclass(frozen=True)
class Usage:
    """Of a whole process: times in seconds, and the peak of resident memory in megabytes."""

    wall: float
    cpu: float
    memory: float


@dataclass(frozen=True)
class Comparison:
    level: str
    triangles: int
    peer: Usage
    plain: Usage
    linked: Usage


@dataclass(frozen=True)
class CacheResult:
    """The times are in seconds, without import and writing."""

    level: str
    cold: float
    warm: float
    same_bytes: bool


def measure(command: Command) -> Usage:
    """Linux starts a child's peak memory at its parent's, so this script must never hold a level or a graph."""
    with tempfile.TemporaryFile() as messages:
        start = time.perf_counter()
        process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=messages)
        _, status, used = os.wait4(process.pid, 0)
        wall = time.perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode != 0:
            messages.seek(0)
            text = messages.read().decode(errors="replace").rstrip()
            raise BenchError(f"status {process.returncode} from {shlex.join(map(str, command))}\n{text}")
    return Usage(wall, used.ru_utime + used.ru_stime, used.ru_maxrss * 1024 / 1e6)


def measure_in_turn(commands: Sequence[Command]) -> list[Usage]:
    """The medians for each command. Taking turns spreads the machine's slow spells over all of them."""
    samples: list[list[Usage]] = [[] for _ in commands]
    for _ in range(RUNS):
        for command, runs in zip(commands, samples):
            if not runs or runs[0].wall <= LONG_RUN:
                runs.append(measure(command))
    return [
        Usage(median(u.wall for u in runs), median(u.cpu for u in runs), median(u.memory for u in runs))
        for runs in samples
    ]


def count_triangles(level: Path) -> int:
    with level.open("rb") as lines:
        return sum(len(line.split()) - 3 for line in lines if line.startswith((b"f ", b"f\t")))


def generate(level: Path, script: str, *arguments: str) -> Path:
    with level.open("wb") as file:
        if subprocess.run([sys.executable, SCRIPTS / script, *arguments], stdout=file, check=False).returncode != 0:
            raise BenchError(f"{script} {shlex.join(arguments)} failed")
    return level


def flags_for_peer(flags: Sequence[str]) -> list[str]:
    parser = argparse.ArgumentParser(prog="scripts/bench --", add_help=False, allow_abbrev=False)
    for flag in PEER_FLAGS:
        parser.add_argument(flag)
    return [f"--{name}={value}" for name, value in vars(parser.parse_known_args(flags)[0]).items() if value]


class Bench:
    def __init__(self, work: Path, threads: int, flags: Sequence[str]) -> None:
        self.work = work
        self.threads = f"--threads={threads}"
        self.flags = flags

    def bake(self, level: Path, *flags: str, output: str = "graph.xml") -> Command:
        return [os.environ["BAKE"], level, self.threads, "--quiet", *self.flags, *flags, "-o", self.work / output]

    def compare(self, name: str, level: Path, town: bool = False) -> Comparison:
        print(f"Timing {name}", file=sys.stderr)
        triangles = count_triangles(level)
        start = [TOWN_START] if town else []
        tiles = [f"--tile={PEER_TILE}", self.threads] if town else []
        peer: Command = [
            os.environ["RECAST_BAKE"],
            level,
            *flags_for_peer(self.flags),
            *tiles,
            "-o",
            self.work / "peer",
        ]
        commands = [peer, self.bake(level, *start, "--no-links"), self.bake(level, *start)]
        return Comparison(name, triangles, *measure_in_turn(commands))

    def cached_seconds(self, source: Path, cache: str) -> float:
        # Both versions are baked under one path, as an edited level is.
        level, report = self.work / "edited.obj", self.work / "report.json"
        level.unlink(missing_ok=True)
        level.hardlink_to(source)
        measure(self.bake(level, TOWN_START, f"--cache={cache}", f"--report={report}", output="cached.xml"))
        result = json.loads(report.read_text())["levels"][0]
        return float(result["seconds"] - result["stages"]["import"] - result["stages"]["write"])

    def try_cache(self, name: str, town: Path, moved: Path) -> CacheResult:
        print(f"Timing the cache on {name}", file=sys.stderr)
        measure(self.bake(moved, TOWN_START, output="uncached.xml"))
        cold: list[float] = []
        warm: list[float] = []
        same = True
        while len(cold) < RUNS and not (cold and cold[0] > LONG_RUN):
            with tempfile.TemporaryDirectory(dir=self.work) as cache:
                cold.append(self.cached_seconds(town, cache))
                warm.append(self.cached_seconds(moved, cache))
            same &= filecmp.cmp(self.work / "cached.xml", self.work / "uncached.xml", shallow=False)
        return CacheResult(name, median(cold), median(warm), same)


def print_table(heads: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    if rows:
        lines = [f"| {' | '.join(cells)} |" for cells in (heads, *rows)]
        print("", lines[0], "|---" * len(heads) + "|", *lines[1:], sep="\n")


def print_comparisons(comparisons: Sequence[Comparison]) -> None:
    rows = []
    for c in comparisons:
        for program, usage in (("Recast", c.peer), ("`bake --no-links`", c.plain), ("`bake`", c.linked)):
            figures = [f"{usage.wall:.3f}", f"{usage.cpu:.3f}", f"{usage.memory:,.0f}"]
            rows.append([c.level, f"{c.triangles:,}", program, *figures, f"{c.peer.wall / usage.wall:.2f}"])
    print_table(["Level", "Triangles", "Program", "Wall, s", "CPU, s", "Peak, MB", "Recast's wall over this"], rows)


def print_caches(caches: Sequence[CacheResult]) -> None:
    print_table(
        ["Level", "Empty cache, s", "One crate moved, s", "Share", "Same bytes as with no cache"],
        [
            [c.level, f"{c.cold:.3f}", f"{c.warm:.3f}", f"{c.warm / c.cold:.1%}", "yes" if c.same_bytes else "NO"]
            for c in caches
        ],
    )


def print_scaling(towns: dict[float, Comparison]) -> None:
    """Each town over the smallest."""
    rows = []
    for width in sorted(towns)[1:]:
        town, base = towns[width], towns[min(towns)]
        times = [
            town.peer.wall / base.peer.wall,
            town.plain.wall / base.plain.wall,
            town.linked.wall / base.linked.wall,
        ]
        rows.append([f"{town.level} over {base.level}", *(f"{r:.2f}" for r in [(width / min(towns)) ** 2, *times])])
    print_table(["Ratio", "Area", "Recast, wall", "`bake --no-links`, wall", "`bake`, wall"], rows)


def run(bench: Bench, levels: Sequence[Path], widths: Sequence[float]) -> bool:
    comparisons = [bench.compare(level.stem, level) for level in levels]
    if not levels and not widths:
        comparisons.append(bench.compare("field 158 m", generate(bench.work / "field.obj", "make_field.py", "158")))
        widths = [200]
    towns: dict[float, Comparison] = {}
    caches = []
    for width in sorted(set(widths)):
        name = f"town {width:g} m"
        town = generate(bench.work / "town.obj", "make_town.py", str(width))
        moved = generate(bench.work / "moved.obj", "make_town.py", str(width), "--move-crate")
        towns[width] = bench.compare(name, town, town=True)
        caches.append(bench.try_cache(name, town, moved))
    print_comparisons([*comparisons, *towns.values()])
    print_caches(caches)
    print_scaling(towns)
    return all(cache.same_bytes for cache in caches)


def main() -> int:
    parser = argparse.ArgumentParser(prog="scripts/bench", description=__doc__)
    parser.add_argument("levels", metavar="LEVEL.obj", type=Path, nargs="*", help="Y up")
    parser.add_argument("--town", metavar="WIDTH", type=float, action="append", default=[], help="may be repeated")
    parser.add_argument("--threads", metavar="N", type=int, default=len(os.sched_getaffinity(0)))
    split = sys.argv.index("--") if "--" in sys.argv else len(sys.argv)
    arguments = parser.parse_intermixed_args(sys.argv[1:split])
    if arguments.threads < 1:
        parser.error("--threads must be at least 1")
    if not {"BAKE", "RECAST_BAKE"} <= os.environ.keys():
        parser.error("BAKE and RECAST_BAKE must name the programs; scripts/bench sets them")
    print(f"Threads: {arguments.threads}. Recast builds towns in tiles on as many, and other levels whole on one.")
    print(f"Medians of {RUNS} runs, or one run if over {LONG_RUN:g} s. The cache's times omit import and writing.")
    print(f"No peak reads under about {measure(['true']).memory:.0f} MB, which a child inherits from this script.")
    try:
        with tempfile.TemporaryDirectory() as work:
            bench = Bench(Path(work), arguments.threads, sys.argv[split + 1 :])
            return 0 if run(bench, arguments.levels, arguments.town) else 1
    except (BenchError, OSError) as error:
        print(f"scripts/bench: {error}", file=sys.stderr)
        return 2


if __name__ == "__main__":
    sys.exit(main())
