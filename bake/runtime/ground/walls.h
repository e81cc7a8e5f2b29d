#pragma once

#include "bake/runtime/ground/mesh.h"

namespace navbake::runtime {

/// The walls and ledges of one sector, in the working frame.
class Walls {
 public:
  Walls(std::vector<Border> borders, const AgentProfile& agent);

  /// Whether one stands between two points, on the floor of the second. The first may be right against it.
  [[nodiscard]] bool part(Vec3 point, Vec3 feet) const;

  /// Calls visit(border) for each that comes within `reach` of a convex polygon, on its floor.
  template <class Visit>
  void forEachNear(std::span<const Vec3> ring, double reach, Visit visit) const {
    const Box3 box = boxAround(ring);
    tree_.forEach(column(plan(box).grown(reach), box.lo.z - gap_ - reach, box.hi.z + gap_ + reach),
                  [&](std::uint32_t i) {
                    if (isNear(borders_[i], ring, reach)) visit(borders_[i]);
                  });
  }

  [[nodiscard]] bool isNear(const Border& border, std::span<const Vec3> ring, double reach) const;

 private:
  std::vector<Border> borders_;
  BoxTree tree_;
  double step_;
  double gap_;
};

}  // namespace navbake::runtime
