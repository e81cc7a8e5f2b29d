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

/// The Voronoi diagram of sites on the surface.
///
/// A site competes in its own cell, and in the next one only if it wins part of the passage between them. So a domain
/// spreads over connected ground alone, and never through a wall or onto another floor.
class Diagram {
 public:
  explicit Diagram(const Outline& outline) : outline_(outline), shares_(outline.cells.size()) {}

  /// Returns the sites whose domains may have changed, in order. An earlier site goes on competing wherever it did, so
  /// it may keep a plot that these have cut off from it.
  std::vector<SiteId> add(std::span<const Spot> sites);

  [[nodiscard]] std::vector<Plot> domainOf(SiteId site) const;

 private:
  /// The part of a passage that a site owns.
  struct Frontage {
    CellId beyond = 0;
    SiteId site = 0;
    Vec2 from;
    Vec2 to;
  };
  struct CellShare {
    std::vector<SiteId> sites;        // in order
    std::vector<Plot> plots;          // likewise
    std::vector<Frontage> frontages;  // in the order of the cells beyond
  };

  [[nodiscard]] double lead(Vec2 p, SiteId site, SiteId rival) const;
  void cutOff(Plot& plot, SiteId rival, std::vector<Plot::Side>& kept) const;
  void divide(CellId cell);
  [[nodiscard]] std::vector<CellId> neighboursOf(const std::vector<CellId>& cells) const;
  [[nodiscard]] bool beats(const Frontage& theirs, const Frontage& ours) const;
  bool addNewSites(CellId cell);

  const Outline& outline_;
  std::vector<Vec2> points_;
  std::vector<CellShare> shares_;
  std::vector<std::vector<CellId>> cellsOf_;  // where each site competes, in order
};

}  // namespace navbake
