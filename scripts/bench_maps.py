"""Prints Markdown tables of the speed and the reach of bake beside Recast's, on the maps of OpenArena.

The maps are fetched once from Debian, by apt-get, into build/openarena. Reach is the share of pairs of a spawn point
and an item that a route joins, with both of its ends within 1.5 m of them.
"""

import argparse
import json
import math
import os
import subprocess
import sys
import tempfile
import zipfile
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path
from statistics import geometric_mean, mean
from typing import Sequence

from bench import SCRIPTS, BenchError, Command, Usage, flags_for_peer, measure_in_turn, print_table

MAPS = SCRIPTS.parent / "build" / "openarena"
# A later package's map replaces an earlier one's, as in the game.
PACKAGES = ("openarena-081-maps", "openarena-085-data", "openarena-088-data", "openarena-oacmp1")
BODY = ("--radius=0.47", "--height=1.75", "--step=0.57", "--slope=46")
MOVES = ("--jump-height=1.42", "--run-speed=10", "--gravity=25", "--max-drop=20", "--swim")
UNITS = 32  # In a metre.
NEAR = 1.5  # Metres.

Point = tuple[float, ...]


@dataclass(frozen=True)
class Result:
    name: str
    peer: Usage
    plain: Usage
    linked: Usage
    peer_reach: float
    reach: float


def output_of(command: Command, folder: str | None = None, statuses: Sequence[int] = (0,)) -> str:
    done = subprocess.run(command, capture_output=True, text=True, errors="replace", cwd=folder, check=False)
    if done.returncode not in statuses:
        raise BenchError(f"status {done.returncode} from {command[0]}: {done.stderr.strip()}")
    return done.stdout


def fetch_maps() -> list[Path]:
    if not MAPS.exists():
        with tempfile.TemporaryDirectory(dir=MAPS.parent) as folder:
            unpacked = Path(folder, "maps")
            unpacked.mkdir()
            for package in PACKAGES:
                print(f"Fetching {package}", file=sys.stderr)
                output_of(["apt-get", "download", package], folder)
                output_of(["dpkg-deb", "-x", next(Path(folder).glob(f"{package}_*.deb")), package], folder)
                for pk3 in sorted(p for p in Path(folder, package).rglob("*.pk3") if not p.is_symlink()):
                    with zipfile.ZipFile(pk3) as archive:
                        for name in (name for name in archive.namelist() if name.endswith(".bsp")):
                            (unpacked / Path(name).name).write_bytes(archive.read(name))
            unpacked.rename(MAPS)
    return sorted(MAPS.glob("*.bsp"))


def distance_to_polygon(point: Point, corners: Sequence[Point]) -> float:
    """From above to a convex polygon, and then up or down to the range of its heights."""
    sides = list(zip(corners, [*corners[1:], corners[0]]))
    turns = [(b[0] - a[0]) * (point[1] - a[1]) - (b[1] - a[1]) * (point[0] - a[0]) for a, b in sides]
    across = math.inf
    for a, b in sides:
        along = sum((point[k] - a[k]) * (b[k] - a[k]) for k in (0, 1)) / (math.dist(a[:2], b[:2]) ** 2 or 1)
        across = min(across, math.dist(point[:2], [a[k] + (b[k] - a[k]) * min(1, max(0, along)) for k in (0, 1)]))
    heights = [corner[2] for corner in corners]
    inside = min(turns) >= 0 or max(turns) <= 0
    return math.hypot(0 if inside else across, max(min(heights) - point[2], point[2] - max(heights), 0))


def reach_of_peer(mesh: Path, spawns: Sequence[Point], items: Sequence[Point]) -> float:
    """A point counts as on every island that comes near it, which favours Recast."""
    vertices: list[Point] = []
    polygons: list[list[Point]] = []
    for kind, *words in map(str.split, mesh.read_text().splitlines()):
        if kind == "v":
            vertices.append((float(words[0]), -float(words[2]), float(words[1])))
        else:
            polygons.append([vertices[int(word)] for word in words])
    at_corner = defaultdict(list)
    for number, polygon in enumerate(polygons):
        for corner in polygon:
            at_corner[corner].append(number)
    islands: dict[int, int] = {}
    for first in range(len(polygons)):
        waiting = [first]
        while waiting:
            if (number := waiting.pop()) not in islands:
                islands[number] = first
                waiting += [other for corner in polygons[number] for other in at_corner[corner]]
    spans = [(min(c[0] for c in polygon) - NEAR, max(c[0] for c in polygon) + NEAR) for polygon in polygons]
    near = {
        point: {
            islands[number]
            for number, (west, east) in enumerate(spans)
            if west <= point[0] <= east and distance_to_polygon(point, polygons[number]) <= NEAR
        }
        for point in (*spawns, *items)
    }
    return mean(bool(near[spawn] & near[item]) for spawn in spawns for item in items)


