#include "bake/core/box_tree.h"

#include <algorithm>

namespace navbake {

struct BoxTree::Item {
  std::array<float, 3> centre;
  std::uint32_t index;
};

namespace {

/// Puts the first `count` items along the widest spread of centres before the rest.
template <class Item>
void partition(std::span<Item> items, std::size_t count) {
  if (count >= items.size()) return;
  std::array<float, 3> lo = items[0].centre;
  std::array<float, 3> hi = lo;
  for (const Item& item : items) {
    for (std::size_t k = 0; k < 3; ++k) {
      lo[k] = std::min(lo[k], item.centre[k]);
      hi[k] = std::max(hi[k], item.centre[k]);
    }
  }
  std::size_t axis = hi[1] - lo[1] > hi[0] - lo[0] ? 1 : 0;
  if (hi[2] - lo[2] > hi[axis] - lo[axis]) axis = 2;
  std::nth_element(items.begin(), items.begin() + static_cast<std::ptrdiff_t>(count), items.end(),
                   [axis](const Item& a, const Item& b) { return a.centre[axis] < b.centre[axis]; });
}

}  // namespace

BoxTree::BoxTree(std::span<const Box3> boxes) {
  std::vector<Item> items;
  items.reserve(boxes.size());
  const auto middle = [](double lo, double hi) { return std::isfinite(lo + hi) ? static_cast<float>(lo + hi) : 0.0F; };
  for (std::uint32_t i = 0; i < boxes.size(); ++i) {
    const auto& [lo, hi] = boxes[i];
    if (!boxes[i].empty()) items.push_back({{middle(lo.x, hi.x), middle(lo.y, hi.y), middle(lo.z, hi.z)}, i});
  }
  if (items.empty()) return;
  nodes_.reserve(items.size() / 2 + 1);
  Bounds all{};
  build(items, boxes, all);
}

std::uint32_t BoxTree::build(std::span<Item> items, std::span<const Box3> boxes, Bounds& bounds) {
  // Children take a multiple of four items where they can, so that the lowest nodes are full.
  const std::size_t share = items.size() <= kLanes ? 1 : (items.size() + 15) / 16 * kLanes;
  if (share > 1) {
    const std::size_t half = std::min(2 * share, items.size());
    partition(items, half);
    partition(items.first(half), share);
    partition(items.subspan(half), share);
  }
  const auto index = static_cast<std::uint32_t>(nodes_.size());
  nodes_.emplace_back();
  Node node{};
  for (unsigned lane = 0; lane * share < items.size(); ++lane) {
    const std::span<Item> part = items.subspan(lane * share, std::min(share, items.size() - lane * share));
    Bounds inner = rounded(boxes[part[0].index]);
    node.child[lane] = part.size() == 1 ? part[0].index : build(part, boxes, inner);
    node.usedLanes |= 1U << lane;
    node.itemLanes |= part.size() == 1 ? 1U << lane : 0;
    for (std::size_t k = 0; k < 3; ++k) {
      node.lo[k][lane] = inner.lo[k];
      node.hi[k][lane] = inner.hi[k];
      bounds.lo[k] = lane == 0 ? inner.lo[k] : std::min(bounds.lo[k], inner.lo[k]);
      bounds.hi[k] = lane == 0 ? inner.hi[k] : std::max(bounds.hi[k], inner.hi[k]);
    }
  }
  nodes_[index] = node;
  return index;
}

}  // namespace navbake
