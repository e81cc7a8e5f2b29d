// Telling stairs and slopes from level ground.
#pragma once

#include <span>

#include "bake/surface/surface.h"

namespace navbake {

struct Relief {
  double leastSlope = 10;    ///< in degrees
  double leastRiser = 0.05;  ///< in metres
  double deepestTread = 1;   ///< between two risers of one flight, in metres

  /// Walk, stairs or slope, by the ground along a route.
  [[nodiscard]] EdgeType typeOf(std::span<const Vec3> route, const Surface& surface) const;
};

}  // namespace navbake
