#pragma once

#include <span>

#include "bake/core/box_tree.h"
#include "bake/model/graph.h"

namespace navbake {

/// Where a straight leg comes nearest to a border, seen from above.
struct Pinch {
  double clearance = 0;
  Vec3 onLeg;
  Vec3 onBorder;
};

Pinch pinchBetween(Vec3 from, Vec3 to, const Border& border);

/// Finds the walls and ledges beside a route, in the working frame. The borders must outlive it.
class BorderIndex {
 public:
  explicit BorderIndex(std::span<const Border> borders)
      : borders_(borders),
        tree_(BoxTree::of(
            borders, [](const Border& b) { return boxAround(b.from, b.to); }, nullptr,
            chainsOf(borders, [](const Border& b) { return std::array{b.from, b.to}; }))) {}

  /// The narrowest pinch that `counts`, among borders within `rise` of the leg's heights. If none is narrower than
  /// `cap`, its clearance is `cap` and its points mean nothing.
  template <class Counts>
  [[nodiscard]] Pinch narrowest(Vec3 from, Vec3 to, double cap, double rise, Counts counts) const {
    Pinch best{.clearance = cap};
    const Box3 box = boxAround(from, to);
    const Box3 space = column(plan(box).grown(cap), box.lo.z - rise, box.hi.z + rise);
    tree_.forEachAlong(space, plan(from), plan(to), cap, [&](std::uint32_t i) {
      if (!boxAround(plan(borders_[i].from), plan(borders_[i].to)).touches(plan(box).grown(best.clearance))) return;
      const Pinch pinch = pinchBetween(from, to, borders_[i]);
      if (pinch.clearance < best.clearance && counts(pinch)) best = pinch;
    });
    return best;
  }

  /// The tree of the borders' bounds.
  [[nodiscard]] const BoxTree& tree() const { return tree_; }

 private:
  std::span<const Border> borders_;
  BoxTree tree_;
};

}  // namespace navbake
