#!/usr/bin/env python3
"""Draw each kind of link and zone for the manual, from real bakes of small levels.

Lengths are in metres. X is to the right, Y is up and Z is toward the viewer of a side view.
Every route, and every value in a caption, is read from the baked XML or from `bake path`.
"""

import argparse
import json
import math
import subprocess
import tempfile
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from xml.etree import ElementTree
from xml.etree.ElementTree import Element
from xml.sax.saxutils import escape

Span = tuple[float, float]  # Low and high bound on one axis.
Point = tuple[float, float]
Vec3 = tuple[float, float, float]

DEFAULT_FOLDER = Path(__file__).resolve().parent.parent / "docs" / "images"

WIDTH, HEIGHT = 320, 250  # Of a panel, in pixels.
TOP, BOTTOM, SIDE = 34, 46, 14  # Its margins.
COLUMNS = 3

INK, FAINT, SOLID, FLOOR = "#212529", "#868e96", "#ced4da", "#f1f3f5"
RED, ORANGE, GREEN, BLUE, VIOLET, BROWN = "#e03131", "#e8590c", "#2b8a3e", "#1971c2", "#7048e8", "#9c6b30"
# By the first word of an object's name. Other objects are solid.
TINTS = {"door": BROWN, "movable": BROWN, "ladder": BROWN, "rope": BROWN, "water": BLUE, "nav": ORANGE, "lift": VIOLET}

BASE = -0.5  # Underside of the ground.
STRIP = (-0.7, 0.7)  # So narrow that it has one link each way.


@dataclass(frozen=True)
class Box:
    x: Span
    y: Span
    z: Span = STRIP
    name: str = "solid"

    @property
    def tint(self) -> str | None:
        return TINTS.get(self.name.split("_")[0])

    def obj(self) -> str:
        corners = [f"v {x} {y} {z}" for x in self.x for y in self.y for z in self.z]
        faces = [(0, 1, 3, 2), (4, 6, 7, 5), (0, 4, 5, 1), (2, 3, 7, 6), (0, 2, 6, 4), (1, 5, 7, 3)]
        return "\n".join([f"o {self.name}", *corners, *("f " + " ".join(str(i - 8) for i in f) for f in faces), ""])


def vector(element: Element | None) -> Vec3:
    assert element is not None
    return float(element.attrib["x"]), float(element.attrib["y"]), float(element.attrib["z"])


def values(element: Element | None, *names: str) -> str:
    """Attributes as the XML has them, with numbers rounded."""
    assert element is not None
    texts = [element.attrib[name] for name in names]
    texts = [text if text[0].isalpha() else f"{round(float(text), 2) + 0:g}" for text in texts]
    return " ".join(f'{name}="{text}"' for name, text in zip(names, texts))


@dataclass(frozen=True)
class Edge:
    xml: Element
    route: list[Vec3]  # With the arc, if it has one.

    @property
    def type(self) -> str:
        return self.xml.attrib["type"]

    @property
    def rightward(self) -> bool:
        return self.route[-1][0] > self.route[0][0]

    def says(self, *names: str) -> str:
        return values(self.xml, *names)


