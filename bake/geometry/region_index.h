#pragma once

#include "bake/core/box_tree.h"
#include "bake/geometry/convex.h"
#include "bake/geometry/region.h"

namespace navbake {

/// Answers questions about small parts of a large region quickly.
class RegionIndex {
 public:
  explicit RegionIndex(const Region& region);

  [[nodiscard]] bool contains(Vec2 p) const;
  /// Whether any of the region is in a box.
  [[nodiscard]] bool comesNear(const Box2& box) const;

  /// Narrows `polygon` to a convex part of it that still holds all that it shares with the region.
  /// Returns whether they share anything.
  bool narrow(Convex& polygon) const;

 private:
  std::vector<Segment> sides_;
  BoxTree tree_;
};

}  // namespace navbake
