// Changes to a mesh in place. Each touches only the polygons that it is given, and their neighbours. The sides of those
// may get new numbers, but polygons keep theirs. Call `weld` on each afterwards.
#pragma once

#include "bake/runtime/ground/mesh.h"

namespace navbake::runtime {

/// Makes room for so many in a row, and returns the first.
PolygonId takePolygons(Mesh& mesh, std::uint32_t count);
SideId takeSides(Mesh& mesh, std::uint32_t count);

/// A convex, counter-clockwise ring, with no neighbours yet.
PolygonId addPolygon(Mesh& mesh, std::span<const Vec3> ring, MeshFace face);
/// Appends its neighbours to `bared`.
void removePolygon(Mesh& mesh, PolygonId polygon, std::vector<PolygonId>& bared);

/// Makes two sides each other's twins. The edges are those by which each is crossed.
void linkSides(Mesh& mesh, SideId a, SideId b, EdgeId there, EdgeId back);
/// Joins two polygons along whatever they share that has no neighbour yet, dividing their sides as needed. Sides
/// within `tolerance` metres of each other are one. Returns false if they share nothing.
bool joinPolygons(Mesh& mesh, PolygonId a, PolygonId b, EdgeId there, EdgeId back, double tolerance);
/// Takes out the corners that were inserted for neighbours that have gone.
void healSides(Mesh& mesh, PolygonId polygon);

/// Gives the corners that meet at one place a single vertex, and one position seen from above, so that no line slips
/// between them.
void weldCorner(Mesh& mesh, SideId corner);
void weld(Mesh& mesh, PolygonId polygon);

}  // namespace navbake::runtime