class Baked:
    """A level and its graph."""

    def __init__(self, program: Path, folder: Path, boxes: Sequence[Box], start: Vec3, config: str) -> None:
        self.program, self.boxes, self.start, self.file = program, boxes, start, folder / "level.nav.xml"
        (folder / "level.obj").write_text("".join(box.obj() for box in boxes))
        (folder / "bake.toml").write_text(f"start = {list(start)}\n{config}")
        subprocess.run([program, folder / "level.obj"], check=True, stdout=subprocess.DEVNULL)
        self.graph = ElementTree.parse(self.file).getroot()[0]
        self.nodes = self.graph.findall("node")
        self.edges = [self._edge(node, edge) for node in self.nodes for edge in node.findall("edge")]

    def _edge(self, node: Element, edge: Element) -> Edge:
        route = [vector(node.find("position")), *map(vector, edge.findall("via"))]
        if (launch := edge.find("launch")) is not None:
            gravity = float(self.graph[0].attrib["gravity"])
            (x, y, z), (dx, dy, dz) = route[-1], vector(launch)
            times = [float(launch.attrib["time"]) * i / 24 for i in range(1, 24)]
            route += [(x + dx * t, y + dy * t - gravity * t * t / 2, z + dz * t) for t in times]
        return Edge(edge, [*route, vector(self.nodes[int(edge.attrib["to"])].find("position"))])

    def of_type(self, type_: str) -> list[Edge]:
        """From left to right, those that lead to the right first."""
        found = [edge for edge in self.edges if edge.type == type_]
        assert found, f"the bake made no {type_} edge"
        return sorted(found, key=lambda edge: (not edge.rightward, edge.route[0]))

    def path(self, start: Vec3, goal: Vec3) -> tuple[list[Vec3], float]:
        ends = [f"--{flag}={x},{y},{z}" for flag, (x, y, z) in (("from", start), ("to", goal))]
        answer = json.loads(subprocess.check_output([self.program, "path", self.file, "--json", *ends]))
        return [(x, y, z) for x, y, z in answer["points"]], answer["cost"]

    def on_ground(self, route: Sequence[Vec3]) -> list[Vec3]:
        """A route on foot, with its legs following the tops of the boxes."""
        floors = [box for box in self.boxes if box.tint is None and box.y[0] <= BASE]
        points: list[Vec3] = []
        for (x0, _, z), (x1, _, _) in zip(route, route[1:]):
            risers = {x for box in floors for x in box.x if min(x0, x1) < x < max(x0, x1)}
            stops = sorted({x0, x1, *risers}, reverse=x1 < x0)
            for a, b in zip(stops, stops[1:]):
                y = max(box.y[1] for box in floors if box.x[0] <= (a + b) / 2 <= box.x[1])
                points += [(a, y, z), (b, y, z)]
        return points or list(route)


