#pragma once

#include <span>
#include <vector>

#include "bake/surface/outline.h"

namespace navbake {

/// An index into the list of sites.
using SiteId = std::uint32_t;
inline constexpr SiteId kNoSite = ~0U;

/// The convex part of one cell of the surface that is nearer to one site than to any other that reaches the cell.
struct Plot {
  /// Runs from `from` to the next side's.
  struct Side {
    Vec2 from;
    SiteId rival = kNoSite;     ///< the site beyond, if this side lies within the cell
    std::uint32_t stretch = 0;  ///< otherwise, the stretch of the cell's outline that it lies on
  };

  SiteId site = 0;
  CellId cell = 0;
  std::vector<Side> sides;  ///< counter-clockwise

  [[nodiscard]] Vec2 endOf(std::size_t side) const { return sides[nextIndex(side, sides.size())].from; }
};

/// The Voronoi diagram of sites on the surface: for each site, the plots of its domain.
///
/// A site competes in its own cell, and in the next one only if it wins part of the passage between them. So a domain
/// spreads over connected ground alone, and never through a wall or onto another floor.
std::vector<std::vector<Plot>> domainsOf(std::span<const Spot> sites, const Outline& outline);

}  // namespace navbake
