#!/usr/bin/env python3
"""Prints an OBJ level, Y up and in metres: a square town of streets, houses with interiors, yards and props.

It has 1.25 triangles a square metre, so 5 million at a width of 2,000 m. The point 1,0,1 is on a street.
"""

import argparse
import math
import random
import sys
from dataclasses import dataclass
from typing import Sequence

Point = tuple[float, float, float]
Span = tuple[float, float]
# The radius and height of each ring of a round prop, from the bottom up. A last radius of 0 is a tip.
Profile = Sequence[tuple[float, float]]

# Triangles a square metre at which a block gets no more props. Tall houses alone pass it, which makes the mean 1.25.
DENSITY = 1.205
BLOCK = 40.0  # From the middle of one street to that of the next.
HALF_STREET = 4.0
PAVEMENT = 2.0
KERB = 0.15
STOREY = 3.0
WALL = 0.25
SLAB = 0.2
STEPS = 12
TREAD = 0.3
STAIR_WIDTH = 1.4
LANDING = 1.4
DOORWAY = 1.3

# The number of sides and the profile.
ROUND_PROPS: dict[str, tuple[int, Profile]] = {
    "barrel": (10, [(0.28, 0), (0.36, 0.45), (0.28, 0.9)]),
    "lamp": (6, [(0.12, 0), (0.05, 3.6), (0.25, 3.8), (0, 4.2)]),
    "tree": (8, [(0.25, 0), (0.18, 2.4), (1.6, 3.2), (0, 6)]),
    "column": (12, [(0.35, 0), (0.3, 2.8)]),
    "table": (8, [(0.12, 0), (0.08, 0.68), (0.5, 0.76)]),
    "stool": (8, [(0.22, 0), (0.18, 0.48)]),
}


@dataclass(frozen=True)
class Pose:
    """A local frame: its origin, and its turn about the vertical in radians."""

    x: float
    y: float
    z: float
    turn: float = 0.0

    def place(self, points: Sequence[Point]) -> list[Point]:
        cos, sin = math.cos(self.turn), math.sin(self.turn)
        return [(self.x + x * cos - z * sin, self.y + y, self.z + x * sin + z * cos) for x, y, z in points]

    def moved(self, x: float, y: float, z: float, turn: float = 0.0) -> "Pose":
        return Pose(*self.place([(x, y, z)])[0], self.turn + turn)


class Mesh:
    """The OBJ text of one block, made of closed solids that face outwards."""

    def __init__(self, suffix: str, first_vertex: int) -> None:
        self.suffix = suffix
        self.next_vertex = first_vertex
        self.lines: list[str] = []
        self.objects = 0
        self.triangles = 0

    def begin(self, kind: str) -> None:
        self.lines.append(f"o {kind}_{self.suffix}_{self.objects}\n")
        self.objects += 1

    def loft(self, pose: Pose, rings: Sequence[Sequence[Point]]) -> None:
        """Joins rings that run anticlockwise as seen from beyond the last one, which may be a single point.

        The ends are fans, so each corner of an end must be in sight of its first.
        """
        sides, first = len(rings[0]), self.next_vertex
        faces = [(first, first + i + 1, first + i) for i in range(1, sides - 1)]
        for ring in rings[1:]:
            above = first + sides
            for i in range(sides):
                j = (i + 1) % sides
                if len(ring) == 1:
                    faces.append((first + i, first + j, above))
                else:
                    faces += [(first + i, first + j, above + j), (first + i, above + j, above + i)]
            first = above
        faces += [(first, first + i, first + i + 1) for i in range(1, len(rings[-1]) - 1)]
        points = pose.place([point for ring in rings for point in ring])
        self.lines += ["v %.3f %.3f %.3f\n" % point for point in points]
        self.lines += ["f %d %d %d\n" % face for face in faces]
        self.next_vertex += len(points)
        self.triangles += len(faces)

    def prism(self, pose: Pose, outline: Sequence[tuple[float, float]], z: Span) -> None:
        """The outline is in X and Y, anticlockwise."""
        self.loft(pose, [[(x, y, end) for x, y in outline] for end in z])

    def box(self, pose: Pose, x: Span, y: Span, z: Span) -> None:
        self.prism(pose, [(x[0], y[0]), (x[1], y[0]), (x[1], y[1]), (x[0], y[1])], z)

    def round_prop(self, pose: Pose, kind: str) -> None:
        sides, profile = ROUND_PROPS[kind]
        circle = [(math.sin(math.tau * i / sides), math.cos(math.tau * i / sides)) for i in range(sides)]
        self.begin(kind)
        self.loft(pose, [[(r * x, y, r * z) for x, z in circle] if r else [(0, y, 0)] for r, y in profile])

    def crate(self, pose: Pose, side: float) -> None:
        self.begin("crate")
        self.box(pose, (-side / 2, side / 2), (0, side), (-side / 2, side / 2))


