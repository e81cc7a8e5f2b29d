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

/// Finds candidate triangles for rays with Embree, which works in floats about the middle of the level.
class Collision::Finder {
 public:
  Finder(const Sector& sector, const std::function<bool(const Object&)>& includes);

  /// Every hit within `allWithin`, and beyond that at least the nearest and those within `tie` of it. Nearest first.
  [[nodiscard]] std::vector<RayHit> hitsAlong(Vec3 origin, Vec3 direction, double reach, double allWithin,
                                              double tie) const;

  [[nodiscard]] bool surelyBlocks(Vec3 from, Vec3 to) const;

  [[nodiscard]] Vec3 origin() const { return origin_; }
  /// From the lowest triangle to the highest.
  [[nodiscard]] double height() const { return height_; }

  [[nodiscard]] const TriangleIndex& index() const { return index_; }

 private:
  void buildScene(const std::vector<std::uint32_t>& triangles);

  const Sector& sector_;
  TriangleIndex index_;                        // its order of the triangles is Embree's
  std::vector<std::array<float, 3>> corners_;  // which Embree reads
  Vec3 origin_;
  double height_ = 0;
  std::unique_ptr<RTCDeviceTy, void (*)(RTCDevice)> device_;
  std::unique_ptr<RTCSceneTy, void (*)(RTCScene)> scene_;
};

}  // namespace navbake
