#pragma once

#include "bake/collision/collision.h"

namespace navbake {

/// What hides one point from another: whatever is solid, but for glass. Doors are taken as open.
class Sightlines {
 public:
  /// `solid` is the sector's own collision. It must outlive this.
  explicit Sightlines(const Collision& solid);

  [[nodiscard]] bool hides(Vec3 from, Vec3 to, Blockers* recent = nullptr) const;
  /// The first thing that does.
  [[nodiscard]] std::optional<RayHit> obstacle(Vec3 from, Vec3 to) const;

 private:
  const Collision* opaque_;
};

}  // namespace navbake
