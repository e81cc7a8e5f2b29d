// Tells whether anything in an area of a level has changed from one bake to another.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "bake/links/link.h"

namespace navbake {

/// Each triangle, piece, border and cell has a hash, and an area's digest is the sum of those that touch it. Their
/// order need not count, since the surface lists everything by position, and faces that tie give the same distance.
class LevelDigest {
 public:
  LevelDigest() = default;
  explicit LevelDigest(const Arena& arena);

  [[nodiscard]] std::uint64_t of(const Box2& area) const;

 private:
  static constexpr std::size_t kRun = 32;  // items that follow each other, and share a box of the tree

  struct Item {
    std::array<float, 4> bounds{};  // the least x and y, and then the greatest
    std::uint64_t hash = 0;

    static Item of(const Box2& box, std::uint64_t hash) {
      const auto narrow = [](double value) { return static_cast<float>(value); };
      return {{narrow(box.lo.x), narrow(box.lo.y), narrow(box.hi.x), narrow(box.hi.y)}, hash};
    }
    /// 1 or 0, with no branch to mispredict.
    [[nodiscard]] unsigned touches(const Item& other) const {
      const auto bit = [](bool holds) { return static_cast<unsigned>(holds); };
      return bit(bounds[0] <= other.bounds[2]) & bit(bounds[1] <= other.bounds[3]) & bit(other.bounds[0] <= bounds[2]) &
             bit(other.bounds[1] <= bounds[3]);
    }
  };

  std::vector<Item> items_;
  BoxTree runs_;
};

}  // namespace navbake
