#include "plugins/generators/voronoi/diagram.h"

#include <algorithm>
#include <utility>

#include "bake/core/parallel.h"
#include "bake/geometry/delaunay.h"

namespace navbake {
namespace {

constexpr double kJitter = 1e-5;  // metres

/// Each site is moved its own way, so that no border between domains lies exactly along a
/// side of a cell, where neither cell would see it.
Vec2 jittered(Vec3 site) {
  // By its place and not its number, which far edits change.
  const double angle = dot(site, {239.9963, 171.3179, 113.7411}) + 0.3;
  const Vec2 p = plan(site);
  return p + Vec2{std::cos(angle), std::sin(angle)} * kJitter;
}

}  // namespace

std::vector<SiteId> Diagram::add(std::span<const Spot> sites) {
  std::vector<CellId> changed;
  for (const Spot& site : sites) {
    shares_[site.cell].newcomers.push_back(static_cast<SiteId>(points_.size()));
    points_.push_back(jittered(site.position));
    changed.push_back(site.cell);
  }
  sortUnique(changed);
  std::vector<CellId> divided;
  // In rounds, each of which reads only the one before, so the result does not depend on the order of the work.
  for (const std::uint32_t firstRound = ++round_; !changed.empty(); ++round_) {
    for (const CellId cell : changed) {
      if (std::exchange(shares_[cell].dividedIn, round_) < firstRound) divided.push_back(cell);
    }
    parallelFor(changed.size(), [&](std::size_t i) { divide(changed[i]); });
    const std::vector<CellId> next = neighboursOf(changed);
    changed = parallelCollect<CellId>(next.size(), [&](std::size_t i, std::vector<CellId>& out) {
      if (findNewcomers(next[i])) out.push_back(next[i]);
    });
  }
  cellsOf_.resize(points_.size());
  std::vector<bool> isAffected(points_.size());
  for (const CellId cell : divided) {
    for (const SiteId site : shares_[cell].sites) {
      isAffected[site] = true;
      std::vector<CellId>& cells = cellsOf_[site];
      cells.reserve(8);
      if (const auto place = std::ranges::lower_bound(cells, cell); place == cells.end() || *place != cell) {
        cells.insert(place, cell);
      }
    }
  }
  std::vector<SiteId> affected;
  for (SiteId site = 0; site < points_.size(); ++site) {
    if (isAffected[site]) affected.push_back(site);
  }
  return affected;
}

Domain Diagram::domainOf(SiteId site) const {
  Domain domain;
  domain.reserve(cellsOf_[site].size());
  for (const CellId cell : cellsOf_[site]) {
    const auto plots = std::ranges::equal_range(shares_[cell].plots, site, {}, &Plot::site);
    domain.insert(domain.end(), plots.begin(), plots.end());
  }
  return domain;
}

bool Diagram::hasSiteAt(CellId cell, Vec2 point) const {
  return std::ranges::any_of(shares_[cell].sites,
                             [&](SiteId site) { return distance(points_[site], point) < 2 * kJitter; });
}

Diagram::Bisector Diagram::bisectorOf(SiteId site, SiteId rival) const {
  return {(points_[site] + points_[rival]) * 0.5, points_[site] - points_[rival]};
}

bool Diagram::cutOff(Plot& plot, SiteId rival) const {
  std::vector<Plot::Side>& sides = plot.sides;
  const auto leadAt = [line = bisectorOf(plot.site, rival)](const Plot::Side& side) { return line.leadAt(side.from); };
  const auto isKept = [&](const Plot::Side& side) { return leadAt(side) >= 0; };
  if (std::ranges::all_of(sides, isKept)) return false;
  // The plot is convex, so from a corner that is surely lost, those that are kept follow each other.
  std::ranges::rotate(sides, std::ranges::min_element(sides, {}, leadAt));
  const auto first = std::ranges::find_if(sides, isKept);
  if (first == sides.end()) {
    sides.clear();
    return true;
  }
  auto end = sides.end();
  while (!isKept(*(end - 1))) --end;
  const auto crossingOf = [&](const Plot::Side& from, const Plot::Side& to) {
    return mix(from.from, to.from, leadAt(from) / (leadAt(from) - leadAt(to)));
  };
  const Plot::Side leaving{crossingOf(*(end - 1), end == sides.end() ? sides.front() : *end), rival};
  (first - 1)->from = crossingOf(*first, *(first - 1));
  const auto lost = first - 1 - sides.begin();
  sides.erase(end, sides.end());
  sides.erase(sides.begin(), sides.begin() + lost);
  sides.push_back(leaving);
  return true;
}

Plot Diagram::wholeCell(CellId cell, SiteId site) const {
  const std::vector<Stretch>& stretches = outline_.cells[cell];
  Plot plot{site, cell, {}};
  plot.sides.reserve(stretches.size() + 4);
  for (std::uint32_t i = 0; i < stretches.size(); ++i) plot.sides.push_back({stretches[i].from, kNoSite, i});
  return plot;
}

void Diagram::cutAfresh(CellId cell) {
  CellShare& share = shares_[cell];
  const auto points = listOf(share.sites, [&](SiteId site) { return points_[site]; });
  share.plots.clear();
  for (std::size_t k = 0; const std::vector<std::uint32_t>& neighbours : voronoiNeighbours(points)) {
    Plot& plot = share.plots.emplace_back(wholeCell(cell, share.sites[k++]));
    for (const std::uint32_t rival : neighbours) cutOff(plot, share.sites[rival]);
  }
}

void Diagram::cutForNewcomers(CellId cell) {
  std::vector<Plot>& plots = shares_[cell].plots;
  if (plots.empty()) plots.reserve(shares_[cell].newcomers.size() + 3);
  for (const SiteId site : shares_[cell].newcomers) {
    // Its plot is made of what it takes from others, so only those bound it.
    Plot own = wholeCell(cell, site);
    bool wins = plots.empty();
    for (Plot& other : plots) {
      if (!cutOff(other, site)) continue;
      cutOff(own, other.site);
      wins = true;
    }
    if (!wins) continue;
    plots.insert(std::ranges::lower_bound(plots, site, {}, &Plot::site), std::move(own));
  }
}

void Diagram::divide(CellId cell) {
  CellShare& share = shares_[cell];
  const std::vector<Stretch>& stretches = outline_.cells[cell];
  share.sites.insert(share.sites.end(), share.newcomers.begin(), share.newcomers.end());
  std::ranges::sort(share.sites);
  // A few sites are quicker to try against all others than to triangulate.
  constexpr std::size_t kFewSites = 40;
  share.newcomers.size() > kFewSites ? cutAfresh(cell) : cutForNewcomers(cell);
  share.newcomers.clear();
  std::erase_if(share.plots, [](const Plot& plot) { return plot.sides.size() < 3; });
  share.frontages.clear();
  share.frontages.reserve(stretches.size() + share.plots.size());
  for (const Plot& plot : share.plots) {
    for (std::size_t i = 0; i < plot.sides.size(); ++i) {
      const Stretch& stretch = stretches[plot.sides[i].stretch];
      if (plot.sides[i].rival != kNoSite || stretch.limit != kNoLimit) continue;
      share.frontages.push_back({stretch.beyond, plot.site, plot.sides[i].from, plot.endOf(i)});
    }
  }
  std::ranges::sort(share.frontages, {}, [](const Frontage& each) { return std::pair(each.beyond, each.site); });
}

std::vector<CellId> Diagram::neighboursOf(const std::vector<CellId>& cells) {
  std::vector<CellId> all;
  for (const CellId cell : cells) {
    for (const Frontage& frontage : shares_[cell].frontages) {
      if (std::exchange(shares_[frontage.beyond].reachedIn, round_) != round_) all.push_back(frontage.beyond);
    }
  }
  return all;
}

/// Whether the owner of `theirs`, on the far side of a passage, is nearer to any of it than the owner of `ours`.
bool Diagram::beats(const Frontage& theirs, const Frontage& ours) const {
  const double first = nearestFraction(theirs.to, ours.from, ours.to);
  const double last = nearestFraction(theirs.from, ours.from, ours.to);
  const Bisector line = bisectorOf(theirs.site, ours.site);
  return first < last &&
         std::max(line.leadAt(mix(ours.from, ours.to, first)), line.leadAt(mix(ours.from, ours.to, last))) > 0;
}

/// Finds the sites of neighbouring cells that win part of a passage. Returns whether there were any.
bool Diagram::findNewcomers(CellId cell) {
  CellShare& share = shares_[cell];
  std::vector<SiteId>& newcomers = share.newcomers;
  for (const Stretch& stretch : outline_.cells[cell]) {
    if (stretch.limit != kNoLimit || shares_[stretch.beyond].dividedIn != round_) continue;
    const auto own = std::ranges::equal_range(share.frontages, stretch.beyond, {}, &Frontage::beyond);
    for (const Frontage& theirs :
         std::ranges::equal_range(shares_[stretch.beyond].frontages, cell, {}, &Frontage::beyond)) {
      if (std::ranges::binary_search(share.sites, theirs.site)) continue;
      if (share.sites.empty() || std::ranges::any_of(own, [&](const Frontage& ours) { return beats(theirs, ours); })) {
        newcomers.push_back(theirs.site);
      }
    }
  }
  sortUnique(newcomers);
  return !newcomers.empty();
}

}  // namespace navbake