def add_wall(mesh: Mesh, pose: Pose, length: float, opening: str, chance: random.Random) -> None:
    """A wall of one storey along the pose's X, with a "doorway", a "window" or "none"."""
    top, across = STOREY - SLAB, (0, WALL)
    if opening == "none":
        mesh.box(pose, (0, length), (0, top), across)
        return
    left = chance.uniform(1, length - 1 - DOORWAY)
    gap = (left, left + DOORWAY)
    mesh.box(pose, (0, gap[0]), (0, top), across)
    mesh.box(pose, (gap[1], length), (0, top), across)
    mesh.box(pose, gap, (2.2, top), across)
    if opening == "window":
        mesh.box(pose, gap, (0, 0.95), across)


def add_stairs(mesh: Mesh, floor: Pose, width: float, depth: float) -> None:
    """A flight along the back wall, and the floor above with a well for it."""
    foot = WALL + LANDING
    head, side = foot + STEPS * TREAD, depth - WALL - STAIR_WIDTH
    outline = [(head, 0.0)]
    for step in range(STEPS, 0, -1):
        height = STOREY * step / STEPS
        outline += [(foot + step * TREAD, height), (foot + (step - 1) * TREAD, height)]
    mesh.prism(floor, [*outline, (foot, 0)], (side, depth - WALL))
    slab = (STOREY - SLAB, STOREY)
    mesh.box(floor, (0, width), slab, (0, side))
    mesh.box(floor, (0, foot), slab, (side, depth))
    mesh.box(floor, (head, width), slab, (side, depth))
    mesh.box(floor, (foot, head), slab, (depth - WALL, depth))


def add_house(mesh: Mesh, middle: Pose, lot: float, chance: random.Random) -> None:
    turned = chance.random() < 0.3
    # A turned house must fit its lot by its diagonal.
    width, depth = (chance.uniform(8, max(8, lot * 0.68 if turned else lot - 1.5)) for _ in range(2))
    middle = middle.moved(0, 0, 0, chance.uniform(0, math.tau) if turned else chance.randrange(4) * math.pi / 2)
    storeys = chance.choice([1, 1, 2, 2, 3])
    # Each floor is turned about, so that no flight stands over the well of the one below.
    floors = [middle.moved(0, i * STOREY, 0, i * math.pi).moved(-width / 2, 0, -depth / 2) for i in range(storeys)]
    mesh.begin("house")
    for storey, floor in enumerate(floors):
        inner = depth - 2 * WALL
        walls = [
            (floor, width, "window" if storey else "doorway"),
            (floor.moved(0, 0, depth - WALL), width, "none"),
            (floor.moved(WALL, 0, WALL, math.pi / 2), inner, "window"),
            (floor.moved(width, 0, WALL, math.pi / 2), inner, chance.choice(["none", "window"])),
            (floor.moved(WALL, 0, (depth - WALL) / 2), width - 2 * WALL, "doorway"),
        ]
        for pose, length, opening in walls:
            add_wall(mesh, pose, length, opening, chance)
        if storey + 1 < storeys:
            add_stairs(mesh, floor, width, depth)
    eaves = STOREY - SLAB
    if chance.random() < 0.5:
        mesh.box(floors[-1], (0, width), (eaves, STOREY), (0, depth))
    else:
        ridge = eaves + width / 2 * chance.uniform(0.5, 1.3)
        mesh.prism(floors[-1], [(-0.3, eaves), (width + 0.3, eaves), (width / 2, ridge)], (-0.3, depth + 0.3))
    for floor in floors:
        # In a corner of the front room, where it blocks neither doorway.
        mesh.round_prop(floor.moved(chance.choice([0.8, width - 0.8]), 0, 1.8), chance.choice(["table", "stool"]))


