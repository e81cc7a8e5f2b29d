// Cuts polygons to fit Detour's tiles, and its limit on corners.
#pragma once

#include "bake/runtime/ground/mesh.h"

namespace navbake {

/// A copy in which no polygon crosses a line of a square grid, which has a corner at `origin`.
runtime::Mesh dividedByGrid(const runtime::Mesh& mesh, Vec2 origin, double width);

/// Divides a polygon by diagonals into parts of at most six corners, which is all that Detour allows. A part lists the
/// sides that begin at its corners.
std::vector<std::vector<runtime::SideId>> hexagonsOf(const runtime::Mesh& mesh, runtime::PolygonId polygon);

}  // namespace navbake
