// The tree is built from the top down by the surface area heuristic, with a sample of the boxes in a few bins (Wald,
// "On fast Construction of SAH-based Bounding Volume Hierarchies", 2007). A node splits its largest part until its
// lanes are full.
#include "bake/core/box_tree.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "bake/core/lists.h"

namespace navbake {
namespace {

constexpr std::uint32_t kEmptyBox = ~0U;
/// Stands for infinity, in metres, so that sums and areas are numbers.
constexpr float kFar = 1e15F;

}  // namespace

class BoxTree::Builder {
 public:
  struct Part {
    std::span<Item> items;
    Bounds bounds{};
  };

  static Part partOf(std::span<Item> items) {
    Bounds bounds = kNothing;
    for (const Item& item : items) add(bounds, item.bounds);
    return {items, bounds};
  }

  /// Appends the node of a part, and then those under it.
  static void build(const Part& whole, unsigned level, Spread spread, std::vector<Node>& nodes) {
    Room room;
    const std::span<const Part> parts = divide(whole, level >= kMostLevels / 2, room);
    std::array<std::vector<Node>, kLanes> built;
    if (spread != nullptr) {
      spread(parts.size(), [&](std::size_t lane) {
        if (parts[lane].items.size() > 1) build(parts[lane], level + 1, nullptr, built.at(lane));
      });
    }
    const std::size_t own = nodes.size();
    nodes.emplace_back();
    for (unsigned lane = 0; lane < parts.size(); ++lane) {
      Node& node = nodes[own];
      const auto& [items, bounds] = parts[lane];
      for (std::size_t axis = 0; axis < 3; ++axis) {
        node.lo[axis][lane] = bounds.lo[axis];
        node.hi[axis][lane] = bounds.hi[axis];
      }
      (items.size() == 1 ? node.itemLanes : node.nodeLanes) |= 1U << lane;
      node.child[lane] = items.size() == 1 ? items[0].index : static_cast<std::uint32_t>(nodes.size() - own);
      if (spread != nullptr) {
        nodes.insert(nodes.end(), built.at(lane).begin(), built.at(lane).end());
        built.at(lane) = std::vector<Node>();
      } else if (items.size() > 1) {
        build(parts[lane], level + 1, nullptr, nodes);
      }
    }
  }

 private:
  using Room = std::array<Part, kLanes>;

  /// The items whose two ends add up to less than `sum` along an axis go first.
  struct Cut {
    std::size_t axis = 0;
    float sum = 0;
  };

  static constexpr Bounds kNothing{{kFar, kFar, kFar, kFar}, {-kFar, -kFar, -kFar, -kFar}};

  static void add(Bounds& bounds, Bounds other) {
    for (std::size_t i = 0; i < 4; ++i) other.lo[i] = std::min(other.lo[i], bounds.lo[i]);
    for (std::size_t i = 0; i < 4; ++i) other.hi[i] = std::max(other.hi[i], bounds.hi[i]);
    bounds = other;
  }

  /// In proportion to the chance that a search meets it.
  static float areaOf(const Bounds& bounds) {
    constexpr float kUsualSearch = 0.5;  // metres across
    const auto size = [&](std::size_t axis) { return bounds.hi[axis] - bounds.lo[axis] + kUsualSearch; };
    return size(0) * size(1) + size(1) * size(2) + size(2) * size(0);
  }

  static float sumOf(const Item& item, std::size_t axis) { return item.bounds.lo[axis] + item.bounds.hi[axis]; }

  /// `evenly` is by counts alone, so that eight more levels hold any number of items.
  static std::span<const Part> divide(const Part& whole, bool evenly, Room& parts) {
    const auto weightOf = [&](const Part& part) {
      if (part.items.size() <= kLanes) return -1.0;
      return evenly ? static_cast<double>(part.items.size()) : double{areaOf(part.bounds)};
    };
    parts[0] = whole;
    std::size_t count = 1;
    for (; count < kLanes; ++count) {
      Part& largest = *std::ranges::max_element(std::span(parts).first(count), {}, weightOf);
      if (largest.items.size() <= kLanes) break;
      const std::size_t firsts = split(largest, evenly);
      parts[count] = partOf(largest.items.subspan(firsts));
      largest = partOf(largest.items.first(firsts));
    }
    // The items of small parts take the lanes that are left.
    for (Part& part : std::span(parts).first(count)) {
      if (count + part.items.size() - 1 > kLanes) continue;
      for (Item& item : part.items.subspan(1)) parts[count++] = {{&item, 1}, item.bounds};
      part = {part.items.first(1), part.items[0].bounds};
    }
    return std::span(parts).first(count);
  }

  /// Moves some of the items to the front, and counts them.
  static std::size_t split(const Part& part, bool evenly) {
    const std::span<Item> items = part.items;
    if (const auto cut = evenly ? std::nullopt : cheapestCut(part)) {
      // It has no branch to mispredict, as std::partition has.
      std::size_t count = 0;
      for (Item& place : items) {
        const bool goesFirst = sumOf(place, cut->axis) < cut->sum;
        std::swap(place, items[count]);
        count += goesFirst ? 1U : 0U;
      }
      if (count > 0 && count < items.size()) return withFullLeaves(items, count, cut->axis);
    }
    const auto sizeAlong = [&](std::size_t axis) { return part.bounds.hi[axis] - part.bounds.lo[axis]; };
    const auto axis = std::ranges::max({0U, 1U, 2U}, {}, sizeAlong);
    std::ranges::nth_element(items, items.begin() + std::ssize(items) / 2, {},
                             [&](const Item& item) { return sumOf(item, axis); });
    return items.size() / 2;
  }

