#include "plugins/generators/voronoi/sites.h"

#include <algorithm>
#include <map>
#include <ranges>
#include <stdexcept>

#include "bake/core/parallel.h"
#include "bake/surface/walk.h"

namespace navbake {
namespace {

/// Each round at least halves what is left of a fault, so real levels need a dozen or so.
constexpr int kMostRounds = 500;

/// A site that some domain asks for.
struct Wish {
  Spot spot;
  double room = 0;  // metres: no other wish within this is granted in the same round
};

Spot roughSpotIn(CellId cell, Vec2 p, const Surface& surface) { return {surface.cells()[cell].lift(p), cell}; }

/// Appends the wishes to the sites, except those that crowd an earlier one.
void grant(const std::vector<std::pair<SiteId, Wish>>& ofSites, std::vector<Spot>& sites, const Surface& surface) {
  std::vector<Wish> wishes(ofSites.size());
  std::ranges::copy(ofSites | std::views::values, wishes.begin());
  const BoxTree tree =
      BoxTree::of(wishes, [](const Wish& wish) { return Box3{wish.spot.position, wish.spot.position}; });
  std::vector<bool> crowded(wishes.size());
  for (std::size_t i = 0; i < wishes.size(); ++i) {
    if (crowded[i]) continue;
    const auto& [spot, room] = wishes[i];
    sites.push_back(spot);
    tree.forEach(Box3{spot.position, spot.position}.grown(room), [&](std::uint32_t k) {
      if (distance(wishes[k].spot.position, spot.position) <= room && surface.walksStraight(spot, wishes[k].spot)) {
        crowded[k] = true;
      }
    });
  }
}

/// One site in the largest cell of each island that has none.
void settleEmptyIslands(std::vector<Spot>& sites, const Surface& surface) {
  const std::vector<Cell>& cells = surface.cells();
  const std::vector<CellId> islands = islandsOf(surface);
  std::vector<bool> settled(cells.size());
  for (const Spot& site : sites) settled[islands[site.cell]] = true;
  std::map<CellId, CellId> largest;  // by island
  for (CellId cell = 0; cell < cells.size(); ++cell) {
    if (settled[islands[cell]]) continue;
    CellId& best = largest.try_emplace(islands[cell], cell).first->second;
    if (signedArea(cells[cell].corners) > signedArea(cells[best].corners)) best = cell;
  }
  for (const auto& [island, cell] : largest) {
    sites.push_back(roughSpotIn(cell, plan(centroid(cells[cell].corners)), surface));
  }
}

/// The points of a triangular lattice that lie on the surface within an area.
std::vector<Spot> latticeSites(const Surface& surface, const Box2& area, double spacing) {
  const double rowGap = spacing * std::sqrt(0.75);
  // Off the round numbers, so that no point lies on a side that two cells share.
  const Vec2 origin = Vec2{0.3217, 0.2743} * spacing;
  return parallelCollect<Spot>(surface.cells().size(), [&](std::size_t cell, std::vector<Spot>& sites) {
    const std::vector<Vec3>& corners = surface.cells()[cell].corners;
    const Box2 bounds = plan(boxAround(corners)).within(area);
    for (auto row = std::llround(std::ceil((bounds.lo.y - origin.y) / rowGap));; ++row) {
      const double y = origin.y + static_cast<double>(row) * rowGap;
      if (y > bounds.hi.y) break;
      Interval inside{kInfinity, -kInfinity};
      for (std::size_t i = 0; i < corners.size(); ++i) {
        const Vec3 a = corners[i];
        const Vec3 b = corners[nextIndex(i, corners.size())];
        if ((a.y > y) == (b.y > y)) continue;
        const double x = mix(a.x, b.x, (y - a.y) / (b.y - a.y));
        inside = inside.with({x, x});
      }
      inside = inside.within({area.lo.x, area.hi.x});
      if (inside.empty()) continue;
      const double shift = origin.x + (row % 2 == 0 ? 0 : spacing / 2);
      for (auto k = std::llround(std::ceil((inside.lo - shift) / spacing));
           shift + static_cast<double>(k) * spacing < inside.hi; ++k) {
        sites.push_back(roughSpotIn(static_cast<CellId>(cell), {shift + static_cast<double>(k) * spacing, y}, surface));
      }
    }
  });
}

/// A plot's corners as a ring, without a copy.
struct PlotRing {
  const Plot& plot;

