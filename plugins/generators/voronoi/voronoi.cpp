// A domain spreads only over connected ground, so it never leaks through a wall or onto another floor. Without given
// points, sites begin on a triangular lattice and move to the middle of their domains a few times. Sites are then added
// beside corners until each has a straight walk to all of its domain. All that is done by tile, and the last step once
// more over the whole surface, in case two tiles disagree. An edge gets a via on the border if its line is
// blocked.
#include "plugins/built_in.h"

#include <algorithm>
#include <utility>

#include "bake/core/parallel.h"
#include "bake/pipeline/markers.h"
#include "bake/pipeline/network.h"
#include "plugins/generators/voronoi/sites.h"

namespace navbake {
namespace {

/// Borders and sides shorter than this are the diagram's own jitter, in metres.
constexpr double kShortest = 1e-4;

/// Sites are spread over each tile and so far round it, so that those of neighbouring tiles agree.
constexpr double kSpacingsInReach = 2;

/// A straight part of the edge of a domain.
struct DomainSide {
  Vec2 from;
  Vec2 to;
  CellId cell = 0;
  SiteId rival = kNoSite;  // none where the surface ends
};

/// Counter-clockwise round the site.
std::vector<DomainSide> sidesOf(const Spot& site, const Domain& domain, const Outline& outline) {
  std::vector<std::pair<double, DomainSide>> byAngle;
  byAngle.reserve(4 * domain.size() + 4);
  for (const Plot& plot : domain) {
    for (std::size_t i = 0; i < plot.sides.size(); ++i) {
      const Plot::Side& side = plot.sides[i];
      if (side.rival == kNoSite && outline.cells[plot.cell][side.stretch].limit == kNoLimit) continue;
      const Vec2 way = mix(side.from, plot.endOf(i), 0.5) - plan(site.position);
      byAngle.emplace_back(std::atan2(way.y, way.x), DomainSide{side.from, plot.endOf(i), plot.cell, side.rival});
    }
  }
  std::ranges::stable_sort(byAngle, {}, &std::pair<double, DomainSide>::first);
  auto sides = listOf(byAngle, [](const auto& entry) { return entry.second; });
  // A sliver that is hidden behind a corner is out of order by its angle, so each side picks the next from those after
  // it.
  constexpr std::ptrdiff_t kLookAhead = 12;
  std::ranges::rotate(
      sides, std::ranges::max_element(sides, {}, [](const DomainSide& side) { return distance(side.from, side.to); }));
  for (auto side = sides.begin(); sides.end() - side > 2; ++side) {
    const auto next = std::ranges::min_element(
        side + 1, side + std::min(kLookAhead, sides.end() - side), {},
        [&](const DomainSide& other) { return std::max(distance(other.from, side->to), kShortest / 100); });
    std::rotate(side + 1, next, next + 1);
  }
  return sides;
}

/// The corners, less those that lie straight between their neighbours.
std::vector<Vec3> cornersOf(const std::vector<DomainSide>& sides, const Surface& surface) {
  std::vector<Vec3> all;
  all.reserve(sides.size());
  for (const DomainSide& side : sides) {
    if (distance(side.from, side.to) >= kShortest) all.push_back(surface.spotIn(side.cell, side.from).position);
  }
  std::vector<Vec3> corners;
  corners.reserve(all.size());
  for (std::size_t i = 0; i < all.size(); ++i) {
    const Vec3 before = corners.empty() ? all.back() : corners.back();
    const Vec3 after = all[nextIndex(i, all.size())];
    const Vec3 straight = mix(before, after, nearestFraction(plan(all[i]), plan(before), plan(after)));
    if (distance(plan(straight), plan(all[i])) > kShortest ||
        std::abs(straight.z - all[i].z) > surface.agent().step / 4) {
      corners.push_back(all[i]);
    }
  }
  return corners.size() >= 3 ? corners : std::vector<Vec3>{};
}

/// An edge for each unbroken border with a later site: two domains may touch on both sides of a pillar.
void addEdges(SiteId id, std::vector<DomainSide> sides, const std::vector<Spot>& sites, const Surface& surface,
              std::vector<EdgeCandidate>& edges) {
  const Vec2 own = plan(sites[id].position);
  std::erase_if(sides, [&](const DomainSide& side) { return side.rival == kNoSite || side.rival < id; });
  // Measured along the border, from where the line between the two sites crosses it.
  const auto along = [&](const DomainSide& side, Vec2 p) {
    return cross(normalized(plan(sites[side.rival].position) - own), p - own);
  };
  std::ranges::stable_sort(sides, {},
                           [&](const DomainSide& side) { return std::pair(side.rival, along(side, side.from)); });
  for (auto first = sides.begin(); first != sides.end();) {
    auto last = first;
    while (last + 1 != sides.end() && (last + 1)->rival == first->rival &&
           distance(last->to, (last + 1)->from) < kShortest) {
      ++last;
    }
    const bool only = (first == sides.begin() || (first - 1)->rival != first->rival) &&
                      (last + 1 == sides.end() || (last + 1)->rival != first->rival);
    const Interval border{along(*first, first->from), along(*last, last->to)};
    if (border.size() >= kShortest) {
      Edge edge{.to = first->rival};
      const bool direct = only || (border.lo <= 0 && border.hi >= 0);
      if (!direct || !surface.walksStraight(sites[id], sites[edge.to])) {
        // Both sites have a straight walk to every point of their border.
        const double middle = std::clamp(0.0, mix(border.lo, border.hi, 0.25), mix(border.lo, border.hi, 0.75));
        const auto side =
            std::find_if(first, last, [&](const DomainSide& part) { return along(part, part.to) >= middle; });
        const Vec2 via = mix(first->from, last->to, (middle - border.lo) / border.size());
        const Spot gate = surface.spotIn(side->cell, via);
        // The exception is a border that ends within a millimetre behind a corner.
        const bool clear = surface.walksStraight(sites[id], gate) && surface.walksStraight(gate, sites[edge.to]);
        edge.vias = clear ? std::vector{gate.position} : viasBetween(sites[id], sites[edge.to], surface);
      }
      edges.push_back({id, std::move(edge), true});
    }
    first = last + 1;
  }
}

/// Joins domains that meet only in a passage too narrow to tell from jitter, if nothing else joins them.
void keepHairlinePassages(const Partition& partition, const Surface& surface, std::vector<EdgeCandidate>& edges) {
  UnionFind components(partition.sites.size());
  for (const EdgeCandidate& candidate : edges) components.join(candidate.from, candidate.edge.to);
  const auto join = [&](SiteId a, SiteId b) {
    if (a == kNoSite || b == kNoSite || !components.join(a, b)) return;
    edges.push_back({a, {.to = b, .vias = viasBetween(partition.sites[a], partition.sites[b], surface)}, true});
  };
  std::vector<SiteId> owners(surface.cells().size(), kNoSite);
  for (SiteId site = 0; site < partition.sites.size(); ++site) {
    for (const Plot& plot : partition.diagram.domainOf(site)) join(std::exchange(owners[plot.cell], site), site);
  }
  for (CellId cell = 0; cell < owners.size(); ++cell) {
    for (const Passage& passage : surface.cells()[cell].passages) join(owners[cell], owners[passage.to]);
  }
}

/// The designers' own points: sites if there are any, or else waypoints. Appends a node for each.
std::vector<Spot> givenSites(const Context& context, Candidates& result) {
  const bool anySite = std::ranges::find(context.markers, Tag::kSite, &Marker::tag) != context.markers.end();
  const Tag wanted = anySite || context.settings.at("use-waypoints") == 0 ? Tag::kSite : Tag::kWaypoint;
  std::vector<Spot> sites;
  std::multimap<std::pair<long long, long long>, double> taken;  // heights, by position in centimetres
  for (const Marker& marker : context.markers) {
    const auto spot = marker.tag == wanted ? placeMarker(marker, context, result.warnings) : std::nullopt;
    if (!spot) continue;
    const Vec3 p = spot->position;
    const std::pair place{std::llround(p.x * 100), std::llround(p.y * 100)};
    const auto [first, end] = taken.equal_range(place);
    if (std::any_of(first, end,
                    [&](const auto& other) { return std::abs(other.second - p.z) < sameFloorGap(context.agent); })) {
      result.warnings.push_back(describe(marker, context.frame) + " is left out: another stands in the same place");
      continue;
    }
    taken.emplace(place, p.z);
    sites.push_back(*spot);
    result.nodes.push_back(nodeFor(marker, *spot));
  }
  return sites;
}

class VoronoiGenerator : public Generator {
 public:
  [[nodiscard]] PluginInfo info() const override {
    return {
        "voronoi",
        "Dirichlet domains round characteristic points, joined where they touch",
        {{"spacing", 4, 0.01, 10000, "Distance between points that are placed automatically, in metres"},
         {"relax", 3, 0, 100, "Rounds in which such points move to the middle of their domains", Setting::Kind::kWhole},
         {"use-waypoints", 1, 0, 1, "Whether waypoints are the points of a level that has no sites",
          Setting::Kind::kSwitch},
         maxNodesSetting()}};
  }

