#pragma once

#include "bake/zones/zones.h"
#include "plugins/generators/visibility/corners.h"

namespace navbake {

/// The corners of ground that is walked on, but that a path may do better to go round, or an actor may avoid: water,
/// low ceilings, costly areas, and stairs and ramps that rise from a level floor. `tolerance` is as for cornersOf.
std::vector<Corner> cornersOfDetours(const Surface& surface, const Zones& zones, double tolerance);

}  // namespace navbake