class Panel:
    """One picture of a bake: a side view, or a plan from above."""

    def __init__(self, title: str, baked: Baked, plan: bool = False, sky: float = 0) -> None:
        self.baked, self.plan = baked, plan
        self.items: list[str] = []
        xs = [x for box in baked.boxes for x in box.x]
        ups = [-z for box in baked.boxes for z in box.z] if plan else [sky, *(y for b in baked.boxes for y in b.y)]
        self.scale = min((WIDTH - 2 * SIDE) / (max(xs) - min(xs)), (HEIGHT - TOP - BOTTOM) / (max(ups) - min(ups)))
        self.origin = (WIDTH / 2 - self.scale * (min(xs) + max(xs)) / 2, HEIGHT - BOTTOM + self.scale * min(ups))
        self.text((SIDE, 22), title, "title")
        self.text((WIDTH - SIDE, 22), "from above" if plan else "from the side", "view")
        if plan:
            self._draw_plan()
        else:
            self._draw_side()

    def _draw_side(self) -> None:
        for box in sorted(self.baked.boxes, key=lambda box: not box.name.startswith("water")):
            self.box(box)
        x, y, z = self.baked.start
        radius, height = (float(self.baked.graph[0].attrib[name]) for name in ("radius", "height"))
        self.box(Box((x - radius, x + radius), (y, y + height)), f'class="agent" rx="{radius * self.scale:.1f}"')

    def _draw_plan(self) -> None:
        for box in self.baked.boxes:
            if box.y[1] <= 0:
                self.box(box, f'fill="{FLOOR}"')
        for polygon in self.baked.graph.iter("polygon"):
            self.items.append(f'<polygon class="cell" points="{self._points([vector(v) for v in polygon])}"/>')
        for box in self.baked.boxes:
            if box.y[1] > 0 and box.y[0] < 1:
                self.box(box)
        for edge in self.baked.edges:
            if edge.type == "walk" and edge.route[0] < edge.route[-1]:
                self.line(edge.route, FAINT, 0.7)
        for node in self.baked.nodes:
            self.circle(vector(node.find("position")), 1.5, f'fill="{FAINT}"')

    def at(self, point: Vec3) -> Point:
        up = -point[2] if self.plan else point[1]
        return self.origin[0] + self.scale * point[0], self.origin[1] - self.scale * up

    def _points(self, points: Sequence[Vec3]) -> str:
        return " ".join(f"{x:.1f},{y:.1f}" for x, y in map(self.at, points))

    def text(self, at: Point, text: str, style: str, colour: str = "") -> None:
        fill = f' style="fill:{colour}"' if colour else ""
        self.items.append(f'<text class="{style}" x="{at[0]:.1f}" y="{at[1]:.1f}"{fill}>{escape(text)}</text>')

    def label(self, at: Vec3, text: str, colour: str = INK) -> None:
        x, y = self.at(at)
        self.text((x, y + 4), text, "label", colour)

    def caption(self, *lines: str) -> "Panel":
        for i, line in enumerate(lines):
            self.text((SIDE, HEIGHT - BOTTOM + 20 + 15 * i), line, "caption")
        return self

    def box(self, box: Box, style: str = "") -> None:
        (x0, y0), (x1, y1) = self.at((box.x[0], box.y[1], box.z[0])), self.at((box.x[1], box.y[0], box.z[1]))
        opacity = 0.7 if box.tint == BROWN else 0.2
        style = style or (f'fill="{box.tint}" fill-opacity="{opacity}"' if box.tint else 'class="solid"')
        self.items.append(f'<rect x="{x0:.1f}" y="{y0:.1f}" width="{x1 - x0:.1f}" height="{y1 - y0:.1f}" {style}/>')

    def circle(self, centre: Vec3, pixels: float, style: str) -> None:
        x, y = self.at(centre)
        self.items.append(f'<circle cx="{x:.1f}" cy="{y:.1f}" r="{pixels:.1f}" {style}/>')

    def line(self, points: Sequence[Vec3], colour: str, width: float = 2, dashed: bool = False) -> None:
        dashes = ' stroke-dasharray="4 4"' if dashed else ""
        self.items.append(
            f'<polyline points="{self._points(points)}" stroke="{colour}" stroke-width="{width}"{dashes}/>'
        )

    def arrow(self, points: Sequence[Vec3], colour: str, dashed: bool = False) -> None:
        self.line(points, colour, dashed=dashed)
        tip = self.at(points[-1])
        before = next((p for p in map(self.at, reversed(points)) if math.dist(p, tip) > 5), self.at(points[0]))
        angle = math.degrees(math.atan2(tip[1] - before[1], tip[0] - before[0]))
        place = f"translate({tip[0]:.1f} {tip[1]:.1f}) rotate({angle:.0f})"
        self.items.append(f'<path d="M2 0L-8 4V-4Z" fill="{colour}" transform="{place}"/>')

    def links(self, type_: str, colour: str, dashed: bool = False) -> list[Edge]:
        edges = self.baked.of_type(type_)
        for edge in edges:
            self.circle(edge.route[0], 2.5, f'fill="{colour}"')
        for edge in edges:
            self.arrow(edge.route, colour, dashed)
        return edges

    def walks(self, type_: str, colour: str) -> list[Edge]:
        edges = self.baked.of_type(type_)
        for edge in edges:
            self.line(edge.route if self.plan else self.baked.on_ground(edge.route), colour, 2.5)
        for edge in edges:
            self.circle(edge.route[0], 2.5, f'fill="{colour}"')
        return edges


Baker = Callable[[Sequence[Box], Vec3, str], Baked]


def ground(left: float, right: float, top: float = 0, z: Span = STRIP) -> Box:
    return Box((left, right), (min(BASE, top + BASE), top), z)


def cliff(height: float) -> list[Box]:
    return [ground(-4, 0), ground(0, 4, height)]


def declared(type_: str, start: Vec3, end: Vec3, more: str = "") -> str:
    return f'[[link]]\ntype = "{type_}"\nname = "{type_}_1"\nfrom = {list(start)}\nto = {list(end)}\n{more}'


