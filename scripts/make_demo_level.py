#!/usr/bin/env python3
"""Write the demo level, a moated keep 44 m by 36 m, as binary glTF.

Lengths are in metres and angles in degrees. X is east, Y is up and Z is south; the yard is at Y = 0.
The level suits a capsule of radius 0.4 and height 1.8 that steps 0.4, climbs 45 degrees, jumps 1 high
at 5 m/s, drops 3 and vaults 1.2. Names that start with door, ladder, rope or water do not block movement.
"""

import argparse
import math
from collections.abc import Iterator, Sequence
from pathlib import Path

from glb_writer import Empty, Material, Mesh, Triangle, Vec3, encode_glb

Span = tuple[float, float]  # Low and high bound on one axis.
Point = tuple[float, float]  # X and Z.
Solid = tuple[list[Vec3], list[Triangle]]

DEFAULT_OUTPUT = Path(__file__).resolve().parent.parent / "testdata" / "keep.glb"

GRASS = Material("grass", (0.20, 0.36, 0.11, 1.0))
MUD = Material("mud", (0.24, 0.19, 0.11, 1.0))
GRAVEL = Material("gravel", (0.56, 0.47, 0.31, 1.0))
STONE = Material("stone", (0.45, 0.44, 0.42, 1.0))
SLATE = Material("slate", (0.22, 0.23, 0.26, 1.0))
SANDSTONE = Material("sandstone", (0.72, 0.62, 0.47, 1.0))
WOOD = Material("wood", (0.40, 0.21, 0.08, 1.0))
OAK = Material("oak", (0.24, 0.06, 0.03, 1.0))
IRON = Material("iron", (0.05, 0.05, 0.06, 1.0))
HEMP = Material("hemp", (0.75, 0.55, 0.20, 1.0))
WATER = Material("water", (0.06, 0.30, 0.55, 0.75))

BASE = -1.4  # Underside of the terrain.
BED = -0.8
UPPER = 3.4  # Wall walk and upper storey: too high to drop from.
CEILING = 3.1
TOWER_TOP = 7.0  # Too high to drop from onto the stretch beyond the gap.
DOORWAY_HEIGHT = 2.2
PARAPET_HEIGHT = 1.0
PARAPET_THICKNESS = 0.4
RISER = 0.2
TREAD = 0.3
TREADS = round(UPPER / RISER) - 1  # The last riser is the edge of the floor above.

TURRET = (-8.0, 5.6)
TURRET_SECTOR = 15.0  # Angle of one tread: 0.39 deep midway between newel and shell.


def loft(bottom: Sequence[Vec3], top: Sequence[Vec3]) -> Solid:
    """Join two convex polygons into a closed solid. Both run counter-clockwise as seen from beyond `top`."""
    count = len(bottom)
    triangles: list[Triangle] = []
    for i in range(1, count - 1):
        triangles += [(0, i + 1, i), (count, count + i, count + i + 1)]
    for i in range(count):
        j = (i + 1) % count
        triangles += [(i, j, count + j), (i, count + j, count + i)]
    return [*bottom, *top], triangles


def prism(outline: Sequence[Point], y: Span) -> Solid:
    """Extrude a convex outline that runs counter-clockwise as seen from above."""
    return loft([(x, y[0], z) for x, z in outline], [(x, y[1], z) for x, z in outline])


def rectangle(x: Span, z: Span) -> list[Point]:
    """Return the corners, counter-clockwise from the north-west."""
    return [(x[0], z[0]), (x[0], z[1]), (x[1], z[1]), (x[1], z[0])]


def box(x: Span, y: Span, z: Span) -> Solid:
    return prism(rectangle(x, z), y)


def polar(centre: Point, radius: float, angle: float) -> Point:
    """Return the point at `angle` counter-clockwise from east, as seen from above."""
    return centre[0] + radius * math.cos(math.radians(angle)), centre[1] - radius * math.sin(math.radians(angle))


def column(centre: Point, radius: float, y: Span, sides: int, turn: float = 0.0) -> Solid:
    return prism([polar(centre, radius, turn + 360 * i / sides) for i in range(sides)], y)


def sector(centre: Point, radii: Span, angles: Span, y: Span) -> Solid:
    """Return one straight-sided piece of a ring."""
    corners = [(radii[0], angles[0]), (radii[1], angles[0]), (radii[1], angles[1]), (radii[0], angles[1])]
    return prism([polar(centre, radius, angle) for radius, angle in corners], y)


def parapet(x: Span, z: Span, floor: float) -> list[Solid]:
    """Return a breast-high wall with a merlon about every 2.4 m along its longer side."""
    top = floor + PARAPET_HEIGHT
    along_x = x[1] - x[0] > z[1] - z[0]
    low, high = x if along_x else z
    count = max(1, round((high - low) / 2.4))
    pitch = (high - low) / count
    solids = [box(x, (floor, top), z)]
    for i in range(count):
        span = (low + (i + 0.25) * pitch, low + (i + 0.75) * pitch)
        solids.append(box(span if along_x else x, (top, top + 0.6), z if along_x else span))
    return solids


