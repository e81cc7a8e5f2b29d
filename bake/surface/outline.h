#pragma once

#include <vector>

#include "bake/surface/surface.h"

namespace navbake {

inline constexpr std::uint32_t kNoLimit = ~0U;

/// A straight part of the edge of the surface, which lies to its left.
struct Limit {
  Vec2 from;
  Vec2 to;
  CellId cell = 0;
  std::uint32_t previous = kNoLimit;  ///< the limits that it meets, in whichever cell
  std::uint32_t next = kNoLimit;

  [[nodiscard]] Vec2 inward() const { return leftOf(normalized(to - from)); }
};

/// A straight part of a cell's outline, with one thing beyond it.
struct Stretch {
  Vec2 from;
  std::uint32_t limit = kNoLimit;  ///< if the surface ends here
  CellId beyond = 0;               ///< otherwise
};

/// The edge of the surface as linked loops, across cells and floors.
struct Outline {
  std::vector<Limit> limits;
  std::vector<std::vector<Stretch>> cells;  ///< counter-clockwise round each cell

  /// Whether the surface's edge turns right at the end of a limit, as it does round an obstacle.
  [[nodiscard]] bool bendsAfter(std::uint32_t limit) const;
};

/// The limits of one cell, which are not linked to others.
std::vector<Limit> limitsOf(CellId cell, const Surface& surface);

Outline outlineOf(const Surface& surface);
/// The outline of some cells only. Outline::cells has one entry for each, and loops are broken where they lead to
/// others.
Outline outlineOf(const Surface& surface, std::span<const CellId> cells);

}  // namespace navbake