def launch_of(edge: Edge) -> str:
    return f'<launch {values(edge.xml.find("launch"), "x", "y", "time")}>'


def link_panels(bake: Baker) -> Iterator[Panel]:
    panel = Panel("Jump", bake([ground(-4, -1.2), ground(1.2, 4, 0.5)], (-3.3, 0, 0), ""), sky=3)
    edge = panel.links("jump", RED)[0]
    yield panel.caption(edge.says("type", "length", "cost"), launch_of(edge))

    panel = Panel("Drop", bake([ground(-4, 0, 2.2), ground(0, 4)], (-3, 2.2, 0), ""), sky=4.1)
    edge = panel.links("drop", RED)[0]
    yield panel.caption(edge.says("type", "length", "cost"), launch_of(edge))

    boxes = [ground(-4, 2), Box((-1.4, -0.9), (0, 1)), ground(2, 4, 1.1)]
    panel = Panel("Vault", bake(boxes, (-3.3, 0, 0), "[agent]\njump = false\ndrop = false"))
    over, onto = [edge for edge in panel.links("vault", GREEN) if edge.rightward]
    panel.label((-1.15, 1.4, 0), "over", GREEN)
    panel.label((2, 1.5, 0), "onto", GREEN)
    yield panel.caption(over.says("type", "kind", "height", "depth"), onto.says("type", "kind", "height"))

    panel = Panel(
        "Ladder", bake([*cliff(4), Box((-0.12, 0), (0, 4), (-0.3, 0.3), "ladder_1")], (-3, 0, 0), ""), sky=4.4
    )
    edge = panel.links("ladder", BLUE)[0]
    yield panel.caption(edge.says("type", "kind", "object"), edge.says("length", "cost"))

    rope = Box((-0.94, -0.86), (0.8, 5.2), (-0.04, 0.04), "rope_1")
    panel = Panel("Rope", bake([*cliff(3.6), rope], (-3, 0, 0), ""))
    up, down = panel.links("rope", BLUE)
    yield panel.caption(up.says("type", "kind", "object"), down.says("type", "kind", "cost"))

    boxes = [ground(-5, 5, -2.2), Box((-5, -3), (-2.2, 0)), Box((3, 5), (-2.2, 0))]
    boxes.append(Box((-3, 3), (-2.2, -0.3), name="water"))
    panel = Panel("Swim", bake(boxes, (-4.4, 0, 0), "[agent]\nswim = true"), sky=2)
    edge = panel.links("swim", BLUE)[0]
    yield panel.caption(edge.says("type", "object"), edge.says("length", "cost"))

    boxes = [ground(-4, 4), Box((-0.3, 0.3), (0, 3.5)), ground(0.3, 4, 1.5)]
    panel = Panel("Teleport", bake(boxes, (-3.3, 0, 0), declared("teleport", (-2, 0, 0), (2.5, 1.5, 0))))
    edge = panel.links("teleport", VIOLET, dashed=True)[0]
    yield panel.caption(edge.says("type", "object"), edge.says("length", "cost"))

    boxes = [*cliff(4), Box((-1.7, -0.1), (0, 0.2), name="lift_1")]
    panel = Panel("Lift", bake(boxes, (-3, 0, 0), declared("lift", (-0.9, 0.2, 0), (1, 4, 0))), sky=4.4)
    edge = panel.links("teleport", VIOLET)[0]
    yield panel.caption(edge.says("type", "kind", "object"), edge.says("length", "cost"))

    panel = Panel("Jump pad", bake(cliff(3.2), (-3.4, 0, 0), declared("pad", (-2.3, 0, 0), (2, 3.2, 0))), sky=4.6)
    edge = panel.links("jump", VIOLET)[0]
    yield panel.caption(edge.says("type", "kind", "object"), launch_of(edge))


def two_rooms(doorway: float, depth: float = 4.6) -> list[Box]:
    walls = [Box((-0.15, 0.15), (0, 3), z) for z in ((-depth / 2, -doorway / 2), (doorway / 2, depth / 2))]
    return [ground(-4, 4, z=(-depth / 2, depth / 2)), *walls]


