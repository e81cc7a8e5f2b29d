"""Checks a scene from `bake export` against the TSCN format and the classes of Godot 4's manual, and against the OBJ.

Usage: scene_check.py MESH.tscn MESH.obj, of a level that is Y up and in metres
"""

import json
import math
import re
import sys
from dataclasses import dataclass, field
from pathlib import Path

NUMBER = r"-?\d+(?:\.\d+)?(?:e[-+]?\d+)?"
STRING = r'"(?:[^"\\]|\\.)*"'
TRIPLE = rf"{NUMBER}, {NUMBER}, {NUMBER}"
POLYGON = r"PackedInt32Array\(\d+, \d+, \d+\)"
VECTOR = rf"Vector3\({TRIPLE}\)"

# The properties that a scene must set, and the form of each. Godot would pass over a misspelt one in silence.
CLASSES = {
    "NavigationMesh": {
        "vertices": rf"PackedVector3Array\({TRIPLE}(?:, {TRIPLE})*\)",
        "polygons": rf"\[{POLYGON}(?:, {POLYGON})*\]",
        **dict.fromkeys(("cell_size", "cell_height"), r"0\.01"),
        **dict.fromkeys(("agent_height", "agent_radius", "agent_max_climb", "agent_max_slope"), NUMBER),
    },
    "NavigationRegion3D": {"navigation_mesh": rf"SubResource\({STRING}\)"},
    "NavigationLink3D": {
        "bidirectional": "false",
        "start_position": VECTOR,
        "end_position": VECTOR,
        "enter_cost": rf"(?!-){NUMBER}",
    },
}

Point = tuple[float, ...]


@dataclass
class Section:
    kind: str
    heading: dict[str, object]
    properties: dict[str, str] = field(default_factory=dict)


def sections_of(text: str) -> list[Section]:
    sections: list[Section] = []
    for line in text.splitlines():
        if heading := re.fullmatch(rf"\[(\w+)((?: \w+=(?:{STRING}|\d+))*)\]", line):
            pairs = re.findall(rf"(\w+)=({STRING}|\d+)", heading[2])
            sections.append(Section(heading[1], {key: json.loads(value) for key, value in pairs}))
        elif pair := re.fullmatch(r"([\w/]+) = (.+)", line):
            assert pair[1] not in sections[-1].properties, f"set twice: {pair[1]}"
            sections[-1].properties[pair[1]] = pair[2]
        else:
            assert line == "" or line.startswith(";"), f"not a heading, a property or a comment: {line}"
    return sections


def check_properties(section: Section) -> None:
    forms = CLASSES[str(section.heading["type"])]
    assert forms.keys() <= section.properties.keys(), f"a property is missing: {section.heading}"
    for key, value in section.properties.items():
        form = STRING if re.fullmatch(r"metadata/[a-z_]\w*", key) else forms[key]
        assert re.fullmatch(form, value), f"{key} has the wrong form: {value[:80]}"


def check_structure(sections: list[Section]) -> None:
    descriptor, mesh, root, *links = sections
    assert [section.kind for section in sections] == ["gd_scene", "sub_resource"] + ["node"] * (1 + len(links))
    assert descriptor.heading == {"load_steps": 2, "format": 3} and not descriptor.properties
    assert mesh.heading.keys() == {"type", "id"} and mesh.heading["type"] == "NavigationMesh"
    assert root.heading.keys() == {"name", "type"} and root.heading["type"] == "NavigationRegion3D"
    assert root.properties["navigation_mesh"] == f'SubResource("{mesh.heading["id"]}")'
    names = [str(link.heading["name"]) for link in links]
    assert len(set(names)) == len(names) > 0 and all(re.fullmatch(r"\w+", name) for name in names)
    for name, link in zip(names, links):
        assert link.heading == {"name": name, "type": "NavigationLink3D", "parent": "."}
    for section in sections[1:]:
        check_properties(section)


def triples_in(value: str) -> list[Point]:
    return [tuple(map(float, triple.split(","))) for triple in re.findall(TRIPLE, value)]


def check_geometry(mesh: Section, links: list[Section], obj: str) -> None:
    def rows(letter: str) -> list[Point]:
        return [tuple(map(float, line.split()[1:])) for line in obj.splitlines() if line.startswith(f"{letter} ")]

    vertices, obj_vertices = triples_in(mesh.properties["vertices"]), rows("v")
    cells = {tuple(math.floor(value / 0.01) for value in vertex) for vertex in vertices}
    assert len(cells) == len(vertices), "Godot would merge two vertices that share a cell"
    triangles = [[vertices[int(i)] for i in polygon] for polygon in triples_in(mesh.properties["polygons"])]
    for a, b, c in triangles:
        assert (b[2] - a[2]) * (c[0] - a[0]) - (b[0] - a[0]) * (c[2] - a[2]) <= 0, f"not clockwise: {a} {b} {c}"
    assert triangles == [[obj_vertices[int(i) - 1] for i in (a, c, b)] for a, b, c in rows("f")]
    ends = [triples_in(link.properties["start_position"] + link.properties["end_position"]) for link in links]
    assert sorted(ends) == sorted([obj_vertices[int(i) - 1] for i in line] for line in rows("l"))


def main(scene: str, obj: str) -> None:
    sections = sections_of(Path(scene).read_text(encoding="utf-8"))
    check_structure(sections)
    check_geometry(sections[1], sections[3:], Path(obj).read_text(encoding="utf-8"))
    print(f"The scene and its {len(sections) - 3} links have the form that Godot 4 documents.")


if __name__ == "__main__":
    main(*sys.argv[1:])