def pierced_wall(x: Span, z: Span, top: float, opening: Span, height: float = DOORWAY_HEIGHT) -> list[Solid]:
    """Return a wall standing on the yard, with a doorway across `opening` on its longer side."""
    along_x = x[1] - x[0] > z[1] - z[0]
    low, high = x if along_x else z
    parts = [((low, opening[0]), 0.0), (opening, height), ((opening[1], high), 0.0)]
    return [box(span if along_x else x, (bottom, top), z if along_x else span) for span, bottom in parts]


def mesh(name: str, material: Material, *solids: Solid) -> Mesh:
    positions: list[Vec3] = []
    triangles: list[Triangle] = []
    for points, faces in solids:
        first = len(positions)
        positions += points
        triangles += [(first + a, first + b, first + c) for a, b, c in faces]
    return Mesh(name, material, positions, triangles)


def terrain() -> Iterator[Mesh]:
    """The outer ground, the 3 m moat with its bank, the island and the bridge."""
    ground = (BASE, 0.0)
    bank_x, bank_z = (7.0, 13.0), (14.0, 16.4)  # 18 degrees.
    yield mesh(
        "ground_outer",
        GRASS,
        box((-22, 22), ground, (-18, -16)),
        box((-22, -20), ground, (-16, 14)),
        box((20, 22), ground, (-16, 14)),
        box((-22, bank_x[0]), ground, (14, 18)),
        box(bank_x, ground, (bank_z[1], 18)),
        box((bank_x[1], 22), ground, (14, 18)),
    )
    bank = rectangle(bank_x, bank_z)
    slope = [(x, BED if z == bank_z[0] else 0.0, z) for x, z in bank]
    yield mesh("moat_bank", MUD, loft([(x, BASE, z) for x, z in bank], slope))
    yield mesh("moat_bed", MUD, box((-20, 20), (BASE, BED), (-16, 14)))
    # One convex volume is simpler to test points against than a ring; the ground hides the excess.
    yield mesh("water_moat", WATER, box((-20.1, 20.1), (BED - 0.1, -0.1), (-16.1, bank_z[1])))
    yield mesh("ground_yard", GRAVEL, box((-17, 17), (BED, 0), (-13, 11)))
    rails = [box(x, (0, 0.9), (11, 14)) for x in ((-1.7, -1.5), (1.5, 1.7))]
    yield mesh("bridge", WOOD, box((-1.7, 1.7), (-0.2, 0), (11, 14)), *rails)


def curtain_wall() -> Iterator[Mesh]:
    """The wall with its 2.4 m walk, the gate, the gap, the ramp and the rope."""
    wall = (0.0, UPPER)
    gate, gate_height = (-1.5, 1.5), 2.8
    gap = (-1.5, 1.0)
    yield mesh("curtain_south", STONE, *pierced_wall((-17, 17), (8.2, 11), UPPER, gate, gate_height))
    yield mesh("door_gate", OAK, box(gate, (0, gate_height), (10.4, 10.5)))
    yield mesh("curtain_west", STONE, box((-17, -14.2), wall, (-10.2, 8.2)))
    yield mesh("curtain_north", STONE, box((-17, 11.5), wall, (-13, -10.2)))
    yield mesh("curtain_east", STONE, box((14.2, 17), wall, (gap[1], 8.2)))
    yield mesh("curtain_beyond_gap", STONE, box((14.2, 17), wall, (-7.5, gap[0])))
    # Shuts the gap off from the moat; its top is out of vaulting reach of both the yard and the walk.
    yield mesh("curtain_stump", STONE, box((16.6, 17), (0, 1.8), gap))
    yield mesh(
        "curtain_parapet",
        SLATE,
        *parapet((-17, 17), (10.6, 11), UPPER),
        *parapet((-17, -16.6), (-12.6, 10.6), UPPER),
        *parapet((-17, 11.5), (-13, -12.6), UPPER),
        *parapet((16.6, 17), (-7.5, gap[0]), UPPER),
        *parapet((16.6, 17), (gap[1], 10.6), UPPER),
    )

    head, north, south = 12.0, 6.0, 8.2
    profile = [(head - UPPER / math.tan(math.radians(20)), 0.0), (head, 0.0), (head, UPPER)]
    wedge = loft([(x, y, north) for x, y in profile], [(x, y, south) for x, y in profile])
    yield mesh("ramp", SANDSTONE, wedge, box((head, 14.2), wall, (north, south)))

    yield mesh("rope_wall", HEMP, box((6.96, 7.04), wall, (-9.74, -9.66)))
    yield mesh("bracket", IRON, box((6.95, 7.05), (UPPER - 0.1, UPPER), (-10.2, -9.74)))


