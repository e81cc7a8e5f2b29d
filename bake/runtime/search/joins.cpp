#include "bake/runtime/search/joins.h"

#include <bit>
#include <unordered_map>

#include "bake/core/lists.h"
#include "bake/model/graph_faults.h"
#include "bake/runtime/ground/locate.h"
#include "bake/runtime/ground/walls.h"
#include "bake/runtime/search/clusters.h"

namespace navbake::runtime {
namespace {

constexpr std::size_t kMostJoins = 4;
/// Past this many nodes that are hidden, it is quicker to find what is in view.
constexpr std::size_t kMostTried = 24;

using Candidates = std::pmr::vector<std::pair<double, NodeId>>;

/// Whether an actor can walk across a side at all, with no door to open.
bool isPassable(const QueryFilter& filter, SideId side) {
  const MeshSide& gate = filter.mesh().sides[side];
  if (gate.edge != kFreeSide) {
    return filter.tollOf(side).cost < kInfinity && filter.store().edges[gate.edge].type != EdgeType::kDoor;
  }
  return filter.letsThrough(side);
}

/// Whether it is crossed both ways at no cost, and with no change in how the actor moves.
bool needsNoEdge(const QueryFilter& filter, SideId side) {
  const Mesh& mesh = filter.mesh();
  const MeshSide& gate = mesh.sides[side];
  return mesh.polygons[gate.polygon].ground == mesh.polygons[gate.beyond].ground && filter.tollOf(side).isFree() &&
         filter.tollOf(gate.twin).isFree();
}

/// Whether a walk that ends in `polygon` has come to a place, and not just over or under it.
bool isAt(const QueryFilter& filter, PolygonId polygon, const Place& place) {
  return polygon != kNone &&
         (polygon == place.polygon || std::abs(fanHeight(filter.mesh().ring(polygon), plan(place.position)) -
                                               place.position.z) < floorGapOf(filter.store().agent));
}

Candidates nodesWithin(const QueryFilter& filter, Vec3 point, double reach, std::uint32_t sector) {
  const Store& store = filter.store();
  const std::shared_ptr<const Clusters> clusters = store.clusters();
  Candidates nearby(filter.memory());
  clusters->nodeTree.forEach(Box3{point, point}.grown(reach), [&](std::uint32_t i) {
    const NodeId node = clusters->nodes[i];
    const double apart = distance(store.nodes[node].position, point);
    if (apart <= reach && (sector == kNone || store.nodes[node].sector == sector)) nearby.emplace_back(apart, node);
  });
  std::ranges::sort(nearby);
  return nearby;
}

/// Found by passing a narrowing wedge from polygon to polygon.
template <class Crosses>
Candidates nodesInView(const QueryFilter& filter, const Place& eye, Crosses crosses) {
  struct Wedge {
    PolygonId polygon = 0;
    Vec2 right;  // zero for no limit
    Vec2 left;
    // Where rounding has left a polygon not quite convex, a wedge could go round a corner for ever. Brent's method
    // notices: it keeps the side that was crossed when the count of sides was last a power of two.
    std::uint32_t crossed = 0;
    SideId kept = kNone;
  };
  const Mesh& mesh = filter.mesh();
  const Vec2 from = plan(eye.position);
  Candidates seen(filter.memory());
  // A hand-edited mesh may fold back on itself.
  std::size_t allowed = 256 * mesh.polygons.size();
  for (std::pmr::vector<Wedge> waiting({{eye.polygon}}, filter.memory()); !waiting.empty() && allowed > 0; --allowed) {
    const Wedge wedge = waiting.back();
    waiting.pop_back();
    for (const NodeId node : filter.layout().nodesIn[wedge.polygon]) {
      const Vec3 way = filter.layout().places[node].position - eye.position;
      if (cross(wedge.right, plan(way)) >= 0 && cross(plan(way), wedge.left) >= 0) seen.emplace_back(length(way), node);
    }
    for (SideId side = mesh.polygons[wedge.polygon].firstSide; side < mesh.polygons[wedge.polygon].endSide; ++side) {
      Vec2 right = mesh.rightOf(side) - from;
      Vec2 left = mesh.leftOf(side) - from;
      if (mesh.sides[side].beyond != kNone && side != wedge.kept && narrow(right, left, wedge.right, wedge.left) &&
          crosses(side)) {
        const std::uint32_t crossed = wedge.crossed + 1;
        waiting.push_back(
            {mesh.sides[side].beyond, right, left, crossed, std::has_single_bit(crossed) ? side : wedge.kept});
      }
    }
  }
  sortUnique(seen);
  return seen;
}

/// The sides crossed on the way to the first polygon that is `wanted`, by the fewest polygons.
template <class Wanted>
std::optional<std::pmr::vector<SideId>> wayToFirst(const QueryFilter& filter, PolygonId from, Wanted wanted) {
  const Mesh& mesh = filter.mesh();
  std::pmr::unordered_map<PolygonId, SideId> enteredBy({{from, kNone}}, 0, filter.memory());
  std::pmr::vector<PolygonId> order({from}, filter.memory());
  for (std::size_t i = 0; i < order.size(); ++i) {
    if (wanted(order[i])) {
      std::pmr::vector<SideId> sides(filter.memory());
      for (PolygonId at = order[i]; at != from; at = mesh.polygonOf(sides.back())) sides.push_back(enteredBy[at]);
      std::ranges::reverse(sides);
      return sides;
    }
    for (SideId side = mesh.polygons[order[i]].firstSide; side < mesh.polygons[order[i]].endSide; ++side) {
      const PolygonId beyond = mesh.sides[side].beyond;
      if (beyond != kNone && isPassable(filter, side) && enteredBy.emplace(beyond, side).second) {
        order.push_back(beyond);
      }
    }
  }
  return std::nullopt;
}

/// With no polygons to go by, the boundary must serve.
std::optional<NodeId> closestByWalls(const QueryFilter& filter, Vec3 point, std::uint32_t sector) {
  const Store& store = filter.store();
  constexpr std::size_t kMostHidden = 256;
  const AgentProfile& agent = store.agent;
  Candidates nearby(filter.memory());
  for (double reach = 4 * store.clusters()->spacing; nearby.size() < kMostHidden && reach < 8 * kWorldLimit;) {
    nearby = nodesWithin(filter, point, reach, sector);
    reach *= 4;
  }
  for (auto& [rank, node] : nearby) {
    const Vec3 way = store.nodes[node].position - point;
    const double across = length(plan(way));
    rank = std::abs(way.z) <= agent.height + across ? across + 3 * std::abs(way.z) : kInfinity;
  }
  std::ranges::sort(nearby);
  for (const auto& [rank, node] : std::span(nearby).first(std::min(nearby.size(), kMostHidden))) {
    if (rank < kInfinity && !isWallBetween(store, store.nodes[node].sector, point, store.nodes[node].position)) {
      return node;
    }
  }
  return std::nullopt;
}

}  // namespace

std::optional<End> endAt(const QueryFilter& filter, const PathEnd& end) {
  const Store& store = filter.store();
  if (end.node != kNoNode) {
    if (!store.nodes.has(end.node)) return std::nullopt;
    return End{filter.layout().places[end.node], store.nodes[end.node].sector, end.node};
  }
  if (!isInRange(end.point)) return std::nullopt;
  const Vec3 point = store.frame.toWorking(end.point);
  const std::uint32_t sector = store.sectorNamed(end.sector);
  if (!store.hasGround) {
    const auto node = closestByWalls(filter, point, sector);
    if (!node) return std::nullopt;
    const double height = std::min(point.z, store.nodes[*node].position.z + store.agent.step);
    return End{{atHeight(plan(point), height)}, store.nodes[*node].sector};
  }
  const auto place = placeAt(store, filter.layout(), point, sector, end.hint);
  return place ? std::optional(End{*place, filter.mesh().polygons[place->polygon].sector, kNoNode, point.z})
               : std::nullopt;
}

bool walksStraight(const QueryFilter& filter, const Place& from, const Place& to) {
  const auto passes = [&](SideId side) { return isPassable(filter, side); };
  return to.polygon != kNone && isAt(filter, filter.mesh().trace(from, plan(to.position), passes), to);
}

std::optional<NodeId> closestNodeTo(const QueryFilter& filter, const End& end) {
  if (end.node != kNoNode) return end.node;
  const Store& store = filter.store();
  const Layout& layout = filter.layout();
  if (end.place.polygon == kNone) return closestByWalls(filter, end.place.position, end.sector);
  const auto passes = [&](SideId side) { return isPassable(filter, side); };
  // A cell may hold a floor and the first step of a stair, and the point's own height says which it is on.
  if (!filter.mayCutAcross(end.place.polygon)) {
    for (const auto& [apart, node] : nodesInView(filter, end.place, passes)) {
      if (std::abs(store.nodes[node].position.z - end.givenHeight) < store.agent.step / 4) return node;
    }
  }
  const Candidates nearby = nodesWithin(filter, end.place.position, 1.5 * store.clusters()->spacing, kNone);
  for (const auto& [apart, node] : std::span(nearby).first(std::min(nearby.size(), kMostTried))) {
    if (store.nodes[node].sector == end.sector && walksStraight(filter, end.place, layout.places[node])) return node;
  }
  if (const Candidates seen = nodesInView(filter, end.place, passes); !seen.empty()) {
    return std::ranges::min(seen, {}, [&](const auto& entry) { return store.nodes[entry.second].sector != end.sector; })
        .second;
  }
  PolygonId last = kNone;
  const auto hasNodes = [&](PolygonId polygon) { return !layout.nodesIn[last = polygon].empty(); };
  if (!wayToFirst(filter, end.place.polygon, hasNodes)) return std::nullopt;
  std::pair<double, NodeId> nearest{kInfinity, kNoNode};
  for (const NodeId node : layout.nodesIn[last]) {
    nearest = std::min(nearest, {distance(store.nodes[node].position, end.place.position), node});
  }
  return nearest.second;
}

std::optional<double> costOfStraightWalk(const QueryFilter& filter, const Place& from, const Place& to) {
  if (from.polygon == kNone || to.polygon == kNone || !filter.mayCutAcross(from.polygon)) return std::nullopt;
  const Mesh& mesh = filter.mesh();
  double cost = 0;
  double rate = filter.rateIn(from.polygon);
  Vec3 priced = from.position;
  const PolygonId last = mesh.trace(from, plan(to.position), [&](SideId side) {
    if (const double next = filter.rateIn(mesh.sides[side].beyond); next != rate) {
      const Vec3 point = mesh.pointOn(side, mesh.bestCrossing(side, plan(from.position), plan(to.position)));
      cost += distance(std::exchange(priced, point), point) * std::exchange(rate, next);
    }
    return needsNoEdge(filter, side);
  });
  if (!isAt(filter, last, to) || mesh.polygons[last].sector != mesh.polygons[to.polygon].sector) return std::nullopt;
  return cost + distance(priced, to.position) * rate;
}

void findJoins(const QueryFilter& filter, const End& end, std::vector<Join>& joins) {
  joins.clear();
  if (end.node != kNoNode) {
    joins.push_back({end.node, 0});
    return;
  }
  const Store& store = filter.store();
  const Layout& layout = filter.layout();
  // A node that the game has added may lead nowhere, and one of another sector a long way round.
  std::size_t baked = 0;
  const auto join = [&](const Candidates& candidates, std::size_t most, bool seen) {
    for (const auto& [apart, node] :
         std::span(candidates).first(seen ? candidates.size() : std::min(candidates.size(), kMostTried))) {
      const auto cost = seen && filter.isPlain() ? std::optional(apart * filter.plainRate())
                                                 : costOfStraightWalk(filter, end.place, layout.places[node]);
      if (!cost || (!joins.empty() && store.forbids(joins[0].node, node))) continue;
      joins.push_back({node, *cost});
      if (node < store.firstNodes.back() && store.nodes[node].sector == end.sector && ++baked == most) return;
    }
  };
  if (end.place.polygon != kNone && filter.mayCutAcross(end.place.polygon)) {
    const bool wantsAll = store.routing == Routing::kByCorners;
    if (!wantsAll) {
      join(nodesWithin(filter, end.place.position, 1.5 * store.clusters()->spacing, kNone), kMostJoins, false);
    }
    const auto isFree = [&](SideId side) { return needsNoEdge(filter, side); };
    if (baked == 0) join(nodesInView(filter, end.place, isFree), wantsAll ? store.nodes.size() : kMostJoins, true);
  }
  if (const auto node = baked == 0 ? closestNodeTo(filter, end) : std::nullopt) {
    const double apart = distance(end.place.position, store.nodes[*node].position);
    if (std::ranges::count(joins, *node, &Join::node) == 0) {
      joins.push_back({*node, apart * filter.rateIn(end.place.polygon)});
    }
  }
}

PolygonId appendWalk(const QueryFilter& filter, const Place& from, const Place& to, std::vector<Hop>& hops) {
  if (from.polygon == kNone || to.polygon == kNone || from.polygon == to.polygon) return from.polygon;
  const std::size_t before = hops.size();
  const PolygonId last = filter.mesh().trace(from, plan(to.position), [&](SideId side) {
    hops.push_back({Hop::Kind::kSide, side});
    return isPassable(filter, side) || filter.tollOf(side).isFree();
  });
  if (isAt(filter, last, to)) return last;
  hops.resize(before);
  const auto sides = wayToFirst(filter, from.polygon, [&](PolygonId polygon) { return polygon == to.polygon; });
  if (!sides) return from.polygon;
  for (const SideId side : *sides) hops.push_back({Hop::Kind::kSide, side});
  return to.polygon;
}

}  // namespace navbake::runtime
