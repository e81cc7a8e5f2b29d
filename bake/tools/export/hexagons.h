#pragma once

#include "bake/runtime/ground/mesh.h"

namespace navbake {

/// Divides a polygon by diagonals into parts of at most six corners, which is all that Detour allows. A part lists the
/// sides that begin at its corners.
std::vector<std::vector<runtime::SideId>> hexagonsOf(const runtime::Mesh& mesh, runtime::PolygonId polygon);

}  // namespace navbake
