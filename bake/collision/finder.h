#pragma once

#if __has_include(<embree4/rtcore.h>)
#include <embree4/rtcore.h>
#else
#include <embree3/rtcore.h>
#endif

#include <vector>

#include "bake/collision/collision.h"
#include "bake/collision/triangle_index.h"

namespace navbake {

/// Casts rays. Embree finds the clusters of triangles that a ray comes near, and those are tested in double precision.
class Collision::Finder {
 public:
  Finder(const Sector& sector, const std::function<bool(const Object&)>& includes);

  /// Every hit within `allWithin`, and beyond that the nearest and those within `tie` of it. Nearest first.
  [[nodiscard]] std::vector<RayHit> hitsAlong(Vec3 origin, Vec3 direction, double reach, double allWithin,
                                              double tie) const;

  /// Collision::surelyBlocks, or else Collision::blocks.
  [[nodiscard]] bool blocks(Vec3 from, Vec3 to, bool surely, Blockers* recent) const;

  /// From the lowest triangle to the highest.
  [[nodiscard]] double height() const { return height_; }

  [[nodiscard]] const TriangleIndex& index() const { return index_; }

 private:
  void buildScene();

  /// Calls visit(triangle, distance) for those that a ray meets, in no fixed order and some twice. It returns how far
  /// to look from then on, or a negative number to stop. Distances are in lengths of `direction`.
  template <class Visit>
  void cast(Vec3 origin, Vec3 direction, double reach, Visit visit) const;

  const Sector& sector_;
  TriangleIndex index_;
  Vec3 origin_;          // of Embree's single-precision coordinates
  double rounding_ = 0;  // more than those can be out by, in metres
  double height_ = 0;
  std::unique_ptr<RTCDeviceTy, void (*)(RTCDevice)> device_;
  std::unique_ptr<RTCSceneTy, void (*)(RTCScene)> scene_;
};

}  // namespace navbake