def square_tower() -> Iterator[Mesh]:
    """The ladder's platform. The tower is too wide to jump round from the north walk to the east walk."""
    west, east, north, south = 11.5, 17.5, -13.5, -7.5
    inset = PARAPET_THICKNESS
    yield mesh("tower", STONE, box((west, east), (BED, TOWER_TOP), (north, south)))
    yield mesh(
        "tower_parapet",
        SLATE,
        *parapet((west, east), (north, north + inset), TOWER_TOP),
        *parapet((west, east), (south - inset, south), TOWER_TOP),
        *parapet((east - inset, east), (north + inset, south - inset), TOWER_TOP),
        *parapet((west, west + inset), (-10.2, south - inset), TOWER_TOP),
    )
    yield mesh("ladder_tower", WOOD, box((west - 0.1, west), (UPPER, TOWER_TOP), (-11.8, -11.0)))


def turret() -> Iterator[Mesh]:
    """A round tower whose spiral stairs climb counter-clockwise from due east to the south walk."""
    newel, inner, outer = 0.5, 2.3, 2.6
    top = UPPER + PARAPET_HEIGHT
    angles = [(i * TURRET_SECTOR, (i + 1) * TURRET_SECTOR) for i in range(round(360 / TURRET_SECTOR))]
    flight, entrance = angles[:TREADS], angles[-4:]
    # Treads start inside the newel so that no crack opens between the two.
    steps = [sector(TURRET, (newel - 0.1, inner), span, (0, (i + 1) * RISER)) for i, span in enumerate(flight)]
    left, right = flight[-1][1], entrance[0][0]
    near_left, far_left = polar(TURRET, newel - 0.1, left), polar(TURRET, outer, left)
    near_right, far_right = polar(TURRET, newel - 0.1, right), polar(TURRET, outer, right)
    landing = [near_left, far_left, (far_left[0], 8.2), (far_right[0], 8.2), far_right, near_right]
    yield mesh("turret_stairs", SANDSTONE, *steps, prism(landing, (0, UPPER)))
    yield mesh(
        "turret",
        STONE,
        column(TURRET, newel, (0, top), 12),
        *(sector(TURRET, (inner, outer), span, (0, top)) for span in flight),
        *(sector(TURRET, (inner, outer), span, (DOORWAY_HEIGHT, top)) for span in entrance),
    )


def keep() -> Iterator[Mesh]:
    """The hall, guardroom and cell, the stairs, the open upper storey and the footbridge."""
    hall_door, cell_door = (-0.8, 0.8), (-7.2, -5.8)
    yield mesh(
        "keep_walls",
        SANDSTONE,
        *pierced_wall((-9, 3), (-0.2, 0.3), UPPER, hall_door),
        box((-9, 3), (0, UPPER), (-7.7, -7.2)),
        box((-9, -8.5), (0, UPPER), (-7.2, -0.2)),
        box((2.5, 3), (0, UPPER), (-7.2, -0.2)),
    )
    yield mesh(
        "keep_partitions",
        SANDSTONE,
        *pierced_wall((-4.4, -4), (-7.2, -0.2), CEILING, (-2.7, -1.3)),
        *pierced_wall((-8.5, -4.4), (-4, -3.6), CEILING, cell_door),
    )
    yield mesh("door_hall", OAK, box(hall_door, (0, DOORWAY_HEIGHT), (0, 0.1)))
    yield mesh("door_cell", IRON, box(cell_door, (0, DOORWAY_HEIGHT), (-3.85, -3.75)))

    head, flight_z = -4.0, (-7.2, -5.6)
    foot = head + TREADS * TREAD
    steps = [box((foot - (i + 1) * TREAD, foot - i * TREAD), (0, (i + 1) * RISER), flight_z) for i in range(TREADS)]
    yield mesh("keep_stairs", STONE, *steps)
    # The stairwell is open over the whole flight, for headroom.
    slab = (CEILING, UPPER)
    yield mesh(
        "keep_upper_floor",
        WOOD,
        box((-8.5, 2.5), slab, (flight_z[1], -0.2)),
        box((-8.5, head), slab, flight_z),
        box((foot, 2.5), slab, flight_z),
    )
    rail = (UPPER, UPPER + PARAPET_HEIGHT)
    yield mesh(
        "stairwell_rail", OAK, box((head, foot + 0.1), rail, (-5.6, -5.5)), box((foot, foot + 0.1), rail, flight_z)
    )

    deck_x, deck_z = (-14.2, -9.0), (-4.8, -2.6)
    yield mesh(
        "keep_parapet",
        SANDSTONE,
        *parapet((-9, 3), (-0.1, 0.3), UPPER),
        *parapet((-9, 3), (-7.7, -7.3), UPPER),
        *parapet((2.6, 3), (-7.3, -0.1), UPPER),
        *parapet((-9, -8.6), (-7.3, deck_z[0]), UPPER),
        *parapet((-9, -8.6), (deck_z[1], -0.1), UPPER),
    )
    rails = [box(deck_x, rail, z) for z in ((deck_z[0], deck_z[0] + 0.1), (deck_z[1] - 0.1, deck_z[1]))]
    yield mesh("footbridge", WOOD, box(deck_x, slab, deck_z), *rails)


