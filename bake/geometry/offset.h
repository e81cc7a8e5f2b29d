// Growing and shrinking regions. Each function returns rings that may cross themselves: the result is the area that
// they wind round a positive number of times, which subtract() extracts along with any other cut.
#pragma once

#include "bake/geometry/convex.h"
#include "bake/geometry/region.h"

namespace navbake {

/// The rings moved outward by a `distance` that is small beside their sides.
Region grownRings(const Region& region, double distance);
/// The same for a convex outline, less the corners that hullOf drops by `tolerance`.
Convex grownHull(const Convex& outline, double distance, double tolerance);

/// The region less the nooks that a disc of `radius` hardly reaches into, and the parts that are too small to hold one.
/// What is at least `radius` from its outline loses no more than `tolerance`.
Region lessNooks(const Region& region, double radius, double tolerance);

/// The part of a region that is at least `radius` from its outline.
///
/// The arc round a corner is replaced by tangents, so the result never comes nearer than `radius` and gives up at
/// most `overshoot`. Where that would narrow a passage, a tangent is laid square across it, and the passage keeps its
/// exact width.
Region shrunkRings(const Region& region, double radius, double overshoot);

}  // namespace navbake
