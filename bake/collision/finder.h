#pragma once

#if __has_include(<embree4/rtcore.h>)
#include <embree4/rtcore.h>
#else
#include <embree3/rtcore.h>
#endif

#include <vector>

#include "bake/collision/collision.h"

namespace navbake {

/// Finds candidate triangles: for shapes by their boxes, and for rays with Embree, which works in floats about the
/// middle of the level.
class Collision::Finder {
 public:
  Finder(const Sector& sector, const std::function<bool(const Object&)>& includes);

  /// Every hit within `allWithin`, and beyond that at least the nearest and those within `tie` of it. Nearest first.
  [[nodiscard]] std::vector<RayHit> hitsAlong(Vec3 origin, Vec3 direction, double reach, double allWithin,
                                              double tie) const;

  [[nodiscard]] bool surelyBlocks(Vec3 from, Vec3 to) const;
  [[nodiscard]] std::vector<bool> surelyBlocks(Vec3 from, std::span<const Vec3> ends) const;
  [[nodiscard]] Vec3 origin() const { return origin_; }
  /// From the lowest triangle to the highest.
  [[nodiscard]] double height() const { return height_; }

  /// Calls visit(bounds, triangles) for at least the clusters of triangles that touch a box.
  template <class Visit>
  void forEachCluster(const Box3& box, Visit visit) const {
    clusterTree_.forEach(box, [&](std::uint32_t i) {
      visit(clusters_[i].bounds, std::span(triangles_).subspan(clusters_[i].first, clusters_[i].count));
    });
  }

 private:
  /// A few triangles that follow each other in the file and lie together. Embree only searches by spheres, and one
  /// round an agent holds thousands of dense triangles that its body is nowhere near.
  struct Cluster {
    Box3 bounds;
    std::uint32_t first = 0;  // in triangles_
    std::uint32_t count = 0;
  };

  void addToCluster(const Box3& bounds, double& largest);

  const Sector& sector_;
  std::vector<Cluster> clusters_;
  BoxTree clusterTree_;
  std::vector<std::uint32_t> triangles_;       // the sector's number for each of Embree's
  std::vector<std::array<float, 3>> corners_;  // which Embree reads
  Vec3 origin_;
  double height_ = 0;
  std::unique_ptr<RTCDeviceTy, void (*)(RTCDevice)> device_;
  std::unique_ptr<RTCSceneTy, void (*)(RTCScene)> scene_;
};

}  // namespace navbake
