"""Prints a path through the demo level, from the folder that holds keep.navpack."""

from ctypes import CDLL, Structure, byref, c_double, c_int32, c_size_t, c_void_p


class Path(Structure):
    _fields_ = [("length", c_double), ("cost", c_double), ("pointers", c_void_p * 2), ("counts", c_int32 * 2)]


lib = CDLL("libnavbake.so")
lib.navbake_load_file.restype = lib.navbake_planner_new.restype = c_void_p
graph = c_void_p(lib.navbake_load_file(b"keep.navpack", None, None, c_size_t(0)))
planner = c_void_p(lib.navbake_planner_new(graph))
point, path = c_double * 3, Path()
if lib.navbake_find_path(planner, point(0, 0, 16), point(-6.5, 0, -5.6), None, 0, byref(path)) != 0:
    raise SystemExit("no path")
print(f"a path of {path.length:.2f} m with {path.counts[0]} points")
