// A portal gets a short walk across its middle, and a wide one a walk about every five radii. Each has a node at both
// ends, whatever the method. Links through a portal are found and tested in the geometry of both sides together.
#include "bake/pipeline/sectors/crossings.h"

#include "bake/core/parallel.h"
#include "bake/core/union_find.h"
#include "bake/links/ballistics.h"
#include "bake/links/link_check.h"
#include "bake/pipeline/declared_links.h"
#include "bake/pipeline/places.h"
#include "bake/pipeline/route_check.h"
#include "bake/pipeline/sectors/surroundings.h"
#include "bake/surface/tolerances.h"
#include "bake/surface/walk.h"

namespace navbake {
namespace {

/// A wide portal gets a crossing about this often, in radii.
constexpr double kCrossingSpacing = 5;
/// Links through a portal are looked for this far from it, in metres.
constexpr double kFurthestLink = 10;

/// The spot at these feet, if it is the sector's own ground.
std::optional<Spot> ownSpotAt(Vec3 feet, const PreparedSector& prepared) {
  const auto spot = prepared.surface.locate(feet);
  const bool own = spot && std::abs(spot->position.z - feet.z) <= kSameGround &&
                   !prepared.zones.of(prepared.surface.cells()[spot->cell]).beyond;
  return own ? spot : std::nullopt;
}

/// A passage from a sector's own ground onto what it has borrowed.
struct Exit {
  CellId cell = 0;
  Passage passage;

