"""Tests the shared library through ctypes, in a folder with the demo level as keep.navpack and côte 城.navpack."""

import ctypes
import math
import pathlib
import unittest
from concurrent.futures import ThreadPoolExecutor
from ctypes import POINTER, Structure, byref, c_char_p, c_double, c_int32, c_size_t, c_uint32, c_void_p

FOUND, NO_ROUTE, START_OFF_GRAPH, SEARCHING, BAD_ARGUMENT = 0, 2, 3, 5, -1
DOOR, SLICED, ACTION = 3, 8, 1


class Vec3(Structure):
    _fields_ = [("x", c_double), ("y", c_double), ("z", c_double)]


class LoadOptions(Structure):
    _fields_ = [("method", c_char_p), ("agent", c_char_p), ("streams", c_int32)]


class Step(Structure):
    _fields_ = [
        ("launch", Vec3),
        ("seconds", c_double),
        ("type", c_int32),
        ("first", c_int32),
        ("last", c_int32),
        ("object", c_char_p),
        ("kind", c_char_p),
    ]


class Path(Structure):
    _fields_ = [
        ("length", c_double),
        ("cost", c_double),
        ("points", POINTER(Vec3)),
        ("steps", POINTER(Step)),
        ("point_count", c_int32),
        ("step_count", c_int32),
    ]


class Hit(Structure):
    _fields_ = [("position", Vec3), ("normal", Vec3), ("distance", c_double)]


class Shape(Structure):
    _fields_ = [
        ("position", Vec3),
        ("half", Vec3),
        ("degrees", c_double),
        ("radius", c_double),
        ("height", c_double),
        ("kind", c_int32),
        ("corner_count", c_int32),
        ("corners", POINTER(Vec3)),
    ]


class Event(Structure):
    _fields_ = [("position", Vec3), ("kind", c_int32), ("agent", c_int32), ("step", Step)]


def open_library() -> ctypes.CDLL:
    library = ctypes.CDLL("libnavbake.so")
    for name in ("load", "load_file", "actor_new", "planner_new", "crowd_new"):
        getattr(library, f"navbake_{name}").restype = c_void_p
    library.navbake_edge_type_name.restype = c_char_p
    return library


def point(x: float, y: float, z: float) -> object:
    return byref(Vec3(x, y, z))


class LibraryTest(unittest.TestCase):
    def setUp(self) -> None:
        self.lib = open_library()
        self.assertEqual(self.lib.navbake_abi_version(), 1)
        self.yard, self.cell = point(0, 0, 16), point(-6.5, 0, -5.6)
        self.graph = self.own("graph", self.lib.navbake_load_file("côte 城.navpack".encode(), None, None, c_size_t()))
        self.planner = self.own("planner", self.lib.navbake_planner_new(self.graph))

    def own(self, kind: str, address: int | None) -> c_void_p:
        self.assertIsNotNone(address)
        self.addCleanup(getattr(self.lib, f"navbake_{kind}_free"), c_void_p(address))
        return c_void_p(address)

    def find(self, planner: c_void_p, actor: c_void_p | None = None, flags: int = 0) -> tuple[int, Path]:
        path = Path()
        return self.lib.navbake_find_path(planner, self.yard, self.cell, actor, flags, byref(path)), path

    def test_a_path_has_its_steps_and_is_the_same_in_slices(self) -> None:
        status, path = self.find(self.planner)
        self.assertEqual(status, FOUND)
        self.assertAlmostEqual(path.points[path.point_count - 1].x, -6.5)
        steps = [(self.lib.navbake_edge_type_name(step.type), step.object) for step in path.steps[: path.step_count]]
        self.assertEqual(steps, [(b"door", b"door_gate"), (b"door", b"door_hall"), (b"door", b"door_cell")])

        status, sliced = self.find(self.planner, flags=SLICED)
        self.assertEqual(status, SEARCHING)
        while status == SEARCHING:
            status = self.lib.navbake_advance_path(self.planner, c_uint32(10), byref(sliced))
        self.assertEqual((status, sliced.length), (FOUND, path.length))

    def test_an_actor_or_a_lock_bars_a_door(self) -> None:
        actor = self.own("actor", self.lib.navbake_actor_new(c_double(0.4)))
        self.assertEqual(self.lib.navbake_actor_set_bias(actor, DOOR, c_double(math.inf)), 1)
        self.assertEqual(self.find(self.planner, actor)[0], NO_ROUTE)
        self.assertEqual(self.lib.navbake_set_open(self.graph, b"door_cell", 0), 1)
        self.assertEqual(self.find(self.planner)[0], NO_ROUTE)

    def test_a_ray_meets_an_obstacle(self) -> None:
        barrel, hit = Shape(position=Vec3(0, 0, 14), radius=0.5, height=2), Hit()
        self.assertGreaterEqual(self.lib.navbake_add_obstacle(self.graph, byref(barrel)), 0)
        self.assertEqual(self.lib.navbake_raycast(self.graph, self.yard, point(0, 0, 14), None, byref(hit)), 1)
        self.assertAlmostEqual(hit.distance, 1.1, delta=0.02)

    def test_tiles_stream_from_memory(self) -> None:
        pack, options = pathlib.Path("keep.navpack").read_bytes(), LoadOptions(streams=1)
        graph = self.own("graph", self.lib.navbake_load(pack, c_size_t(len(pack)), byref(options), None, c_size_t()))
        planner = self.own("planner", self.lib.navbake_planner_new(graph))
        self.assertEqual(self.find(planner)[0], START_OFF_GRAPH)
        self.assertEqual(self.lib.navbake_set_sector_loaded(graph, b"level", 1), self.lib.navbake_tile_count(graph))
        self.assertEqual(self.find(planner)[0], FOUND)

    def test_an_agent_passes_each_door(self) -> None:
        crowd, event = self.own("crowd", self.lib.navbake_crowd_new(self.graph)), Event()
        agent = self.lib.navbake_crowd_add(crowd, self.yard, None, c_double(4), 0)
        self.assertEqual(self.lib.navbake_crowd_seek(crowd, agent, self.cell), 1)
        seen = []
        for _ in range(400):
            for index in range(self.lib.navbake_crowd_step(crowd, c_double(0.05))):
                self.lib.navbake_crowd_event(crowd, index, byref(event))
                seen.append(event.step.object if event.kind == ACTION else event.kind)
        self.assertEqual(seen, [b"door_gate", b"door_hall", b"door_cell", 0])

    def test_threads_share_a_graph(self) -> None:
        """They do run at once, since ctypes gives up the interpreter's lock for each call."""
        planners = [self.own("planner", self.lib.navbake_planner_new(self.graph)) for _ in range(4)]
        with ThreadPoolExecutor(len(planners)) as pool:
            lengths = pool.map(lambda planner: {self.find(planner)[1].length for _ in range(100)}, planners)
        self.assertEqual(list(lengths), [{self.find(self.planner)[1].length}] * 4)

    def test_mistakes_are_reported(self) -> None:
        error = ctypes.create_string_buffer(200)
        self.assertIsNone(self.lib.navbake_load_file("無.navpack".encode(), None, error, c_size_t(len(error))))
        self.assertIn("無.navpack: no such file", error.value.decode())
        self.assertEqual(self.find(c_void_p())[0], BAD_ARGUMENT)
        self.assertEqual(self.lib.navbake_add_obstacle(self.graph, byref(Shape(kind=9))), BAD_ARGUMENT)


if __name__ == "__main__":
    unittest.main()