def zone_panels(bake: Baker) -> Iterator[Panel]:
    boxes = [*two_rooms(1.6), Box((-0.06, 0.06), (0, 2.1), (-0.8, 0.8), "door_1")]
    panel = Panel("Door", bake(boxes, (-3, 0, 0), ""), plan=True)
    edge = panel.walks("door", RED)[0]
    obstacle = edge.xml.find("obstacle")
    yield panel.caption(edge.says("type", "length", "cost"), f'<obstacle {values(obstacle, "object", "state")}>')

    config = '[[object]]\nnames = ["door_1"]\nproperties = { one-way = "x" }'
    baked = bake(boxes, (-3, 0, 0), config)
    panel = Panel("One-way door", baked, plan=True)
    route, _ = baked.path((-3, 0, 0), (3, 0, 0))
    panel.arrow(route, RED)
    obstacle = baked.of_type("door")[0].xml.find("obstacle")
    yield panel.caption("No edge enters it from the right", f'<obstacle {values(obstacle, "object", "one-way")}>')

    crate = Box((0.2, 1.2), (0, 1), (-0.5, 0.5), "movable_crate")
    boxes = [*two_rooms(1.2, 5.6), crate]
    panel = Panel("Movable object", bake(boxes, (-3, 0, 0), ""), plan=True)
    edge = panel.walks("door", RED)[0]
    move = edge.xml.find("obstacle/move")
    dx, _, dz = vector(move)
    moved = Box((crate.x[0] + dx, crate.x[1] + dx), crate.y, (crate.z[0] + dz, crate.z[1] + dz))
    panel.box(moved, f'fill="none" stroke="{BROWN}" stroke-width="1.5" stroke-dasharray="4 3"')
    panel.arrow([(sum(box.x) / 2, 0, sum(box.z) / 2) for box in (crate, moved)], INK)
    yield panel.caption(edge.says("type", "object"), f'<move {values(move, "x", "y", "z")}>')

    boxes = [ground(-4, 4), Box((-1, 2), (1.3, 3))]
    panel = Panel("Crouch", bake(boxes, (-3.3, 0, 0), "[agent]\ncrouch = true"))
    edge = panel.walks("crouch", GREEN)[0]
    yield panel.caption(edge.says("type", "headroom"), edge.says("length", "cost"))

    tops = [(-4, -2, 0), (-2, -1.4, -0.35), (-1.4, 1.4, -0.7), (1.4, 2, -0.35), (2, 4, 0)]
    boxes = [*(Box((a, b), (-1.2, top)) for a, b, top in tops), Box((-2, 2), (-0.7, -0.1), name="water")]
    baked = bake(boxes, (-3.4, 0, 0), "")
    panel = Panel("Wade", baked)
    edge = panel.walks("wade", BLUE)[0]
    node = next(node for node in baked.nodes if "multiplier" in node.attrib)
    yield panel.caption(edge.says("type", "length", "cost"), f'<node {values(node, "multiplier")}>')

    boxes = [ground(-4, 4), Box((-4, 0), (3.2, 3.6)), Box((0, 4), (2.1, 3.6))]
    points = "".join(f"[[waypoint]]\nposition = [{x}, 0, 0]\nmax-distance = 3\n" for x in (-2.6, -0.6, 1.4, 3.4))
    baked = bake(boxes, (-3.4, 0, 0), f'method = "waypoints"\n{points}')
    panel = Panel("Headroom", baked)
    for edge in panel.walks("walk", GREEN):
        if edge.rightward:
            x, headroom = (edge.route[0][0] + edge.route[-1][0]) / 2, float(edge.xml.attrib["headroom"])
            panel.arrow([(x, 0, 0), (x, headroom, 0)], INK, dashed=True)
            panel.label((x + 0.45, headroom / 2, 0), f"{headroom:g}")
    yield panel.caption("The least along each edge", baked.of_type("walk")[0].says("type", "headroom"))

    field = ground(-6.5, 6.5, z=(-3.7, 3.7))
    config = 'method = "grid"\n[[area]]\nname = "mud"\nvolumes = ["nav_area"]\ncost = 4'
    baked = bake([field, Box((-2.5, 2.5), (0, 1), (-1.5, 3.7), "nav_area")], (-5, 0, 1), config)
    panel = Panel("Cost area", baked, plan=True)
    route, cost = baked.path((-5, 0, 1), (5, 0, 1))
    panel.arrow(route, RED)
    node = next(node for node in baked.nodes if "area" in node.attrib)
    yield panel.caption(f'<node {values(node, "area", "multiplier")}>', f"The cheapest path costs {cost:.1f}")

    baked = bake([field, Box((-2, 2), (0, 1), (-1, 1), "nav_exclude")], (-5, 0, 0), "")
    panel = Panel("Excluded ground", baked, plan=True)
    for wall in baked.graph.iter("wall"):
        ends = [[float(number) for number in wall.attrib[end].split(",")] for end in ("from", "to")]
        panel.line([(x, y, z) for x, y, z in ends], INK, 1.5)
    panel.label((0, 0, 0), "nav_exclude", ORANGE)
    yield panel.caption("Polygons keep a radius away", "The boundary gets a <wall> on each side")

    points = "".join(f"[[waypoint]]\nposition = [{x}, 0, 0]\nmax-distance = 3\n" for x in (-2.4, 0, 2.8))
    baked = bake(two_rooms(1.4), (-2.4, 0, 0), f'method = "waypoints"\n{points}')
    panel = Panel("Safe size", baked, plan=True)
    for node in baked.nodes:
        (x, y, z), size = vector(node.find("position")), float(node.attrib["size"])
        panel.circle((x, y, z), size * panel.scale, f'fill="{GREEN}" fill-opacity="0.12" stroke="{GREEN}"')
        panel.label((x, y, z - 0.3), f"{size:.2f}", GREEN)
    edge = panel.walks("walk", GREEN)[0]
    yield panel.caption("Each circle is a node's size", edge.says("type", "size"))


