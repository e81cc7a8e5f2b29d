#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

#include "bake/core/box_chain.h"

namespace navbake {

/// A fixed set of boxes, searched by overlap. A search may also report boxes that miss by a float's rounding.
/// The same boxes always give the same order of reports, and any number of threads may search at once.
class BoxTree {
 public:
  BoxTree() = default;
  /// Calls job(i) for each i below a count, as parallelFor does.
  using Spread = void (*)(std::size_t, const std::function<void(std::size_t)>&);

  explicit BoxTree(std::span<const Box3> boxes) : BoxTree(of(boxes, std::identity())) {}

  /// The tree of boxOf(item) for each item of a range. It is the same with `spread` as without. An item that has
  /// boxes in `chains` may be passed over by a search that touches none of them, seen from above.
  template <class Items, class BoxOf>
  static BoxTree of(const Items& items, BoxOf boxOf, Spread spread = nullptr, std::span<const ChainBox> chains = {}) {
    std::vector<Item> own(items.size());
    const auto fill = [&](std::size_t run) {
      for (std::size_t i = run * kRun; i < std::min(own.size(), (run + 1) * kRun); ++i) {
        own[i] = itemOf(boxOf(items[i]), i);
      }
    };
    const std::size_t runs = (own.size() + kRun - 1) / kRun;
    if (runs <= 2) spread = nullptr;
    if (spread != nullptr) spread(runs, fill);
    for (std::size_t run = 0; spread == nullptr && run < runs; ++run) fill(run);
    return {std::move(own), spread, chains};
  }

  /// Calls visit(index) for each box that touches `box`.
  template <class Visit>
  void forEach(const Box3& box, Visit visit) const {
    forEachWhere(box, [](const Box3& /*any*/) { return true; }, visit);
  }

  /// What forEach finds, in order. For results that boxes elsewhere must not change.
  [[nodiscard]] std::vector<std::uint32_t> touching(const Box3& box) const;
  /// The same for the boxes that are over or under any of some areas.
  [[nodiscard]] std::vector<std::uint32_t> over(std::span<const Box2> areas) const;

  /// As forEach, but only for boxes that are kept. If keeps(box) is true, it must be for any box that holds that one.
  template <class Keeps, class Visit>
  void forEachWhere(const Box3& box, Keeps keeps, Visit visit) const {
    if (nodes_.empty()) return;
    const Bounds bounds = rounded(box);
    std::array<const Node*, std::size_t{kLanes} * kMostLevels> waiting;  // NOLINT(*-member-init)
    waiting[0] = nodes_.data();
    std::size_t count = 1;
    if (chainsRoot_ > 0) {
      // A wide search would meet many boxes of each chain.
      const bool isWide = std::min(box.size().x, box.size().y) > 2 * kChainPitch;
      waiting[count++] = &nodes_[isWide ? chainedItemsRoot_ : chainsRoot_];
    }
    std::vector<std::uint32_t> chained;
    while (count > 0) {
      const Node& node = *waiting[--count];
      const unsigned touching = lanesTouching(node, bounds);
      for (unsigned rest = touching & node.nodeLanes; rest != 0; rest &= rest - 1) {
        const auto lane = static_cast<unsigned>(std::countr_zero(rest));
        if (keeps(node.boxOf(lane))) waiting[count++] = &node + node.child[lane];
      }
      for (unsigned rest = touching & node.itemLanes; rest != 0; rest &= rest - 1) {
        const auto lane = static_cast<unsigned>(std::countr_zero(rest));
        const std::uint32_t index = node.child[lane];
        if (keeps(node.boxOf(lane)) && (index < kChained || isNewAmong(chained, index))) visit(index & ~kChained);
      }
    }
  }

  /// As forEach, but only for boxes that come within `margin` of the line through a and b, seen from above.
  template <class Visit>
  void forEachAlong(const Box3& box, Vec2 a, Vec2 b, double margin, Visit visit) const {
    const Vec2 across = leftOf(normalized(b - a));
    const auto isNear = [&](const Box3& own) {
      const Vec2 half = plan(own.size()) * 0.5;
      const double reach = std::abs(across.x) * half.x + std::abs(across.y) * half.y + margin;
      return std::abs(dot(plan(own.lo) + half - a, across)) <= reach;
    };
    forEachWhere(box, isNear, visit);
  }

 private:
  /// A search waits on each level in turn, while more lanes cost little. Sixteen are twice as quick as four.
  static constexpr unsigned kLanes = 16;
  static constexpr unsigned kMostLevels = 16;
  static constexpr std::size_t kRun = 1024;             // items for one job
  static constexpr std::uint32_t kChained = 1U << 31U;  // marks the index of an item that has several boxes

  /// The fourth numbers are spare, so that a vector instruction takes a whole corner.
  struct Bounds {
    std::array<float, 4> lo;
    std::array<float, 4> hi;
  };
  struct Item {
    Bounds bounds;
    std::uint32_t index;
  };
  /// Laid out so that four children are tested at once, by vector instructions.
  struct alignas(16) Node {
    std::array<std::array<float, kLanes>, 3> lo;
    std::array<std::array<float, kLanes>, 3> hi;
    std::array<std::uint32_t, kLanes> child;  ///< an item's index, or how far on a node is
    unsigned nodeLanes;
    unsigned itemLanes;

    [[nodiscard]] Box3 boxOf(unsigned lane) const {
      return {{lo[0][lane], lo[1][lane], lo[2][lane]}, {hi[0][lane], hi[1][lane], hi[2][lane]}};
    }
  };
  class Builder;

  BoxTree(std::vector<Item> items, Spread spread, std::span<const ChainBox> chains);

  /// Adds it to the sorted list, unless it is there.
  static bool isNewAmong(std::vector<std::uint32_t>& found, std::uint32_t index);

  static Item itemOf(const Box3& box, std::size_t index);

  static Bounds rounded(const Box3& box) {
    // 2^-22 of a value is at least two steps of a float, so the result always holds the box.
    const auto down = [](double v) { return static_cast<float>(v * (1 - std::copysign(0x1p-22, v))); };
    return {{down(box.lo.x), down(box.lo.y), down(box.lo.z)}, {-down(-box.hi.x), -down(-box.hi.y), -down(-box.hi.z)}};
  }

  static unsigned lanesTouching(const Node& node, const Bounds& box) {
    unsigned lanes = 0;
#ifdef __SSE2__
    for (unsigned first = 0; first < kLanes; first += 4) {
      const auto meets = [&](unsigned axis) {
        return _mm_and_ps(_mm_cmpge_ps(_mm_set1_ps(box.hi[axis]), _mm_load_ps(&node.lo[axis][first])),
                          _mm_cmple_ps(_mm_set1_ps(box.lo[axis]), _mm_load_ps(&node.hi[axis][first])));
      };
      lanes |= static_cast<unsigned>(_mm_movemask_ps(_mm_and_ps(_mm_and_ps(meets(0), meets(1)), meets(2)))) << first;
    }
#else
    for (unsigned lane = 0; lane < kLanes; ++lane) {
      unsigned meets = 1;
      for (unsigned axis = 0; axis < 3; ++axis) {
        meets &= (node.lo[axis][lane] <= box.hi[axis] ? 1U : 0U) & (node.hi[axis][lane] >= box.lo[axis] ? 1U : 0U);
      }
      lanes |= meets << lane;
    }
#endif
    return lanes;
  }

  std::vector<Node> nodes_;  // the first is the root for the items that have no chains
  std::uint32_t chainedItemsRoot_ = 0;
  std::uint32_t chainsRoot_ = 0;
};

}  // namespace navbake
