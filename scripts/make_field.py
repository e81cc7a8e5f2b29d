#!/usr/bin/env python3
"""Prints an OBJ level: a square field with walls and blocks strewn over it. Usage: make_field.py WIDTH"""

import random
import sys


def box(x: float, z: float, width: float, depth: float, bottom: float, top: float) -> str:
    corners = [(x, z), (x, z + depth), (x + width, z + depth), (x + width, z)]
    lines = [f"v {a:.2f} {y} {b:.2f}" for y in (bottom, top) for a, b in corners]
    lines.append("f -4 -3 -2 -1")
    lines += [f"f {i - 8} {(i + 1) % 4 - 8} {(i + 1) % 4 - 4} {i - 4}" for i in range(4)]
    return "\n".join(lines)


def main() -> None:
    width = float(sys.argv[1])
    chance = random.Random(1)
    print(box(0, 0, width, width, -1, 0))
    for _ in range(int(width * width / 120)):
        long, short = chance.uniform(3, 14), chance.uniform(0.5, 3)
        sides = (long, short) if chance.random() < 0.5 else (short, long)
        x, z = (chance.uniform(3, width - 3 - side) for side in sides)
        print(box(x, z, *sides, 0, 3))


if __name__ == "__main__":
    main()