def yard_props() -> Iterator[Mesh]:
    """Obstacles to walk round or vault. None is a step up to the wall walk."""
    well = (7.5, 2.8)
    yield mesh("well", STONE, column(well, 1.1, (0, 0.9), 16))
    yield mesh("well_cover", WOOD, column(well, 0.8, (0.9, 0.95), 16))
    yield mesh("low_wall_1", STONE, box((6.5, 11.5), (0, 1.0), (-2.4, -2)))
    yield mesh("low_wall_2", STONE, box((6.5, 6.9), (0, 1.1), (-6, -2.4)))
    crates = [  # Centre, edge length, turn.
        ((9.0, -4.6), 1.0, 0),
        ((10.3, -4.9), 0.8, 27),
        ((11.6, 3.6), 1.1, 52),
        ((-13.3, 7.3), 1.1, 0),
        ((-13.2, 5.9), 0.9, 17),
        ((-3.6, 4.2), 1.0, 34),
    ]
    for number, (centre, size, turn) in enumerate(crates, start=1):
        yield mesh(f"crate_{number}", WOOD, column(centre, size / math.sqrt(2), (0, size), 4, 45 + turn))


def markers() -> Iterator[Empty]:
    """The start, and waypoints from which straight walks join every area that can be walked to."""

    def spiral(tread: float, floor: float) -> Vec3:
        x, z = polar(TURRET, 1.6, (tread - 0.5) * TURRET_SECTOR)
        return x, floor, z

    floors: dict[str, Vec3] = {
        "outer_southwest": (-21, 0, 17.2),
        "outer_southeast": (21, 0, 17.2),
        "outer_northeast": (21, 0, -17),
        "bridge": (0, 0, 17.2),
        "bank": (10, 0, 17.2),
        "moat": (10, BED, 12.5),
        "moat_southeast": (18.75, BED, 12.5),
        "moat_northeast": (18.75, BED, -14.75),
        "moat_northwest": (-18.5, BED, -14.75),
        "moat_southwest": (-18.5, BED, 12.5),
        "yard": (0, 0, 2),
        "well": (4.5, 0, 1.5),
        "yard_east": (13, 0, -0.25),
        "yard_north": (4.5, 0, -8.9),
        "yard_west": (-11.8, 0, 1.6),
        "under_footbridge": (-11.6, 0, -3.7),
        "hall": (0, 0, -2),
        "guardroom": (-6.5, 0, -2),
        "cell": (-6.5, 0, -5.6),
        "stair_foot": (1.7, 0, -6.4),
        "stair_head": (-5.2, UPPER, -6.4),
        "upper_storey": (-5.2, UPPER, -3.7),
        "ramp_foot": (1.8, 0, 7.1),
        "ramp_head": (15.4, UPPER, 7.1),
        "wall_southeast": (15.4, UPPER, 9.4),
        "wall_south": (TURRET[0], UPPER, 9.4),
        "wall_west": (-15.4, UPPER, -3.7),
        "wall_northwest": (-15.4, UPPER, -11.4),
        "ladder_foot": (10.4, UPPER, -11.4),
        "spiral_foot": spiral(-1, 0),
        "spiral_lower": spiral(5, 5 * RISER),
        "spiral_upper": spiral(11, 11 * RISER),
        "spiral_head": spiral(17.5, UPPER),
    }
    yield Empty("start", (0, 0.5, 16))
    for place, (x, y, z) in floors.items():
        yield Empty(f"waypoint_{place}", (x, y + 0.2, z))


def main() -> None:
    parser = argparse.ArgumentParser(description="Write the demo level as binary glTF.")
    parser.add_argument("output", nargs="?", type=Path, default=DEFAULT_OUTPUT, help="default: testdata/keep.glb")
    output: Path = parser.parse_args().output
    meshes = [*terrain(), *curtain_wall(), *square_tower(), *turret(), *keep(), *yard_props()]
    try:
        output.parent.mkdir(parents=True, exist_ok=True)
        output.write_bytes(encode_glb("keep", meshes, list(markers())))
    except OSError as error:
        parser.exit(1, f"cannot write {output}: {error.strerror}\n")
    print(f"{output}: {len(meshes)} objects, {sum(len(part.triangles) for part in meshes)} triangles")


if __name__ == "__main__":
    main()
