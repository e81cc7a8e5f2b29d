#include "bake/core/box_tree.h"

#include <algorithm>

namespace navbake {

struct BoxTree::Item {
  std::array<float, 3> centre;
  std::uint32_t index;
};

namespace {

/// Moves the items that pass a test to the front, and counts them. It has no branch to mispredict.
template <class Item, class Test>
std::size_t moveToFront(std::span<Item> items, Test passes) {
  std::size_t count = 0;
  for (Item& place : items) {
    const Item item = place;
    place = items[count];
    items[count] = item;
    count += passes(item) ? 1U : 0U;
  }
  return count;
}

/// As std::nth_element along an axis, but with few branches to mispredict. That takes over if the pivots keep being
/// poor.
template <class Item>
void selectLeast(std::span<Item> items, std::size_t count, std::size_t axis) {
  const auto keyOf = [axis](const Item& item) { return item.centre[axis]; };
  for (auto rounds = 2 * std::bit_width(items.size()); rounds > 0; --rounds) {
    if (count == 0 || count >= items.size()) return;
    const float first = keyOf(items[items.size() / 4]);
    const float last = keyOf(items[3 * items.size() / 4]);
    const float pivot = std::clamp(keyOf(items[items.size() / 2]), std::min(first, last), std::max(first, last));
    std::size_t less = moveToFront(items, [&](const Item& item) { return keyOf(item) < pivot; });
    if (less == 0) {
      less = moveToFront(items, [&](const Item& item) { return keyOf(item) <= pivot; });
      if (count <= less) return;
    }
    items = count <= less ? items.first(less) : items.subspan(less);
    if (count > less) count -= less;
  }
  std::ranges::nth_element(items, items.begin() + static_cast<std::ptrdiff_t>(count), {}, keyOf);
}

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
  selectLeast(items, count, axis);
}

/// Of each child of a node but its last. It is a multiple of four where it can be, so that the lowest nodes are full.
std::size_t shareOf(std::size_t items) { return items <= 4 ? 1 : (items + 15) / 16 * 4; }

std::uint32_t nodeCountFor(std::size_t items) {
  const std::size_t share = shareOf(items);
  if (share == 1) return 1;
  const std::size_t rest = items % share;
  return 1 + static_cast<std::uint32_t>(items / share) * nodeCountFor(share) + (rest > 1 ? nodeCountFor(rest) : 0);
}

}  // namespace

BoxTree::BoxTree(std::span<const Box3> boxes, Spread spread) {
  std::vector<Item> items;
  items.reserve(boxes.size());
  const auto middle = [](double lo, double hi) { return std::isfinite(lo + hi) ? static_cast<float>(lo + hi) : 0.0F; };
  for (std::uint32_t i = 0; i < boxes.size(); ++i) {
    const auto& [lo, hi] = boxes[i];
    if (!boxes[i].empty()) items.push_back({{middle(lo.x, hi.x), middle(lo.y, hi.y), middle(lo.z, hi.z)}, i});
  }
  if (items.empty()) return;
  nodes_.resize(nodeCountFor(items.size()));
  Bounds all{};
  build(items, boxes, 0, spread, all);
}

std::vector<std::uint32_t> BoxTree::touching(const Box3& box) const {
  std::vector<std::uint32_t> found;
  forEach(box, [&](std::uint32_t i) { found.push_back(i); });
  std::ranges::sort(found);
  return found;
}

std::uint32_t BoxTree::build(std::span<Item> items, std::span<const Box3> boxes, std::uint32_t index, Spread spread,
                             Bounds& bounds) {
  const std::size_t share = shareOf(items.size());
  const bool atOnce = spread != nullptr && items.size() >= kWorthSpreading;
  const std::size_t half = std::min(2 * share, items.size());
  const auto partitionHalf = [&](std::size_t i) { partition(i == 0 ? items.first(half) : items.subspan(half), share); };
  if (share > 1) partition(items, half);
  if (atOnce) {
    spread(2, partitionHalf);
  } else if (share > 1) {
    partitionHalf(0);
    partitionHalf(1);
  }
  Node node{};
  std::array<Bounds, kLanes> inner{};
  const auto partIn = [&](std::size_t lane) {
    return items.subspan(lane * share, std::min(share, items.size() - lane * share));
  };
  const auto lanes = static_cast<unsigned>((items.size() + share - 1) / share);
  std::uint32_t next = index + 1;
  for (unsigned lane = 0; lane < lanes; ++lane) {
    const std::span<Item> part = partIn(lane);
    node.usedLanes |= 1U << lane;
    node.child[lane] = part.size() == 1 ? part[0].index : next;
    if (part.size() == 1) {
      node.itemLanes |= 1U << lane;
      inner[lane] = rounded(boxes[part[0].index]);
    } else {
      next = atOnce ? next + nodeCountFor(part.size()) : build(part, boxes, next, nullptr, inner[lane]);
    }
  }
  if (atOnce) {
    spread(lanes, [&](std::size_t lane) { build(partIn(lane), boxes, node.child[lane], spread, inner[lane]); });
  }
  bounds = inner[0];
  for (unsigned lane = 0; lane < lanes; ++lane) {
    for (std::size_t k = 0; k < 3; ++k) {
      node.lo[k][lane] = inner[lane].lo[k];
      node.hi[k][lane] = inner[lane].hi[k];
      bounds.lo[k] = std::min(bounds.lo[k], inner[lane].lo[k]);
      bounds.hi[k] = std::max(bounds.hi[k], inner[lane].hi[k]);
    }
  }
  nodes_[index] = node;
  return next;
}

}  // namespace navbake
