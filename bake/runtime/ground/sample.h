#pragma once

#include <span>

#include "bake/core/ring.h"
#include "bake/runtime/random.h"

namespace navbake::runtime {

/// Anywhere in a convex, counter-clockwise ring, with equal chance.
inline Vec3 randomPointIn(std::span<const Vec3> ring, SeededRandom& random) {
  std::size_t corner = std::min<std::size_t>(2, ring.size() - 1);
  for (double rest = random.between(0, signedArea(ring)); corner + 1 < ring.size(); ++corner) {
    rest -= cross(plan(ring[corner - 1] - ring[0]), plan(ring[corner] - ring[0])) / 2;
    if (rest <= 0) break;
  }
  const double outward = std::sqrt(random.between(0, 1));
  return mix(ring[0], mix(ring[previousIndex(corner, ring.size())], ring[corner], random.between(0, 1)), outward);
}

}  // namespace navbake::runtime
