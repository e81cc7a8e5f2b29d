// Cuts a convex polygon into convex parts, by one plane after another. The parts are exact, but for the straight sides
// that stand in for curves, which always leave more room and never less.
#pragma once

#include "bake/runtime/ground/footprint.h"

namespace navbake::runtime {

/// Round the corner of a wall, a carved mesh keeps up to this share more than the radius: 1 / cos(7.5 degrees) - 1.
inline constexpr double kCarvingLoss = 0.009;
/// Parts meet to within this distance, in metres.
inline constexpr double kPartsMeet = 1e-6;

struct Part {
  std::vector<Vec3> ring;
  double surcharge = 0;
};

/// A polygon that is folded must be cut along its fan first, or the heights of its parts would be wrong.
std::vector<Part> flatPartsOf(std::span<const Vec3> ring, bool folded);

/// Leaves only what is inside a box.
void keepWithin(std::vector<Part>& parts, const Box2& box);
/// Takes away what is within `radius` of the borders, on the agent's floor.
void keepFromWalls(std::vector<Part>& parts, std::span<const Border> borders, const AgentProfile& agent, double radius);
/// Divides the parts at the footprint's edge. Those inside cost more, or are taken away for an obstacle.
void divideAt(std::vector<Part>& parts, const Footprint& footprint);

}  // namespace navbake::runtime