  [[nodiscard]] std::size_t size() const { return plot.sides.size(); }
  Vec2 operator[](std::size_t i) const { return plot.sides[i].from; }
};

/// Where a domain reaches further than `spacing` from its site, as in a corridor that the lattice missed.
std::optional<Wish> wishIfTooLarge(const Spot& site, const Domain& domain, double spacing, const Box2& area,
                                   const Surface& surface) {
  double furthest = spacing;
  std::optional<Spot> spot;
  for (const Plot& plot : domain) {
    for (const Plot::Side& side : plot.sides) {
      if (distance(side.from, plan(site.position)) <= furthest || !area.contains(side.from)) continue;
      furthest = distance(side.from, plan(site.position));
      const Vec2 inward = centroid(PlotRing{plot}) - side.from;
      spot = roughSpotIn(plot.cell, side.from + inward * std::min(0.5, spacing / 4 / length(inward)), surface);
    }
  }
  return spot ? std::optional(Wish{*spot, spacing * 0.7}) : std::nullopt;
}

/// One whose domain leaves `known` stays, since there are no sites beyond that to bound it.
Spot movedToMiddle(const Spot& site, const Domain& domain, const Box2& known, const Surface& surface) {
  Vec2 moment;
  double area = 0;
  for (const Plot& plot : domain) {
    const PlotRing ring{plot};
    const auto isKnown = [&](const Plot::Side& side) { return known.contains(side.from); };
    if (!std::ranges::all_of(plot.sides, isKnown)) return site;
    moment = moment + (centroid(ring) - plan(site.position)) * signedArea(ring);
    area += signedArea(ring);
  }
  // The middle of a bent domain may be off the surface, and the way there blocked.
  for (const double share : {1.0, 0.5}) {
    const Vec2 way = moment * (area > 0 ? share / area : 0);
    if (!surface.trace(site, plan(site.position) + way * 1.2)) continue;
    const Vec2 to = plan(site.position) + way;
    if (const auto cell = surface.trace(site, to)) return roughSpotIn(*cell, to, surface);
  }
  return site;
}

/// Up to `most` metres from `start`, and no more than half of the way to whatever is opposite. It goes nearer
/// if a site is there already, since another domain then lies between that and the start.
Wish wishOffLimit(const Spot& start, Vec2 direction, double most, const Surface& surface, const Diagram& diagram) {
  for (int halvings = 0; halvings < 24; ++halvings) {
    const double size = std::ldexp(most, -halvings);
    if (!surface.trace(start, plan(start.position) + direction * (2 * size))) continue;
    const Vec2 to = plan(start.position) + direction * size;
    const auto cell = surface.trace(start, to);
    if (cell && !diagram.hasSiteAt(*cell, to)) return {roughSpotIn(*cell, to, surface), most};
  }
  // In a sharp corner, no step square to the limit stays on the surface.
  const Vec2 inward = plan(centroid(surface.cells()[start.cell].corners) - start.position);
  return {roughSpotIn(start.cell, plan(start.position) + inward * std::min(0.5, most / length(inward)), surface), most};
}

/// A walk from a site to a point of its domain can only be stopped by a limit that faces away from the site, since the
/// borders between domains all face it. For the limit that hides the most, this asks for a site that sees round it.
std::optional<Wish> wishIfPartHidden(const Spot& site, const Domain& domain, double spacing, const Surface& surface,
                                     const Diagram& diagram) {
  const Outline& outline = diagram.outline();
  const Vec2 eye = plan(site.position);
  double deepest = 0.001;  // metres hidden; less is rounding
  std::uint32_t worst = kNoLimit;
  Vec2 edge;
  for (const Plot& plot : domain) {
    for (std::size_t i = 0; i < plot.sides.size(); ++i) {
      const std::uint32_t limit = outline.cells[plot.cell][plot.sides[i].stretch].limit;
      if (plot.sides[i].rival != kNoSite || limit == kNoLimit) continue;
      const Vec2 from = plot.sides[i].from;
      const Vec2 to = plot.endOf(i);
      const double depth = cross(from - eye, from - to) / std::max(distance(from, eye), distance(to, eye));
      if (depth <= deepest) continue;
      deepest = depth;
      worst = limit;
      edge = nearestOnSegment(eye, from, to);
    }
  }
  if (worst == kNoLimit) return std::nullopt;
  // Off a corner, the new site must see both of its sides, or the fault would only change hands.
  const Limit& limit = outline.limits[worst];
  Vec2 direction = limit.inward();
  if (distance(edge, limit.to) < 1e-6 && outline.bendsAfter(worst)) {
    direction = direction + outline.limits[limit.next].inward();
  } else if (distance(edge, limit.from) < 1e-6 && limit.previous != kNoLimit && outline.bendsAfter(limit.previous)) {
    direction = direction + outline.limits[limit.previous].inward();
  }
  const double most = std::min(0.7 * distance(eye, edge), spacing / 4);
  return wishOffLimit(roughSpotIn(limit.cell, edge, surface), normalized(direction), most, surface, diagram);
}

/// Adds sites, to a diagram that has none yet, until no domain has a wish. Only those that have changed are asked
/// again. Returns whether any had one.
template <class Ask>
bool grantWishes(std::vector<Spot>& sites, Diagram& diagram, const Surface& surface, Ask ask) {
  const std::size_t before = sites.size();
  std::vector<SiteId> asked = diagram.add(sites);
  for (int round = 0; round < kMostRounds; ++round) {
    const auto wishes = parallelCollect<std::pair<SiteId, Wish>>(asked.size(), [&](std::size_t i, auto& out) {
      if (const auto wish = ask(sites[asked[i]], diagram.domainOf(asked[i]))) out.emplace_back(asked[i], *wish);
    });
    if (wishes.empty()) return sites.size() > before;
    const std::size_t known = sites.size();
    grant(wishes, sites, surface);
    const std::vector<SiteId> changed = diagram.add(std::span(sites).subspan(known));
    asked.clear();
    std::ranges::set_union(changed, wishes | std::views::keys, std::back_inserter(asked));
  }
  throw std::logic_error("the Voronoi domains did not settle");
}

}  // namespace

std::vector<Spot> spreadSites(const Surface& surface, const Box2& area, double spacing, int rounds) {
  const Outline outline = outlineOf(surface);
  std::vector<Spot> sites = latticeSites(surface, area, spacing);
  settleEmptyIslands(sites, surface);
  std::optional<Diagram> diagram(outline);
  grantWishes(sites, *diagram, surface, [&](const Spot& site, const Domain& domain) {
    return wishIfTooLarge(site, domain, spacing, area, surface);
  });
  for (int round = 0; round < rounds; ++round) {
    if (round > 0) diagram.emplace(outline).add(sites);
    sites = parallelMap(sites.size(), [&](std::size_t i) {
      return movedToMiddle(sites[i], diagram->domainOf(static_cast<SiteId>(i)), area, surface);
    });
  }
  grantWishes(sites, diagram.emplace(outline), surface, [&](const Spot& site, const Domain& domain) {
    const auto wish = wishIfPartHidden(site, domain, spacing, surface, *diagram);
    return wish && area.contains(plan(wish->spot.position)) ? wish : std::nullopt;
  });
  return sites;
}

Partition completeSites(std::vector<Spot> sites, const Surface& surface, const Outline& outline, double spacing) {
  settleEmptyIslands(sites, surface);
  // Only a diagram that is made at one go is sure to have each domain in one piece.
  for (int round = 0; round < kMostRounds; ++round) {
    Diagram diagram(outline);
    const auto ask = [&](const Spot& site, const Domain& domain) {
      return wishIfPartHidden(site, domain, spacing, surface, diagram);
    };
    if (grantWishes(sites, diagram, surface, ask)) continue;
    return {std::move(sites), std::move(diagram)};
  }
  throw std::logic_error("the Voronoi domains did not settle");
}

}  // namespace navbake
