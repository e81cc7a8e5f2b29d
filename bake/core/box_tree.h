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

#include "bake/core/vec.h"

namespace navbake {

/// A fixed set of boxes, searched by overlap. A search may also report boxes that miss by a float's rounding.
/// The same boxes always give the same order of reports, and any number of threads may search at once.
class BoxTree {
 public:
  BoxTree() = default;
  /// Calls job(i) for each i below a count, as parallelFor does.
  using Spread = void (*)(std::size_t, const std::function<void(std::size_t)>&);

  /// The tree is the same with `spread` as without.
  explicit BoxTree(std::span<const Box3> boxes, Spread spread = nullptr);

  /// The tree of boxOf(item) for each item of a range.
  template <class Items, class BoxOf>
  static BoxTree of(const Items& items, BoxOf boxOf, Spread spread = nullptr) {
    if (spread != nullptr && items.size() >= kWorthSpreading) {
      std::vector<Box3> boxes(items.size());
      spread(items.size(), [&](std::size_t i) { boxes[i] = boxOf(items[i]); });
      return BoxTree(boxes, spread);
    }
    std::vector<Box3> boxes;
    boxes.reserve(items.size());
    for (const auto& item : items) boxes.push_back(boxOf(item));
    return BoxTree(boxes);
  }

  /// Calls visit(index) for each box that touches `box`.
  template <class Visit>
  void forEach(const Box3& box, Visit visit) const {
    const Bounds bounds = rounded(box);
    search([&](const Node& node) { return lanesTouching(node, bounds); }, visit);
  }

  /// What forEach finds, in order. For results that boxes elsewhere must not change.
  [[nodiscard]] std::vector<std::uint32_t> touching(const Box3& box) const;

  /// As forEach, but only for boxes that are kept. If keeps(box) is true, it must be for any box that holds that one.
  template <class Keeps, class Visit>
  void forEachWhere(const Box3& box, Keeps keeps, Visit visit) const {
    const Bounds bounds = rounded(box);
    search(
        [&](const Node& node) {
          unsigned lanes = lanesTouching(node, bounds);
          for (unsigned rest = lanes; rest != 0; rest &= rest - 1) {
            const auto i = static_cast<unsigned>(std::countr_zero(rest));
            const Box3 own{{node.lo[0][i], node.lo[1][i], node.lo[2][i]},
                           {node.hi[0][i], node.hi[1][i], node.hi[2][i]}};
            lanes ^= (keeps(own) ? 0U : 1U) << i;
          }
          return lanes;
        },
        visit);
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
  static constexpr unsigned kLanes = 4;
  static constexpr std::size_t kWorthSpreading = 2048;  // items

  struct Bounds {
    std::array<float, 3> lo;
    std::array<float, 3> hi;
  };
  /// Laid out so that the four children are tested at once, by vector instructions.
  struct Node {
    std::array<std::array<float, kLanes>, 3> lo;
    std::array<std::array<float, kLanes>, 3> hi;
    std::array<std::uint32_t, kLanes> child;  ///< a node's index, or an item's
    unsigned usedLanes;
    unsigned itemLanes;
  };
  struct Item;

  static Bounds rounded(const Box3& box) {
    // 2^-22 of a value is at least two steps of a float, so the result always holds the box.
    const auto down = [](double v) { return static_cast<float>(v * (v > 0 ? 1 - 0x1p-22 : 1 + 0x1p-22)); };
    return {{down(box.lo.x), down(box.lo.y), down(box.lo.z)}, {-down(-box.hi.x), -down(-box.hi.y), -down(-box.hi.z)}};
  }

  static unsigned lanesTouching(const Node& node, const Bounds& box) {
#ifdef __SSE2__
    const auto meets = [&](unsigned axis) {
      return _mm_and_ps(_mm_cmple_ps(_mm_loadu_ps(node.lo[axis].data()), _mm_set1_ps(box.hi[axis])),
                        _mm_cmpge_ps(_mm_loadu_ps(node.hi[axis].data()), _mm_set1_ps(box.lo[axis])));
    };
    return static_cast<unsigned>(_mm_movemask_ps(_mm_and_ps(_mm_and_ps(meets(0), meets(1)), meets(2)))) &
           node.usedLanes;
#else
    std::array<unsigned, kLanes> hit{1, 2, 4, 8};
    for (unsigned axis = 0; axis < 3; ++axis) {
      for (unsigned i = 0; i < kLanes; ++i) {
        hit[i] &= (node.lo[axis][i] <= box.hi[axis] ? ~0U : 0U) & (node.hi[axis][i] >= box.lo[axis] ? ~0U : 0U);
      }
    }
    return (hit[0] | hit[1] | hit[2] | hit[3]) & node.usedLanes;
#endif
  }

  template <class LanesOf, class Visit>
  void search(LanesOf lanesOf, Visit& visit) const {
    if (nodes_.empty()) return;
    // The tree is balanced: at most 16 levels, each of which leaves three nodes waiting.
    std::array<std::uint32_t, 64> waiting;  // NOLINT(cppcoreguidelines-pro-type-member-init)
    std::array<std::uint32_t, 64> found;    // NOLINT(cppcoreguidelines-pro-type-member-init)
    waiting[0] = 0;
    for (std::size_t count = 1; count > 0;) {
      // Every child is written and only some are counted, since a branch for each would be mispredicted.
      std::size_t items = 0;
      while (count > 0 && items + kLanes <= found.size()) {
        const Node& node = nodes_[waiting[--count]];
        const unsigned lanes = lanesOf(node);
        for (unsigned lane = 0; lane < kLanes; ++lane) {
          waiting[count] = found[items] = node.child[lane];
          count += (lanes & ~node.itemLanes) >> lane & 1U;
          items += (lanes & node.itemLanes) >> lane & 1U;
        }
      }
      for (std::size_t i = 0; i < items; ++i) visit(found[i]);
    }
  }

  /// Fills the nodes from `index` on, and returns the first that is left.
  std::uint32_t build(std::span<Item> items, std::span<const Box3> boxes, std::uint32_t index, Spread spread,
                      Bounds& bounds);

  std::vector<Node> nodes_;
};

}  // namespace navbake