  [[nodiscard]] bool wantsDoorsShut() const override { return true; }

  [[nodiscard]] Candidates generate(const Context& context) const override {
    const Surface& surface = context.surface;
    const double spacing = context.settings.at("spacing");
    Candidates result;
    std::vector<Spot> seeds = givenSites(context, result);
    if (seeds.empty()) {
      requireFewEnoughNodes(context, "voronoi", spacing * spacing * std::sqrt(0.75));
      const auto rounds = static_cast<int>(context.settings.at("relax"));
      seeds = context.placeByTile("voronoi", kSpacingsInReach * spacing, [&](const Surface& part, const Box2& area) {
        return spreadSites(part, area, spacing, rounds);
      });
    }
    const Outline outline = outlineOf(surface);
    const Partition partition = completeSites(std::move(seeds), surface, outline, spacing);
    const std::vector<Spot>& sites = partition.sites;

    const std::size_t given = result.nodes.size();
    result.nodes.resize(sites.size());
    result.edges = parallelCollect<EdgeCandidate>(sites.size(), [&](std::size_t i, std::vector<EdgeCandidate>& edges) {
      std::vector<DomainSide> sides = sidesOf(sites[i], partition.diagram.domainOf(static_cast<SiteId>(i)), outline);
      if (i >= given) result.nodes[i].position = surface.spotIn(sites[i].cell, plan(sites[i].position)).position;
      result.nodes[i].domain = cornersOf(sides, surface);
      addEdges(static_cast<SiteId>(i), std::move(sides), sites, surface, edges);
    });
    keepHairlinePassages(partition, surface, result.edges);
    return result;
  }
};

}  // namespace

std::unique_ptr<const Generator> makeVoronoiGenerator() { return std::make_unique<VoronoiGenerator>(); }

}  // namespace navbake