def reach_of_graph(graph: Path, spawns: Sequence[Point], items: Sequence[Point]) -> float:
    pairs = [[[UNITS * x for x in point] for point in (spawn, item)] for spawn in spawns for item in items]
    queries = graph.with_suffix(".txt")
    queries.write_text("".join(" ".join(",".join(map(str, point)) for point in pair) + "\n" for pair in pairs))
    lines = output_of(
        [os.environ["BAKE"], "path", graph, "--queries", queries, "--search=quick", "--json"], None, (0, 1)
    )
    return mean(
        answer["found"] and all(math.dist(answer["points"][k], pair[k]) <= NEAR * UNITS for k in (0, -1))
        for pair, answer in zip(pairs, map(json.loads, lines.splitlines()), strict=True)
    )


def measure_map(level: Path, work: Path) -> Result | None:
    """Nothing for a map with no spawn point or no item."""
    solids, mesh, graph = work / "solids.obj", work / "peer.obj", work / "graph.xml"
    points = defaultdict(list)
    for kind, *words in map(str.split, output_of([os.environ["LEVEL_FOR_PEER"], level, solids]).splitlines()):
        points[kind].append(tuple(map(float, words)))
    if not points["spawn"] or not points["item"]:
        return None
    print(f"Timing {level.stem}", file=sys.stderr)
    bake: Command = [os.environ["BAKE"], level, "--quiet", *BODY, *MOVES]
    peer, plain, linked = measure_in_turn(
        [
            [os.environ["RECAST_BAKE"], solids, *flags_for_peer(BODY), "-o", mesh],
            [*bake, "--no-links", "-o", work / "plain.xml"],
            [*bake, "-o", graph],
        ]
    )
    ends = points["spawn"], points["item"]
    return Result(level.stem, peer, plain, linked, reach_of_peer(mesh, *ends), reach_of_graph(graph, *ends))


def print_results(results: Sequence[Result]) -> None:
    print_table(
        ["Map", "Recast, s", "`bake --no-links`, s", "`bake`, s", "Recast's reach", "Reach"],
        [
            [r.name, *(f"{u.wall:.3f}" for u in (r.peer, r.plain, r.linked)), f"{r.peer_reach:.1%}", f"{r.reach:.1%}"]
            for r in results
        ],
    )
    rows = [["Recast", "1", "1", "1", f"{mean(r.peer_reach for r in results):.1%}"]]
    for program, usages, reach in (
        ("`bake --no-links`", [r.plain for r in results], ""),
        ("`bake`", [r.linked for r in results], f"{mean(r.reach for r in results):.1%}"),
    ):
        walls = [r.peer.wall / usage.wall for r, usage in zip(results, usages)]
        cpus = [r.peer.cpu / usage.cpu for r, usage in zip(results, usages)]
        rows.append([program, *(f"{x:.2f}" for x in (geometric_mean(walls), geometric_mean(cpus), min(walls))), reach])
    print_table([f"On {len(results)} maps", "Speed, wall time", "Speed, CPU time", "Worst speed", "Mean reach"], rows)


def main() -> int:
    parser = argparse.ArgumentParser(prog="scripts/bench --openarena", description=__doc__)
    parser.add_argument("names", metavar="MAP", nargs="*", help="only these, such as oa_dm1")
    names = parser.parse_args().names
    try:
        with tempfile.TemporaryDirectory() as work:
            levels = [level for level in fetch_maps() if not names or level.stem in names]
            results = [result for level in levels if (result := measure_map(level, Path(work)))]
        if not results:
            raise BenchError("no such map")
    except (BenchError, OSError) as error:
        print(f"scripts/bench: {error}", file=sys.stderr)
        return 2
    print_results(results)
    return 0


if __name__ == "__main__":
    sys.exit(main())
