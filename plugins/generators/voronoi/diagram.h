#pragma once

#include <functional>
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

/// The plots of one site. They are valid until the diagram gets more sites.
using Domain = std::vector<std::reference_wrapper<const Plot>>;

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

  [[nodiscard]] Domain domainOf(SiteId site) const;
  [[nodiscard]] bool hasSiteAt(CellId cell, Vec2 point) const;
  [[nodiscard]] const Outline& outline() const { return outline_; }

 private:
  /// The part of a passage that a site owns.
  struct Frontage {
    CellId beyond = 0;
    SiteId site = 0;
    Vec2 from;
    Vec2 to;
  };
  struct Bisector {
    Vec2 middle;
    Vec2 toSite;

    /// Positive where p is nearer to the site than to its rival.
    [[nodiscard]] double leadAt(Vec2 p) const { return dot(p - middle, toSite); }
  };
  struct CellShare {
    std::vector<SiteId> sites;        // in order
    std::vector<SiteId> newcomers;    // likewise; those that it is not yet divided among
    std::vector<Plot> plots;          // likewise
    std::vector<Frontage> frontages;  // in the order of the cells beyond
    std::uint32_t dividedIn = 0;      // the last such round
    std::uint32_t reachedIn = 0;      // the last round in which a neighbour was divided
  };

  [[nodiscard]] Bisector bisectorOf(SiteId site, SiteId rival) const;
  /// Returns whether the rival took any of it.
  bool cutOff(Plot& plot, SiteId rival) const;
  [[nodiscard]] Plot wholeCell(CellId cell, SiteId site) const;
  void cutAfresh(CellId cell);
  void cutForNewcomers(CellId cell);
  void divide(CellId cell);
  std::vector<CellId> neighboursOf(const std::vector<CellId>& cells);
  [[nodiscard]] bool beats(const Frontage& theirs, const Frontage& ours) const;
  bool findNewcomers(CellId cell);

  const Outline& outline_;
  std::vector<Vec2> points_;
  std::vector<CellShare> shares_;
  std::vector<std::vector<CellId>> cellsOf_;  // where each site competes, in order
  std::uint32_t round_ = 0;
};

}  // namespace navbake
