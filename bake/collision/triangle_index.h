// Finds the triangles near a box. Embree only searches by spheres, and one round an agent holds thousands of dense
// triangles that its body is nowhere near.
//
// A tree holds clusters: a few triangles that follow each other in the file and lie together. Each triangle's box is
// one word, in 16ths of its cluster's, so that one subtraction compares all six sides.
#pragma once

#include <algorithm>
#include <functional>

#include "bake/core/box_tree.h"
#include "bake/geometry/convex.h"
#include "bake/model/scene.h"

namespace navbake {

class TriangleIndex {
 public:
  /// Of the triangles whose objects are included.
  TriangleIndex(const Sector& sector, const std::function<bool(const Object&)>& includes);

  /// Until this is called, only the boxes can be asked for.
  void buildTree();

  /// Of the boxes that hold the clusters, for a tree of another kind. A cluster may have several.
  [[nodiscard]] std::size_t boxCount() const { return clusters_.size() + chains_.size(); }
  [[nodiscard]] Box3 boxAt(std::uint32_t number) const;
  [[nodiscard]] std::uint32_t clusterIn(std::uint32_t box) const {
    return box < clusters_.size() ? box : chains_[box - clusters_.size()].item;
  }

  /// Calls visit(number) for at least the triangles whose boxes touch `box`, until it returns false. Where many lie
  /// together, they are passed over if mayTouch(their box) is false.
  template <class MayTouch, class Visit>
  void forEach(const Box3& box, MayTouch mayTouch, Visit visit) const {
    bool goesOn = true;
    tree_.forEach(box, [&](std::uint32_t index) {
      if (!goesOn) return;
      const Cluster& cluster = clusters_[index];
      const unsigned near = membersNear(cluster, box);
      if (std::popcount(near) <= 4 || mayTouch(cluster.bounds())) goesOn = visitEach(cluster, near, visit);
    });
  }

  /// Calls visit(index) for at least the clusters that touch `box`.
  template <class Visit>
  void forEachCluster(const Box3& box, Visit visit) const {
    tree_.forEach(box, visit);
  }

  /// As forEach, for the triangles of one cluster that a ray may meet within `reach`.
  template <class Visit>
  void forEachAlong(std::uint32_t index, Vec3 origin, Vec3 direction, double reach, Visit visit) const {
    const Cluster& cluster = clusters_[index];
    unsigned near = cluster.members;
    if (direction.x == 0 && direction.y == 0) {
      near = membersNear(cluster, boxAround(origin, raised(origin, direction.z * reach)).grown(kRounding));
    } else if (cluster.count > 4) {
      const Box3 bounds = cluster.bounds().grown(kRounding);
      Interval within{0, reach};
      for (const auto axis : {&Vec3::x, &Vec3::y, &Vec3::z}) {
        if (direction.*axis == 0) continue;
        const double perMetre = 1 / direction.*axis;
        const double one = (bounds.lo.*axis - origin.*axis) * perMetre;
        const double other = (bounds.hi.*axis - origin.*axis) * perMetre;
        within = within.within({std::min(one, other), std::max(one, other)});
      }
      if (within.empty()) return;
      near = membersNear(cluster,
                         boxAround(origin + direction * within.lo, origin + direction * within.hi).grown(kRounding));
    }
    visitEach(cluster, near, visit);
  }

 private:
  static constexpr double kRounding = 1e-6;  // metres
  static constexpr std::size_t kMostMembers = 16;
  static constexpr double kLastStep = 15;
  /// The fifth bit of each of six fields. It survives a subtraction if that field did not borrow.
  static constexpr std::uint32_t kGuards = 0x21084210U;

  struct Cluster {
    std::array<float, 3> corner{};
    std::array<float, 3> scale{};  // steps a metre
    std::uint32_t first = 0;       // triangle
    std::uint32_t firstBox = 0;
    std::uint16_t count = 0;
    std::uint16_t members = 0;  // a bit for each of those that has an area

    [[nodiscard]] Box3 bounds() const {
      const Vec3 lo{corner[0], corner[1], corner[2]};
      return {lo, lo + Vec3{1.0 / scale[0], 1.0 / scale[1], 1.0 / scale[2]} * (kLastStep + 1)};
    }
    /// Three fields that rise with one point's coordinates, and three that fall with another's.
    [[nodiscard]] std::uint32_t word(Vec3 rising, Vec3 falling) const {
      const auto steps = [&](Vec3 p) {
        const auto step = [&](double value, std::size_t axis) {
          const double exact = (value - corner[axis]) * scale[axis];
          return static_cast<std::uint32_t>(std::min(std::max(0.0, exact), kLastStep)) << (5 * axis);
        };
        return step(p.x, 0) | step(p.y, 1) | step(p.z, 2);
      };
      return steps(rising) | (steps(falling) ^ 0x3DEFU) << 15U;
    }
  };

  /// A bit for each member whose box touches this one. A fixed count and a table let it compile to vector instructions.
  [[nodiscard]] unsigned membersNear(const Cluster& cluster, const Box3& box) const {
    static constexpr std::array<unsigned, kMostMembers> kBits{1,   2,   4,    8,    16,   32,   64,    128,
                                                              256, 512, 1024, 2048, 4096, 8192, 16384, 32768};
    const std::uint32_t limits = cluster.word(box.hi, box.lo) | kGuards;
    const std::uint32_t* boxes = &boxes_[cluster.firstBox];
    unsigned near = 0;
    for (std::size_t i = 0; i < kMostMembers; ++i) near |= ((limits - boxes[i]) & kGuards) == kGuards ? kBits[i] : 0;
    return near & cluster.members;
  }

  template <class Visit>
  static bool visitEach(const Cluster& cluster, unsigned members, const Visit& visit) {
    for (; members != 0; members &= members - 1) {
      if (!visit(cluster.first + static_cast<unsigned>(std::countr_zero(members)))) return false;
    }
    return true;
  }

  struct Run {
    std::uint32_t first = 0;
    std::uint32_t end = 0;
    std::uint32_t firstBox = 0;
  };

  /// Also sets their boxes.
  std::vector<Cluster> clustersOf(Run run, TriangleSpan triangles);

  std::vector<std::uint32_t> boxes_;  // one for each triangle, and kMostMembers to spare
  std::vector<Cluster> clusters_;
  std::vector<ChainBox> chains_;
  BoxTree tree_;
};

}  // namespace navbake
