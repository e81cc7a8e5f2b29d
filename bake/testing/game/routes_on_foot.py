"""Prints seeded pairs of points on the demo level as JSON, with whether `bake path` joins them on foot.

The points come from the graph, and not from an exported mesh, so ground that a mesh lacks is noticed.
Usage: routes_on_foot.py BAKE GRAPH
"""

import json
import math
import random
import subprocess
import sys
import tempfile
from typing import Any, Sequence

LINKS = ("jump", "drop", "vault", "ladder", "rope", "swim", "fly", "teleport")
PAIRS = 300

Point = Sequence[float]


def paths_on_foot(bake: str, graph: str, pairs: Sequence[tuple[Point, Point]]) -> list[dict[str, Any]]:
    with tempfile.NamedTemporaryFile("w") as queries:
        for pair in pairs:
            print(*(",".join(map(str, end)) for end in pair), file=queries, flush=True)
        command = [bake, "path", graph, "--json", "--queries", queries.name, *(f"--avoid={link}" for link in LINKS)]
        lines = subprocess.run(command, stdout=subprocess.PIPE, text=True).stdout.splitlines()
    assert len(lines) == len(pairs), "bake path failed"
    return [json.loads(line) for line in lines]


def main(bake: str, graph: str) -> None:
    chance = random.Random(1)
    points = [(chance.uniform(-22, 22), chance.uniform(-1, 8), chance.uniform(-18, 18)) for _ in range(30000)]
    by_height: dict[int, list[Point]] = {}
    for point, path in zip(points, paths_on_foot(bake, graph, [(point, point) for point in points])):
        # One that was moved sideways lies on the very edge of the ground, where an engine may round either way.
        if path["found"] and math.dist(point[::2], path["points"][0][::2]) < 1e-4:
            by_height.setdefault(round(path["points"][0][1]), []).append(path["points"][0])
    # Each height is as likely as any other, or nearly every pair would lie in the yard and have a route.
    ends = [chance.choice(layer) for layer in chance.choices(list(by_height.values()), k=2 * (PAIRS - 1))]
    pairs: list[tuple[Point, Point]] = [((0, 0, 16), (-6.5, 0, -5.6)), *zip(ends[::2], ends[1::2])]
    found = [path["found"] for path in paths_on_foot(bake, graph, pairs)]
    assert min(found.count(True), found.count(False)) > PAIRS / 10, "too few of one answer"
    json.dump([{"ends": pair, "found": joined} for pair, joined in zip(pairs, found)], sys.stdout)


if __name__ == "__main__":
    main(*sys.argv[1:])
