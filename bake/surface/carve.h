#pragma once

#include <vector>

#include "bake/geometry/convex.h"

namespace navbake {

/// Convex pieces that make up `area` less the blockers. A blocker with two corners is a wall of no thickness: it
/// removes nothing, but no piece lies across it.
std::vector<Convex> carve(const Convex& area, const std::vector<Convex>& blockers);

}  // namespace navbake
