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

}  // namespace

std::vector<SiteId> Diagram::add(std::span<const Spot> sites) {
  std::vector<CellId> changed;
  for (const Spot& site : sites) {
    shares_[site.cell].sites.push_back(static_cast<SiteId>(points_.size()));
    points_.push_back(jittered(site.position));
    changed.push_back(site.cell);
  }
  sortUnique(changed);
  std::vector<CellId> divided;
  // In rounds, each of which reads only the one before, so the result does not depend on the order of the work.
  while (!changed.empty()) {
    parallelFor(changed.size(), [&](std::size_t i) { divide(changed[i]); });
    const std::vector<CellId> next = neighboursOf(changed);
    append(divided, std::move(changed));
    changed = parallelCollect<CellId>(next.size(), [&](std::size_t i, std::vector<CellId>& out) {
      if (addNewSites(next[i])) out.push_back(next[i]);
    });
  }
  sortUnique(divided);
  cellsOf_.resize(points_.size());
  std::vector<SiteId> affected;
  for (const CellId cell : divided) {
    for (const SiteId site : shares_[cell].sites) {
      affected.push_back(site);
      std::vector<CellId>& cells = cellsOf_[site];
      if (const auto place = std::ranges::lower_bound(cells, cell); place == cells.end() || *place != cell) {
        cells.insert(place, cell);
      }
    }
  }
  sortUnique(affected);
  return affected;
}

std::vector<Plot> Diagram::domainOf(SiteId site) const {
  std::vector<Plot> domain;
  domain.reserve(cellsOf_[site].size());
  for (const CellId cell : cellsOf_[site]) {
    const auto plots = std::ranges::equal_range(shares_[cell].plots, site, {}, &Plot::site);
    domain.insert(domain.end(), plots.begin(), plots.end());
  }
  return domain;
}

/// Positive where p is nearer to `site` than to `rival`.
double Diagram::lead(Vec2 p, SiteId site, SiteId rival) const {
  return dot(p - (points_[site] + points_[rival]) * 0.5, points_[site] - points_[rival]);
}

void Diagram::cutOff(Plot& plot, SiteId rival, std::vector<Plot::Side>& kept) const {
  const auto isKept = [&](const Plot::Side& side) { return lead(side.from, plot.site, rival) >= 0; };
  if (std::ranges::all_of(plot.sides, isKept)) return;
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

void Diagram::divide(CellId cell) {
  CellShare& share = shares_[cell];
  const std::vector<Stretch>& stretches = outline_.cells[cell];
  // A few sites are quicker to try against all others than to triangulate.
  constexpr std::size_t kFewSites = 10;
  std::vector<std::vector<std::uint32_t>> neighbours;
  if (share.sites.size() > kFewSites) {
    std::vector<Vec2> points(share.sites.size());
    std::ranges::transform(share.sites, points.begin(), [&](SiteId site) { return points_[site]; });
    neighbours = voronoiNeighbours(points);
  }
  share.plots.clear();
  share.frontages.clear();
  std::vector<Plot::Side> scratch;
  for (std::size_t k = 0; k < share.sites.size(); ++k) {
    Plot plot{share.sites[k], cell, {}};
    plot.sides.reserve(stretches.size() + 4);
    for (std::uint32_t i = 0; i < stretches.size(); ++i) plot.sides.push_back({stretches[i].from, kNoSite, i});
    for (std::size_t i = 0; i < (neighbours.empty() ? share.sites : neighbours[k]).size(); ++i) {
      const SiteId rival = share.sites[neighbours.empty() ? i : neighbours[k][i]];
      if (rival != plot.site) cutOff(plot, rival, scratch);
    }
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

std::vector<CellId> Diagram::neighboursOf(const std::vector<CellId>& cells) const {
  std::vector<CellId> all;
  for (const CellId cell : cells) {
    for (const Stretch& stretch : outline_.cells[cell]) {
      if (stretch.limit == kNoLimit) all.push_back(stretch.beyond);
    }
  }
  sortUnique(all);
  return all;
}

/// Whether the owner of `theirs`, on the far side of a passage, is nearer to any of it than the owner of `ours`.
bool Diagram::beats(const Frontage& theirs, const Frontage& ours) const {
  const double first = nearestFraction(theirs.to, ours.from, ours.to);
  const double last = nearestFraction(theirs.from, ours.from, ours.to);
  return first < last && std::max(lead(mix(ours.from, ours.to, first), theirs.site, ours.site),
                                  lead(mix(ours.from, ours.to, last), theirs.site, ours.site)) > 0;
}

/// Adds the sites of neighbouring cells that win part of a passage. Returns whether there were any.
bool Diagram::addNewSites(CellId cell) {
  CellShare& share = shares_[cell];
  std::vector<SiteId> newcomers;
  for (const Stretch& stretch : outline_.cells[cell]) {
    if (stretch.limit != kNoLimit) continue;
    const auto own = std::ranges::equal_range(share.frontages, stretch.beyond, {}, &Frontage::beyond);
    for (const Frontage& theirs :
         std::ranges::equal_range(shares_[stretch.beyond].frontages, cell, {}, &Frontage::beyond)) {
      if (std::ranges::binary_search(share.sites, theirs.site)) continue;
      if (share.sites.empty() || std::ranges::any_of(own, [&](const Frontage& ours) { return beats(theirs, ours); })) {
        newcomers.push_back(theirs.site);
      }
    }
  }
  if (newcomers.empty()) return false;
  append(share.sites, std::move(newcomers));
  sortUnique(share.sites);
  return true;
}

}  // namespace navbake