def add_yard(mesh: Mesh, middle: Pose, lot: float, chance: random.Random) -> list[Pose]:
    """Low walls on two sides, and crates. Returns the places that are left for props."""
    middle = middle.moved(0, 0, 0, chance.randrange(4) * math.pi / 2)
    half = lot / 2 - 0.5
    for turn in (0, math.pi / 2):
        mesh.begin("low_wall")
        height = chance.uniform(0.6, 1.1)
        mesh.box(
            middle.moved(0, 0, 0, turn), (-half + 0.3, half - chance.uniform(2, 5)), (0, height), (-half, -half + 0.3)
        )
    offsets = [(i - 2) * lot / 6 for i in range(5)]
    places = [
        middle.moved(x + chance.uniform(-0.6, 0.6), 0, z + chance.uniform(-0.6, 0.6), chance.uniform(0, math.tau))
        for x in offsets
        for z in offsets
    ]
    chance.shuffle(places)
    for _ in range(2):
        mesh.crate(places.pop(), chance.uniform(0.6, 1.2))
    return places


def add_block(mesh: Mesh, corner: Pose, size: float, move_crate: bool, chance: random.Random) -> None:
    mesh.begin("street")
    mesh.box(corner, (0, size), (-1, 0), (0, size))
    mesh.begin("pavement")
    paved = (HALF_STREET, size - HALF_STREET)
    mesh.box(corner, paved, (0, KERB), paved)
    middle = corner.moved(size / 2, KERB, size / 2)
    sides = [middle.moved(0, 0, 0, i * math.pi / 2) for i in range(4)]
    chance.shuffle(sides)
    kerb = size / 2 - HALF_STREET
    lot = kerb - PAVEMENT

    mesh.crate(sides[0].moved(kerb - 1, 0, 2 if move_crate else 1), 0.9)
    for side in sides[:2]:
        mesh.round_prop(side.moved(kerb - 0.4, 0, kerb - 0.4), "lamp")
    houses = chance.choice([2, 3, 3])
    places = [side.moved(kerb - 0.5, 0, along * kerb) for side in sides for along in (-0.7, -0.4, 0.4, 0.7)]
    for index, side in enumerate(sides):
        centre = side.moved(lot / 2, 0, lot / 2)
        if index < houses:
            add_house(mesh, centre, lot, chance)
        else:
            places += add_yard(mesh, centre, lot, chance)
    chance.shuffle(places)
    # Props take up what the houses leave of the block's triangles.
    while places and mesh.triangles < DENSITY * size * size:
        mesh.round_prop(places.pop(), chance.choice(["barrel", "barrel", "tree", "tree", "column", "lamp"]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "width", type=float, help=f"in metres; blocks are stretched unless it is a multiple of {BLOCK:g}"
    )
    parser.add_argument("--move-crate", action="store_true", help="move one crate near the middle by a metre")
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    if not BLOCK <= arguments.width < math.inf:
        parser.error(f"the width must be at least {BLOCK:g}")
    # A smaller block would not hold its houses, so a fifth is the most that one shrinks.
    count = min(int(arguments.width / BLOCK + 0.5), int(arguments.width / (BLOCK * 0.8)))
    size = arguments.width / count
    next_vertex = 1
    for row in range(count):
        for column in range(count):
            mesh = Mesh(f"{column}_{row}", next_vertex)
            move_crate = arguments.move_crate and row == column == count // 2
            chance = random.Random(f"{arguments.seed} {column} {row}")
            add_block(mesh, Pose(column * size, 0, row * size), size, move_crate, chance)
            sys.stdout.write("".join(mesh.lines))
            next_vertex = mesh.next_vertex


if __name__ == "__main__":
    main()
