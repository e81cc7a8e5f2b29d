#!/usr/bin/env python3
"""Writes testdata/formats/yard.bsp: a floor, a pool, a pad with its target, a curved ramp and a spawn point."""

import struct
from pathlib import Path

Box = tuple[tuple[int, int, int], tuple[int, int, int]]

ENTITIES = b"""{ "classname" "worldspawn" }
{ "classname" "info_player_deathmatch" "origin" "32 32 24" }
{ "classname" "trigger_push" "model" "*1" "origin" "100 100 0" "target" "top" }
{ "classname" "target_position" "targetname" "top" "origin" "200 100 132" }
\0"""
# Each with its contents.
SHADERS = [("stone", 0x1), ("clip", 0x10000), ("pool", 0x20), ("hint", 0), ("trigger", 0x1)]
# Each has the shader of its own number. The last is the pad's, about its origin.
BRUSHES: list[Box] = [
    ((0, 0, -16), (512, 256, 0)),
    ((500, 0, 0), (512, 256, 64)),
    ((0, 200, 0), (64, 256, 8)),
    ((0, 0, 0), (512, 256, 512)),
    ((-16, -16, 0), (16, 16, 8)),
]
RAMP = [(x, y, z) for y in (0, 16, 32) for x, z in ((256, 0), (384, 0), (384, 128))]


def lumps() -> dict[int, bytes]:
    planes = [
        struct.pack("<4f", *(sign * (k == axis) for k in range(3)), sign * corner[axis])
        for box in BRUSHES
        for axis in range(3)
        for sign, corner in zip((-1, 1), box)
    ]
    return {
        0: ENTITIES,
        1: b"".join(struct.pack("<64s2i", f"textures/{name}".encode(), 0, contents) for name, contents in SHADERS),
        2: b"".join(planes),
        7: struct.pack("<24x4i24x4i", 0, 1, 0, 4, 1, 0, 4, 1),
        8: b"".join(struct.pack("<3i", 6 * number, 6, number) for number in range(len(BRUSHES))),
        9: b"".join(struct.pack("<2i", number, number // 6) for number in range(len(planes))),
        10: b"".join(struct.pack("<3f32x", *point) for point in RAMP),
        13: struct.pack("<5i76x2i", 0, -1, 2, 0, len(RAMP), 3, 3),
    }


def main() -> None:
    header, body = b"IBSP" + struct.pack("<i", 46), b""
    for number in range(17):
        lump = lumps().get(number, b"")
        header += struct.pack("<2i", 8 + 17 * 8 + len(body), len(lump))
        body += lump + bytes(-len(lump) % 4)
    (Path(__file__).resolve().parent.parent / "testdata/formats/yard.bsp").write_bytes(header + body)


if __name__ == "__main__":
    main()