STYLE = f"""
text{{font-family:sans-serif;font-size:11px;fill:{INK}}}
.title{{font-size:14px;font-weight:bold}}
.view{{fill:{FAINT};text-anchor:end}}
.label{{text-anchor:middle}}
.caption{{font-family:monospace;font-size:10px}}
.frame{{fill:none;stroke:#dee2e6}}
.solid{{fill:{SOLID};stroke:{SOLID};stroke-width:0.5}}
.cell{{fill:#e3f2e6;stroke:#b2d8ba;stroke-width:0.6}}
.agent{{fill:none;stroke:{FAINT};stroke-dasharray:2 2}}
polyline{{fill:none;stroke-linejoin:round}}
"""


def sheet(panels: Sequence[Panel]) -> str:
    width, height = COLUMNS * WIDTH, math.ceil(len(panels) / COLUMNS) * HEIGHT
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}">',
        f"<style>{STYLE}</style>",
        f'<rect width="{width}" height="{height}" fill="white"/>',
    ]
    for i, panel in enumerate(panels):
        lines.append(f'<g transform="translate({i % COLUMNS * WIDTH} {i // COLUMNS * HEIGHT})">')
        lines += [f'<rect class="frame" x="3" y="3" width="{WIDTH - 6}" height="{HEIGHT - 6}" rx="4"/>', *panel.items]
        lines.append("</g>")
    return "\n".join([*lines, "</svg>", ""])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("bake", type=Path, help="the bake program")
    parser.add_argument("folder", type=Path, nargs="?", default=DEFAULT_FOLDER, help="for links.svg and zones.svg")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:

        def bake(boxes: Sequence[Box], start: Vec3, config: str) -> Baked:
            return Baked(arguments.bake.resolve(), Path(tempfile.mkdtemp(dir=scratch)), boxes, start, config)

        for name, panels in (("links", link_panels), ("zones", zone_panels)):
            (arguments.folder / f"{name}.svg").write_text(sheet(list(panels(bake))))


if __name__ == "__main__":
    main()
