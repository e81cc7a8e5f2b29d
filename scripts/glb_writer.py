"""Encode a flat scene of named objects as binary glTF 2.0."""

import json
import struct
from collections.abc import Sequence
from dataclasses import dataclass

Vec3 = tuple[float, float, float]
Triangle = tuple[int, int, int]

_FLOAT = 5126
_UNSIGNED_INT = 5125
_ARRAY_BUFFER = 34962
_ELEMENT_ARRAY_BUFFER = 34963


@dataclass(frozen=True)
class Material:
    """A matt surface; the colour is linear RGBA, and alpha below 1 makes it translucent."""

    name: str
    colour: tuple[float, float, float, float]


@dataclass(frozen=True)
class Mesh:
    """World-space triangles, counter-clockwise from outside. Without normals, viewers shade them flat."""

    name: str
    material: Material
    positions: Sequence[Vec3]
    triangles: Sequence[Triangle]


@dataclass(frozen=True)
class Empty:
    """A node that only marks a position."""

    name: str
    position: Vec3


def _snap(point: Vec3) -> list[float]:
    """Round to 0.1 mm and drop negative zero, so the bytes do not depend on the platform's sine and cosine."""
    return [round(value, 4) + 0.0 for value in point]


def _material_json(material: Material) -> dict[str, object]:
    return {
        "name": material.name,
        "alphaMode": "BLEND" if material.colour[3] < 1 else "OPAQUE",
        "pbrMetallicRoughness": {"baseColorFactor": material.colour, "metallicFactor": 0, "roughnessFactor": 0.9},
    }


def _chunk(kind: bytes, payload: bytes, padding: bytes) -> bytes:
    payload += padding * (-len(payload) % 4)
    return struct.pack("<I4s", len(payload), kind) + payload


def encode_glb(scene_name: str, meshes: Sequence[Mesh], empties: Sequence[Empty]) -> bytes:
    """Return a GLB file with one root node per mesh and per empty."""
    materials = list(dict.fromkeys(mesh.material for mesh in meshes))
    binary = bytearray()
    views: list[dict[str, object]] = []
    accessors: list[dict[str, object]] = []

    def add_accessor(data: bytes, target: int, **fields: object) -> int:
        accessors.append({"bufferView": len(views), **fields})
        views.append({"buffer": 0, "byteOffset": len(binary), "byteLength": len(data), "target": target})
        binary.extend(data)
        return len(accessors) - 1

    nodes: list[dict[str, object]] = []
    mesh_entries: list[dict[str, object]] = []
    for mesh in meshes:
        points = b"".join(struct.pack("<3f", *_snap(point)) for point in mesh.positions)
        # glTF requires the bounds of the stored 32-bit values.
        axes = list(zip(*struct.iter_unpack("<3f", points)))
        positions = add_accessor(
            points,
            _ARRAY_BUFFER,
            componentType=_FLOAT,
            type="VEC3",
            count=len(mesh.positions),
            min=[min(axis) for axis in axes],
            max=[max(axis) for axis in axes],
        )
        indices = add_accessor(
            b"".join(struct.pack("<3I", *triangle) for triangle in mesh.triangles),
            _ELEMENT_ARRAY_BUFFER,
            componentType=_UNSIGNED_INT,
            type="SCALAR",
            count=3 * len(mesh.triangles),
        )
        material = materials.index(mesh.material)
        primitive = {"attributes": {"POSITION": positions}, "indices": indices, "material": material}
        nodes.append({"name": mesh.name, "mesh": len(mesh_entries)})
        mesh_entries.append({"name": mesh.name, "primitives": [primitive]})
    nodes.extend({"name": empty.name, "translation": _snap(empty.position)} for empty in empties)

    document = {
        "asset": {"version": "2.0", "generator": "navbake glb_writer.py"},
        "scene": 0,
        "scenes": [{"name": scene_name, "nodes": list(range(len(nodes)))}],
        "nodes": nodes,
        "meshes": mesh_entries,
        "materials": [_material_json(material) for material in materials],
        "accessors": accessors,
        "bufferViews": views,
        "buffers": [{"byteLength": len(binary)}],
    }
    body = _chunk(b"JSON", json.dumps(document, separators=(",", ":")).encode(), b" ")
    body += _chunk(b"BIN\0", bytes(binary), b"\0")
    return struct.pack("<4sII", b"glTF", 2, 12 + len(body)) + body
