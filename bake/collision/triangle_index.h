// Finds the triangles near a box. Embree only searches by spheres, and one round an agent holds thousands of dense
// triangles that its body is nowhere near.
//
// A tree holds clusters: a few triangles that follow each other in the file and lie together. Each triangle's box is
// one word, in 512ths of its cluster's, so that one subtraction compares all six sides.
#pragma once

#include <algorithm>

#include "bake/core/box_tree.h"
#include "bake/model/scene.h"

namespace navbake {

class TriangleIndex {
 public:
  TriangleIndex() = default;
  /// Of the triangles with these numbers.
  TriangleIndex(const Sector& sector, std::vector<std::uint32_t> triangles);

  [[nodiscard]] const std::vector<std::uint32_t>& triangles() const { return triangles_; }

  /// Calls visit(number) for at least the triangles whose boxes touch `box`, until it returns false. Where many lie
  /// together, they are passed over if mayTouch(their box) is false.
  template <class MayTouch, class Visit>
  void forEach(const Box3& box, MayTouch mayTouch, Visit visit) const {
    bool goesOn = true;
    tree_.forEach(box, [&](std::uint32_t index) {
      if (!goesOn) return;
      const Cluster& cluster = clusters_[index];
      const std::uint64_t limits = cluster.word(box.hi, box.lo) | kGuards;
      unsigned near = 0;
      unsigned count = 0;
      for (std::uint32_t i = 0; i < cluster.count; ++i) {
        const unsigned touches = ((limits - boxes_[cluster.first + i]) & kGuards) == kGuards ? 1U : 0U;
        near |= touches << i;
        count += touches;
      }
      if (count > 4 && !mayTouch(cluster.bounds())) return;
      for (; near != 0 && goesOn; near &= near - 1) {
        goesOn = visit(triangles_[cluster.first + static_cast<unsigned>(std::countr_zero(near))]);
      }
    });
  }

 private:
  static constexpr double kLastStep = 511;
  /// The tenth bit of each of six fields. It survives a subtraction if that field did not borrow.
  static constexpr std::uint64_t kGuards = 0x0802008020080200U;

  struct Cluster {
    std::array<float, 3> corner{};
    std::array<float, 3> scale{};  // steps a metre
    std::uint32_t first = 0;       // in triangles_
    std::uint32_t count = 0;

    [[nodiscard]] Box3 bounds() const {
      const Vec3 lo{corner[0], corner[1], corner[2]};
      return {lo, lo + Vec3{1.0 / scale[0], 1.0 / scale[1], 1.0 / scale[2]} * (kLastStep + 1)};
    }
    /// Three fields that rise with one point's coordinates, and three that fall with another's.
    [[nodiscard]] std::uint64_t word(Vec3 rising, Vec3 falling) const {
      const auto steps = [&](Vec3 p) {
        const auto step = [&](double value, std::size_t axis) {
          const double exact = (value - corner[axis]) * scale[axis];
          return static_cast<std::uint32_t>(std::min(std::max(0.0, exact), kLastStep)) << (10 * axis);
        };
        return step(p.x, 0) | step(p.y, 1) | step(p.z, 2);
      };
      return steps(rising) | std::uint64_t{steps(falling) ^ 0x1FF7FDFFU} << 30U;
    }
  };

  void addCluster(const Box3& bounds, std::span<const Box3> members);

  std::vector<std::uint32_t> triangles_;
  std::vector<std::uint64_t> boxes_;  // one for each
  std::vector<Cluster> clusters_;
  BoxTree tree_;
};

}  // namespace navbake