  [[nodiscard]] double size() const { return distance(passage.right, passage.left); }
};

/// Sets of exits that touch.
std::vector<std::vector<Exit>> exitsOf(const PreparedSector& prepared) {
  const std::vector<Cell>& cells = prepared.surface.cells();
  std::vector<Exit> exits;
  for (CellId cell = 0; cell < cells.size(); ++cell) {
    for (const Passage& passage : cells[cell].passages) {
      if (!prepared.zones.of(cells[cell]).beyond && prepared.zones.of(cells[passage.to]).beyond) {
        exits.push_back({cell, passage});
      }
    }
  }
  const BoxTree rights = BoxTree::of(exits, [&](const Exit& exit) {
    const Vec3 end = prepared.surface.spotIn(exit.cell, exit.passage.right).position;
    return Box3{end, end};
  });
  UnionFind sides(exits.size());
  for (std::uint32_t i = 0; i < exits.size(); ++i) {
    const Vec2 left = exits[i].passage.left;
    const double height = prepared.surface.spotIn(exits[i].cell, left).position.z;
    const double gap = sameFloorGap(prepared.surface.agent());
    rights.forEach(column(Box2{left, left}.grown(kWeld), height - gap, height + gap), [&](std::uint32_t k) {
      const auto along = [&](std::uint32_t n) { return normalized(exits[n].passage.left - exits[n].passage.right); };
      if (dot(along(i), along(k)) > 0.9) sides.join(i, k);
    });
  }
  std::vector<std::vector<Exit>> result;
  for (const auto& side : sides.sets()) {
    std::vector<Exit>& list = result.emplace_back(listOf(side, [&](std::uint32_t i) { return exits[i]; }));
    const Vec2 along = list[0].passage.left - list[0].passage.right;
    std::ranges::stable_sort(list, {}, [&](const Exit& exit) { return dot(exit.passage.right, along); });
  }
  return result;
}

/// From just before the gate to the first place behind it where the agent stands in another sector.
std::optional<SectorCrossing> walkThrough(const Exit& exit, Vec2 gate, std::size_t sector,
                                          std::span<const PreparedSector> sectors, const PortalMap& map) {
  const AgentProfile& agent = map.agent();
  const Surface& surface = sectors[sector].surface;
  const Vec2 onward = -leftOf(normalized(exit.passage.left - exit.passage.right));
  const double stride = std::max(agent.radius / 8, 2 * kThinnestSplit);
  const Spot start =
      surface.spotIn(exit.cell, nearestWithin(surface.cells()[exit.cell], gate - onward * stride, kThinnestSplit));
  // The trace starts further back, for a portal that leans or is a little before the edge of the cell.
  const Vec3 before = start.position - atHeight(onward * agent.radius, 0);
  for (int k = 0; k * stride < thresholdDepth(agent); ++k) {
    const auto end = surface.walkTo(start, gate + onward * (k * stride + 2 * kThinnestSplit));
    if (!end) break;
    const std::vector route{start.position, end->position};
    std::vector feet{before};
    for (const GroundSpan& span : surface.ground().under(route, agent.step)) {
      feet.insert(feet.end(), {span.from, span.to});
    }
    const Arrival arrival = map.trace(sector, feet);
    const auto target = arrival.gateway != nullptr && arrival.fits
                            ? ownSpotAt(arrival.warp(end->position), sectors[arrival.sector])
                            : std::nullopt;
    if (!target || checkRoute(route, EdgeType::kWalk, surface, sectors[sector].collision)) continue;
    return SectorCrossing{{EdgeType::kWalk, route, {}}, arrival.sector, target->position, arrival.warp};
  }
  return std::nullopt;
}

void addWalksAlong(const std::vector<Exit>& side, std::size_t sector, std::span<const PreparedSector> sectors,
                   const PortalMap& map, std::vector<SectorCrossing>& crossings) {
  double total = 0;
  for (const Exit& exit : side) total += exit.size();
  const int count = static_cast<int>(std::min(total / std::max(kCrossingSpacing * map.agent().radius, 1.0), 255.0)) | 1;
  for (int k = 0; k < count; ++k) {
    // The middle of its share, unless the other side is blocked there.
    for (const double share : {0.5, 0.25, 0.75, 0.05, 0.95}) {
      double rest = total * (k + share) / count;
      auto exit = side.begin();
      for (; exit + 1 != side.end() && rest > exit->size(); ++exit) rest -= exit->size();
      const Vec2 gate = mix(exit->passage.right, exit->passage.left, std::min(rest / exit->size(), 1.0));
      auto crossing = walkThrough(*exit, gate, sector, sectors, map);
      if (!crossing) continue;
      crossings.push_back(std::move(*crossing));
      break;
    }
  }
}

std::vector<SectorCrossing> linksThrough(const Gateway& gateway, std::size_t sector,
                                         std::span<const PreparedSector> sectors, const PortalMap& map,
                                         const FindLinks& find) {
  const AgentProfile& agent = map.agent();
  std::vector<SectorCrossing> crossings;
  if (sectors[sector].surface.cells().empty() ||
      (sectors[gateway.target].surface.cells().empty() && map.gatewaysOf(gateway.target).empty())) {
    return crossings;
  }
  Box3 opening;
  for (const Aperture& aperture : gateway.apertures) {
    for (const Vec3 corner : aperture.corners()) opening.add(corner);
  }
  const double reach =
      std::min(kFurthestLink, std::max(reachOf(EdgeType::kJump, -agent.maxDrop, agent), longestVault(agent))) +
      2 * agent.radius;
  const double rise = std::max(agent.maxDrop + agent.height, 2 * kFurthestLink);
  const Box3 region = column(plan(opening).grown(reach), opening.lo.z - rise, opening.hi.z + rise);
  // A link may start with a run-up on this side, though its brink is a little past the portal.
  const auto isOwn = [&](const Spot& spot) {
    return gateway.apertures[0].offsetOfAgent(spot.position) >= -thresholdDepth(agent);
  };
  for (Link& link : find(jointAt(map, sector, gateway, region), isOwn)) {
    const std::vector<Vec3> feet = feetAlong(link, agent);
    const Arrival arrival = map.trace(sector, feet);
    if (arrival.gateway != &gateway || !arrival.fits || !ownSpotAt(link.route.front(), sectors[sector])) continue;
    const auto target = ownSpotAt(arrival.warp(link.route.back()), sectors[arrival.sector]);
    // What lies outside the region was not there to be hit.
    const Box3 swept = boxAround(feet);
    const Box2 width = plan(swept).grown(agent.radius);
    const bool tested =
        plan(region).contains(width.lo) && plan(region).contains(width.hi) && swept.hi.z + agent.height < region.hi.z;
    if (target && tested) crossings.push_back({std::move(link), arrival.sector, target->position, arrival.warp});
  }
  return crossings;
}

/// The sectors in which the agent can stand at an end, with the place in each.
std::vector<std::pair<std::size_t, Vec3>> sectorsAt(const DeclaredLink& link, const Place& end,
                                                    std::span<const PreparedSector> sectors, const Contexts& contexts) {
  std::vector<std::pair<std::size_t, Vec3>> found;
  for (std::size_t i = 0; i < sectors.size(); ++i) {
    const PreparedSector& prepared = sectors[i];
    const auto spot = endOf(link, end, contexts.on(prepared.surface, prepared));
    if (spot && prepared.zones.of(prepared.surface.cells()[spot->cell]).takesLinks()) {
      found.emplace_back(i, spot->position);
    }
  }
  return found;
}

/// `own` is the sector whose marker or object declares it, if any.
bool addTeleport(const DeclaredLink& link, std::optional<std::size_t> own, std::span<PreparedSector> sectors,
                 const Contexts& contexts) {
  if (link.type != EdgeType::kTeleport || !link.kind.empty() || !isFor(contexts.agent, link.agents)) return false;
  auto starts = sectorsAt(link, link.from, sectors, contexts);
  std::erase_if(starts, [&](const auto& start) { return own && start.first != *own; });
  const auto ends = sectorsAt(link, link.to, sectors, contexts);
  const auto sector = &std::pair<std::size_t, Vec3>::first;
  if (starts.empty() || ends.empty() || std::ranges::find_first_of(starts, ends, {}, sector, sector) != starts.end()) {
    return false;
  }
  const auto add = [&](const auto& from, const auto& to) {
    const Link hop{EdgeType::kTeleport, {from.second, to.second}, {.object = link.name, .properties = link.properties}};
    sectors[from.first].crossings.push_back({hop, to.first, to.second, {}});
  };
  add(starts[0], ends[0]);
  if (link.bothWays) add(ends[0], starts[0]);
  return true;
}

}  // namespace

std::vector<SectorCrossing> walksOutOf(std::size_t sector, std::span<const PreparedSector> sectors,
                                       const PortalMap& map) {
  std::vector<SectorCrossing> crossings;
  if (map.gatewaysOf(sector).empty()) return crossings;
  for (const std::vector<Exit>& side : exitsOf(sectors[sector])) addWalksAlong(side, sector, sectors, map, crossings);
  return crossings;
}

std::vector<SectorCrossing> linksOutOf(std::size_t sector, std::span<const PreparedSector> sectors,
                                       const PortalMap& map, const FindLinks& find) {
  const std::vector<Gateway>& gateways = map.gatewaysOf(sector);
  return concatenated(parallelMap(
      gateways.size(), [&](std::size_t i) { return linksThrough(gateways[i], sector, sectors, map, find); }));
}

std::vector<std::string> addTeleportsBetween(std::span<PreparedSector> sectors, const Contexts& contexts) {
  std::vector<std::string> origins;
  if (sectors.size() < 2) return origins;
  for (std::size_t i = 0; i < sectors.size(); ++i) {
    for (const DeclaredLink& link : linksDeclaredIn(contexts.on(sectors[i].surface, sectors[i]))) {
      if (addTeleport(link, i, sectors, contexts)) origins.push_back(link.origin);
    }
  }
  for (const DeclaredLink& link : contexts.settings.edits.links) {
    if (addTeleport(link, std::nullopt, sectors, contexts)) origins.push_back(link.origin);
  }
  return origins;
}

std::vector<std::vector<bool>> cellsReachedIn(std::span<const PreparedSector> sectors) {
  using Island = std::pair<std::size_t, CellId>;
  const auto islands = parallelMap(sectors.size(), [&](std::size_t i) { return islandsOf(sectors[i].surface); });
  std::multimap<Island, Island> ways;
  std::vector<Island> waiting;
  const auto addWay = [&](std::size_t sector, Vec3 from, std::size_t target, Vec3 to) {
    const auto start = sectors[sector].surface.cellAt(from);
    const auto end = sectors[target].surface.cellAt(to);
    if (start && end) ways.emplace(Island{sector, islands[sector][*start]}, Island{target, islands[target][*end]});
  };
  std::vector<std::vector<bool>> reached;
  for (std::size_t i = 0; i < sectors.size(); ++i) {
    reached.emplace_back(islands[i].size());
    for (const Spot& start : sectors[i].starts) waiting.emplace_back(i, islands[i][start.cell]);
    for (const PackedLink& packed : sectors[i].links) {
      const Link link = packed.unpacked();
      addWay(i, link.route.front(), i, link.route.back());
    }
    for (const SectorCrossing& crossing : sectors[i].crossings) {
      addWay(i, crossing.link.route.front(), crossing.sector, crossing.arrival);
    }
  }
  while (!waiting.empty()) {
    const Island island = waiting.back();
    waiting.pop_back();
    if (reached[island.first][island.second]) continue;
    reached[island.first][island.second] = true;
    for (auto [way, end] = ways.equal_range(island); way != end; ++way) waiting.push_back(way->second);
  }
  for (std::size_t i = 0; i < sectors.size(); ++i) {
    for (CellId cell = 0; cell < islands[i].size(); ++cell) reached[i][cell] = reached[i][islands[i][cell]];
  }
  return reached;
}

}  // namespace navbake
