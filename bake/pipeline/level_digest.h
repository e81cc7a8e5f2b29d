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

    [[nodiscard]] Box2 box() const { return {{bounds[0], bounds[1]}, {bounds[2], bounds[3]}}; }
  };

  std::vector<Item> items_;
  BoxTree runs_;
};

}  // namespace navbake
