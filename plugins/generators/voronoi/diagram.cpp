#include "plugins/generators/voronoi/diagram.h"

#include <algorithm>

#include "bake/core/parallel.h"
#include "bake/geometry/delaunay.h"

namespace navbake {
namespace {

/// Each site is moved by its own hundredth of a millimetre, so that no border between domains lies exactly along a
/// side of a cell, where neither cell would see it.
Vec2 jittered(Vec3 site) {
  // By its place and not its number, which far edits change.
  const double angle = dot(site, {239.9963, 171.3179, 113.7411}) + 0.3;
  const Vec2 p = plan(site);
  return p + Vec2{std::cos(angle), std::sin(angle)} * 1e-5;
}

/// The part of a passage that a site owns.
struct Frontage {
  CellId beyond = 0;
  SiteId site = 0;
  Vec2 from;
  Vec2 to;
};

struct CellShare {
  std::vector<SiteId> sites;  // in order
  std::vector<Plot> plots;
  std::vector<Frontage> frontages;  // in the order of the cells beyond
};

class Diagram {
 public:
  Diagram(std::span<const Spot> sites, const Outline& outline) : outline_(outline), shares_(outline.cells.size()) {
    points_.reserve(sites.size());
    for (SiteId site = 0; site < sites.size(); ++site) {
      points_.push_back(jittered(sites[site].position));
      shares_[sites[site].cell].sites.push_back(site);
    }
  }

  std::vector<std::vector<Plot>> run() {
    std::vector<CellId> changed;
    for (CellId cell = 0; cell < shares_.size(); ++cell) {
      if (!shares_[cell].sites.empty()) changed.push_back(cell);
    }
    // In rounds, each of which reads only the one before, so the result does not depend on the order of the work.
    while (!changed.empty()) {
      parallelFor(changed.size(), [&](std::size_t i) { divide(changed[i]); });
      const std::vector<CellId> next = neighboursOf(changed);
      changed = parallelCollect<CellId>(next.size(), [&](std::size_t i, std::vector<CellId>& out) {
        if (addNewSites(next[i])) out.push_back(next[i]);
      });
    }
    std::vector<std::vector<Plot>> domains(points_.size());
    for (CellShare& share : shares_) {
      for (Plot& plot : share.plots) domains[plot.site].push_back(std::move(plot));
    }
    return domains;
  }

 private:
  /// Positive where p is nearer to `site` than to `rival`.
  [[nodiscard]] double lead(Vec2 p, SiteId site, SiteId rival) const {
    return dot(p - (points_[site] + points_[rival]) * 0.5, points_[site] - points_[rival]);
  }

  void cutOff(Plot& plot, SiteId rival, std::vector<Plot::Side>& kept) const {
    kept.clear();
    for (std::size_t i = 0; i < plot.sides.size(); ++i) {
      const Plot::Side& side = plot.sides[i];
      const double atStart = lead(side.from, plot.site, rival);
      const double atEnd = lead(plot.endOf(i), plot.site, rival);
      if (atStart >= 0) kept.push_back(side);
      if ((atStart >= 0) == (atEnd >= 0)) continue;
      const Vec2 crossing = mix(side.from, plot.endOf(i), atStart / (atStart - atEnd));
      kept.push_back(atStart >= 0 ? Plot::Side{crossing, rival} : Plot::Side{crossing, side.rival, side.stretch});
    }
    plot.sides.swap(kept);
  }

  void divide(CellId cell) {
    CellShare& share = shares_[cell];
    const std::vector<Stretch>& stretches = outline_.cells[cell];
    std::vector<Vec2> points;
    points.reserve(share.sites.size());
    for (const SiteId site : share.sites) points.push_back(points_[site]);
    const auto neighbours = voronoiNeighbours(points);
    share.plots.clear();
    share.frontages.clear();
    std::vector<Plot::Side> scratch;
    for (std::size_t k = 0; k < points.size(); ++k) {
      Plot plot{share.sites[k], cell, {}};
      plot.sides.reserve(stretches.size() + 4);
      for (std::uint32_t i = 0; i < stretches.size(); ++i) plot.sides.push_back({stretches[i].from, kNoSite, i});
      for (const std::uint32_t other : neighbours[k]) cutOff(plot, share.sites[other], scratch);
      if (plot.sides.size() < 3) continue;
      for (std::size_t i = 0; i < plot.sides.size(); ++i) {
        const Stretch& stretch = stretches[plot.sides[i].stretch];
        if (plot.sides[i].rival != kNoSite || stretch.limit != kNoLimit) continue;
        share.frontages.push_back({stretch.beyond, plot.site, plot.sides[i].from, plot.endOf(i)});
      }
      share.plots.push_back(std::move(plot));
    }
    std::ranges::stable_sort(share.frontages, {}, &Frontage::beyond);
  }

  [[nodiscard]] std::vector<CellId> neighboursOf(const std::vector<CellId>& cells) const {
    std::vector<CellId> all;
    for (const CellId cell : cells) {
      for (const Stretch& stretch : outline_.cells[cell]) {
        if (stretch.limit == kNoLimit) all.push_back(stretch.beyond);
      }
    }
    std::ranges::sort(all);
    all.erase(std::ranges::unique(all).begin(), all.end());
    return all;
  }

  /// Whether the owner of `theirs`, on the far side of a passage, is nearer to any of it than the owner of `ours`.
  [[nodiscard]] bool beats(const Frontage& theirs, const Frontage& ours) const {
    const double first = nearestFraction(theirs.to, ours.from, ours.to);
    const double last = nearestFraction(theirs.from, ours.from, ours.to);
    return first < last && std::max(lead(mix(ours.from, ours.to, first), theirs.site, ours.site),
                                    lead(mix(ours.from, ours.to, last), theirs.site, ours.site)) > 0;
  }

  /// Adds the sites of neighbouring cells that win part of a passage. Returns whether there were any.
  bool addNewSites(CellId cell) {
    CellShare& share = shares_[cell];
    std::vector<SiteId> newcomers;
    for (const Stretch& stretch : outline_.cells[cell]) {
      if (stretch.limit != kNoLimit) continue;
      const auto own = std::ranges::equal_range(share.frontages, stretch.beyond, {}, &Frontage::beyond);
      for (const Frontage& theirs :
           std::ranges::equal_range(shares_[stretch.beyond].frontages, cell, {}, &Frontage::beyond)) {
        if (std::ranges::binary_search(share.sites, theirs.site)) continue;
        if (share.sites.empty() ||
            std::ranges::any_of(own, [&](const Frontage& ours) { return beats(theirs, ours); })) {
          newcomers.push_back(theirs.site);
        }
      }
    }
    if (newcomers.empty()) return false;
    append(share.sites, std::move(newcomers));
    std::ranges::sort(share.sites);
    share.sites.erase(std::ranges::unique(share.sites).begin(), share.sites.end());
    return true;
  }

  const Outline& outline_;
  std::vector<Vec2> points_;
  std::vector<CellShare> shares_;
};

}  // namespace

std::vector<std::vector<Plot>> domainsOf(std::span<const Spot> sites, const Outline& outline) {
  return Diagram(sites, outline).run();
}

}  // namespace navbake
