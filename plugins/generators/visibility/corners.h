#pragma once

#include <vector>

#include "bake/surface/outline.h"
#include "bake/zones/zones.h"

namespace navbake {

/// A place where a shortest path may bend.
struct Corner {
  Spot spot;
  Vec2 inwardBefore;  ///< the unit normals of the two sides that meet there
  Vec2 inwardAfter;
  bool isOfDetour = false;  ///< of ground that a path may also cross

  /// Whether a line in this unit direction only grazes the obstacle, as a path that bends here must.
  [[nodiscard]] bool isGrazedBy(Vec2 direction) const;
  /// The rightmost and the leftmost direction of a wedge that holds half of those. The rest are their opposites.
  [[nodiscard]] std::pair<Vec2, Vec2> grazingWedge() const;
};

/// The corners of the surface that point into it. Neighbours are merged into one corner further out, by no more than
/// `tolerance` metres, where that leaves any passage at least as much room as it takes.
std::vector<Corner> cornersOf(const Surface& surface, double tolerance);

/// The corners of ground that is walked on, but that a path may do better to go round, or an actor may avoid: water,
/// low ceilings, costly areas, and stairs and ramps that rise from a level floor. `tolerance` is as for cornersOf.
std::vector<Corner> cornersOfDetours(const Surface& surface, const Zones& zones, double tolerance);

}  // namespace navbake
