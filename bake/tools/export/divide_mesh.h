#pragma once

#include "bake/runtime/ground/mesh.h"

namespace navbake {

/// A copy in which no polygon crosses a line of a square grid, which has a corner at `origin`.
runtime::Mesh dividedByGrid(const runtime::Mesh& mesh, Vec2 origin, double width);

}  // namespace navbake