  /// Near the leaves, moves a cut that would make one more of them than the items need. It saves a fifth of the memory.
  static std::size_t withFullLeaves(std::span<Item> items, std::size_t count, std::size_t axis) {
    const std::size_t over = count % kLanes;
    const std::size_t inLastLeaf = (items.size() - 1) % kLanes + 1;
    if (items.size() > std::size_t{kLanes} * kLanes || over == 0 || over >= inLastLeaf) return count;
    const std::size_t fewer = count - over;
    const std::size_t more = fewer + inLastLeaf;
    const std::size_t moved = more == items.size() || (fewer > 0 && over < inLastLeaf - over) ? fewer : more;
    std::ranges::nth_element(moved < count ? items.first(count) : items.subspan(count), items.subspan(moved).begin(),
                             {}, [&](const Item& item) { return sumOf(item, axis); });
    return moved;
  }

  static std::optional<Cut> cheapestCut(const Part& part) {
    constexpr std::size_t kBins = 8;
    constexpr std::size_t kSample = 48;
    struct Bin {
      Bounds bounds = kNothing;
      float count = 0;

      float join(const Bin& other) {
        add(bounds, other.bounds);
        count += other.count;
        return count > 0 ? areaOf(bounds) * count : std::numeric_limits<float>::infinity();
      }
    };
    std::optional<Cut> best;
    float leastCost = std::numeric_limits<float>::infinity();
    const std::size_t stride = part.items.size() / kSample + 1;
    for (std::size_t axis = 0; axis < 3; ++axis) {
      const float first = 2 * part.bounds.lo[axis];
      const float binsPerSum = (kBins - 0.01F) / (2 * part.bounds.hi[axis] - first + 1e-6F);
      std::array<Bin, kBins> bins;
      for (std::size_t i = 0; i < part.items.size(); i += stride) {
        Bin& bin = bins[static_cast<unsigned>((sumOf(part.items[i], axis) - first) * binsPerSum)];
        add(bin.bounds, part.items[i].bounds);
        ++bin.count;
      }
      std::array<float, kBins> costsAfter{};
      Bin after;
      for (std::size_t k = kBins - 1; k > 0; --k) costsAfter[k] = after.join(bins[k]);
      Bin before;
      for (std::size_t k = 1; k < kBins; ++k) {
        const float cost = before.join(bins[k - 1]) + costsAfter[k];
        if (cost >= leastCost) continue;
        leastCost = cost;
        best = {axis, first + static_cast<float>(k) / binsPerSum};
      }
    }
    return best;
  }
};

BoxTree::Item BoxTree::itemOf(const Box3& box, std::size_t index) {
  const bool holdsAny = box.lo.x <= box.hi.x && box.lo.y <= box.hi.y && box.lo.z <= box.hi.z;
  Item item{rounded(box), holdsAny ? static_cast<std::uint32_t>(index) : kEmptyBox};
  for (float& value : item.bounds.lo) value = std::min(std::max(value, -kFar), kFar);
  for (float& value : item.bounds.hi) value = std::min(std::max(value, -kFar), kFar);
  return item;
}

BoxTree::BoxTree(std::vector<Item> items, Spread spread, std::span<const ChainBox> chains) {
  std::vector<Item> chainedItems;
  std::vector<Item> chainBoxes;
  for (const auto& [box, index] : chains) {
    Item& item = items[index];
    chainBoxes.push_back(itemOf(column(box, item.bounds.lo[2], item.bounds.hi[2]), index | kChained));
    if (std::exchange(item.index, kEmptyBox) != kEmptyBox) chainedItems.push_back({item.bounds, index});
  }
  const auto addRoot = [&](std::vector<Item> own) {
    const auto root = static_cast<std::uint32_t>(nodes_.size());
    std::erase_if(own, [](const Item& item) { return item.index == kEmptyBox; });
    nodes_.reserve(root + own.size() / 12 + 1);  // as real levels need
    if (own.empty()) nodes_.emplace_back();
    if (!own.empty()) Builder::build(Builder::partOf(own), 0, spread, nodes_);
    return root;
  };
  if (items.empty()) return;
  addRoot(std::move(items));
  if (!chains.empty()) {
    chainedItemsRoot_ = addRoot(std::move(chainedItems));
    chainsRoot_ = addRoot(std::move(chainBoxes));
  }
  if (nodes_.capacity() > nodes_.size() + nodes_.size() / 8) nodes_.shrink_to_fit();
}

bool BoxTree::isNewAmong(std::vector<std::uint32_t>& found, std::uint32_t index) {
  const auto place = std::ranges::lower_bound(found, index);
  if (place != found.end() && *place == index) return false;
  found.insert(place, index);
  return true;
}

std::vector<std::uint32_t> BoxTree::touching(const Box3& box) const {
  std::vector<std::uint32_t> found;
  forEach(box, [&](std::uint32_t i) { found.push_back(i); });
  std::ranges::sort(found);
  return found;
}

std::vector<std::uint32_t> BoxTree::over(std::span<const Box2> areas) const {
  std::vector<std::uint32_t> found;
  for (const Box2& area : areas) forEach(column(area), [&](std::uint32_t i) { found.push_back(i); });
  sortUnique(found);
  return found;
}

}  // namespace navbake
