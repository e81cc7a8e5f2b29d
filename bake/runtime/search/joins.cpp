#include "bake/runtime/search/joins.h"

#include <unordered_map>

#include "bake/model/graph_faults.h"
#include "bake/runtime/ground/locate.h"
#include "bake/runtime/search/tiles.h"

namespace navbake::runtime {
namespace {

constexpr std::size_t kMostJoins = 4;
/// Past this many nodes that are hidden, it is quicker to find what is in view.
constexpr std::size_t kMostTried = 24;

using Candidates = std::vector<std::pair<double, NodeId>>;

/// Whether an actor can walk across a side at all, with no door to open.
bool isPassable(const Terms& terms, SideId side) {
  const MeshSide& gate = terms.mesh().sides[side];
  if (gate.edge != kFreeSide) {
    return terms.tollOf(side).cost < kInfinity && terms.store().arcs[gate.edge].type != EdgeType::kDoor;
  }
  return terms.actor().uses(terms.mesh().polygons[gate.beyond].ground);
}

/// Whether it is crossed both ways at no cost, and with no change in how the actor moves.
bool needsNoEdge(const Terms& terms, SideId side) {
  const Mesh& mesh = terms.mesh();
  const MeshSide& gate = mesh.sides[side];
  return mesh.polygons[gate.polygon].ground == mesh.polygons[gate.beyond].ground && terms.tollOf(side).isFree() &&
         terms.tollOf(gate.twin).isFree();
}

/// Whether a walk that ends in `polygon` has come to a place, and not just over or under it.
bool isAt(const Terms& terms, PolygonId polygon, const Place& place) {
  return polygon != kNone && (polygon == place.polygon ||
                              std::abs(fanHeight(terms.mesh().ring(polygon), plan(place.position)) - place.position.z) <
                                  floorGapOf(terms.store().agent));
}

Candidates nodesWithin(const Store& store, Vec3 point, double reach, std::uint32_t sector) {
  Candidates near;
  store.tiles()->nodeTree.forEach(Box3{point, point}.grown(reach), [&](NodeId node) {
    const double apart = distance(store.positions[node], point);
    if (apart <= reach && (sector == kNone || store.nodes[node].sector == sector)) near.emplace_back(apart, node);
  });
  std::ranges::sort(near);
  return near;
}

/// Found by passing a narrowing wedge from polygon to polygon.
template <class Crosses>
Candidates nodesInView(const Terms& terms, const Place& eye, Crosses crosses) {
  struct Wedge {
    PolygonId polygon = 0;
    Vec2 right;  // zero for no limit
    Vec2 left;
  };
  const Mesh& mesh = terms.mesh();
  const Vec2 from = plan(eye.position);
  Candidates seen;
  // A hand-edited mesh may fold back on itself.
  std::size_t allowed = 256 * mesh.polygons.size();
  for (std::vector<Wedge> waiting{{eye.polygon}}; !waiting.empty() && allowed > 0; --allowed) {
    const Wedge wedge = waiting.back();
    waiting.pop_back();
    for (const NodeId node : terms.layout().nodesIn[wedge.polygon]) {
      const Vec3 way = terms.layout().places[node].position - eye.position;
      if (cross(wedge.right, plan(way)) >= 0 && cross(plan(way), wedge.left) >= 0) seen.emplace_back(length(way), node);
    }
    for (SideId side = mesh.polygons[wedge.polygon].firstSide; side < mesh.polygons[wedge.polygon].endSide; ++side) {
      Vec2 right = mesh.rightOf(side) - from;
      Vec2 left = mesh.leftOf(side) - from;
      if (mesh.sides[side].beyond != kNone && narrow(right, left, wedge.right, wedge.left) && crosses(side)) {
        waiting.push_back({mesh.sides[side].beyond, right, left});
      }
    }
  }
  std::ranges::sort(seen);
  seen.erase(std::ranges::unique(seen).begin(), seen.end());
  return seen;
}

/// The sides crossed on the way to the first polygon that is `wanted`, by the fewest polygons.
template <class Wanted>
std::optional<std::vector<SideId>> wayToFirst(const Terms& terms, PolygonId from, Wanted wanted) {
  const Mesh& mesh = terms.mesh();
  std::unordered_map<PolygonId, SideId> enteredBy{{from, kNone}};
  std::vector<PolygonId> order{from};
  for (std::size_t i = 0; i < order.size(); ++i) {
    if (wanted(order[i])) {
      std::vector<SideId> sides;
      for (PolygonId at = order[i]; at != from; at = mesh.polygonOf(sides.back())) {
        sides.push_back(enteredBy[at]);
      }
      std::ranges::reverse(sides);
      return sides;
    }
    for (SideId side = mesh.polygons[order[i]].firstSide; side < mesh.polygons[order[i]].endSide; ++side) {
      const PolygonId beyond = mesh.sides[side].beyond;
      if (beyond != kNone && isPassable(terms, side) && enteredBy.emplace(beyond, side).second) order.push_back(beyond);
    }
  }
  return std::nullopt;
}

/// With no polygons to go by, the boundary must serve.
std::optional<NodeId> closestByWalls(const Store& store, Vec3 point, std::uint32_t sector) {
  constexpr std::size_t kMostHidden = 256;
  const AgentProfile& agent = store.agent;
  Candidates near;
  for (double reach = 4 * store.tiles()->spacing; near.size() < kMostHidden && reach < 8 * kWorldLimit;) {
    near = nodesWithin(store, point, reach, sector);
    reach *= 4;
  }
  for (auto& [rank, node] : near) {
    const Vec3 way = store.positions[node] - point;
    const double across = length(plan(way));
    rank = std::abs(way.z) <= agent.height + across ? across + 3 * std::abs(way.z) : kInfinity;
  }
  std::ranges::sort(near);
  for (const auto& [rank, node] : std::span(near).first(std::min(near.size(), kMostHidden))) {
    if (rank < kInfinity && !store.walls[store.nodes[node].sector].part(point, store.positions[node])) return node;
  }
  return std::nullopt;
}

}  // namespace

std::optional<End> endAt(const Terms& terms, const PathEnd& end) {
  const Store& store = terms.store();
  if (end.node != kNoNode) {
    if (end.node >= store.nodes.size()) return std::nullopt;
    return End{terms.layout().places[end.node], store.nodes[end.node].sector, end.node};
  }
  if (!isInRange(end.point)) return std::nullopt;
  const Vec3 point = store.frame.toWorking(end.point);
  const std::uint32_t sector = store.sectorNamed(end.sector);
  if (store.mesh->polygons.empty()) {
    const auto node = closestByWalls(store, point, sector);
    if (!node) return std::nullopt;
    const double height = std::min(point.z, store.positions[*node].z + store.agent.step);
    return End{{atHeight(plan(point), height)}, store.nodes[*node].sector};
  }
  const auto place = placeAt(store, terms.layout(), point, sector, end.hint);
  return place ? std::optional(End{*place, terms.mesh().polygons[place->polygon].sector, kNoNode, point.z})
               : std::nullopt;
}

bool walksStraight(const Terms& terms, const Place& from, const Place& to) {
  const auto passes = [&](SideId side) { return isPassable(terms, side); };
  return to.polygon != kNone && isAt(terms, terms.mesh().trace(from, plan(to.position), passes), to);
}

std::optional<NodeId> closestNodeTo(const Terms& terms, const End& end) {
  if (end.node != kNoNode) return end.node;
  const Store& store = terms.store();
  const Layout& layout = terms.layout();
  if (end.place.polygon == kNone) return closestByWalls(store, end.place.position, end.sector);
  const auto passes = [&](SideId side) { return isPassable(terms, side); };
  // A cell may hold a floor and the first step of a stair, and the point's own height says which it is on.
  if (!terms.mayCutAcross(end.place.polygon)) {
    for (const auto& [apart, node] : nodesInView(terms, end.place, passes)) {
      if (std::abs(store.positions[node].z - end.givenHeight) < store.agent.step / 4) return node;
    }
  }
  const Candidates near = nodesWithin(store, end.place.position, 1.5 * store.tiles()->spacing, kNone);
  for (const auto& [apart, node] : std::span(near).first(std::min(near.size(), kMostTried))) {
    if (store.nodes[node].sector == end.sector && walksStraight(terms, end.place, layout.places[node])) return node;
  }
  if (const Candidates seen = nodesInView(terms, end.place, passes); !seen.empty()) {
    return std::ranges::min(seen, {}, [&](const auto& entry) { return store.nodes[entry.second].sector != end.sector; })
        .second;
  }
  PolygonId last = kNone;
  const auto hasNodes = [&](PolygonId polygon) { return !layout.nodesIn[last = polygon].empty(); };
  if (!wayToFirst(terms, end.place.polygon, hasNodes)) return std::nullopt;
  return std::ranges::min(layout.nodesIn[last], {},
                          [&](NodeId node) { return distance(store.positions[node], end.place.position); });
}

std::optional<double> costOfStraightWalk(const Terms& terms, const Place& from, const Place& to) {
  if (from.polygon == kNone || to.polygon == kNone || !terms.mayCutAcross(from.polygon)) return std::nullopt;
  const Mesh& mesh = terms.mesh();
  double cost = 0;
  double rate = terms.rateIn(from.polygon);
  Vec3 priced = from.position;
  const PolygonId last = mesh.trace(from, plan(to.position), [&](SideId side) {
    if (const double next = terms.rateIn(mesh.sides[side].beyond); next != rate) {
      const Vec3 point = mesh.pointOn(side, mesh.bestCrossing(side, plan(from.position), plan(to.position)));
      cost += distance(std::exchange(priced, point), point) * std::exchange(rate, next);
    }
    return needsNoEdge(terms, side);
  });
  if (!isAt(terms, last, to) || mesh.polygons[last].sector != mesh.polygons[to.polygon].sector) return std::nullopt;
  return cost + distance(priced, to.position) * rate;
}

void findJoins(const Terms& terms, const End& end, std::vector<Join>& joins) {
  joins.clear();
  if (end.node != kNoNode) {
    joins.push_back({end.node, 0});
    return;
  }
  const Store& store = terms.store();
  const Layout& layout = terms.layout();
  // A node that the game has added may lead nowhere, and one of another sector a long way round.
  std::size_t baked = 0;
  const auto join = [&](const Candidates& candidates, std::size_t most, bool seen) {
    for (const auto& [apart, node] :
         std::span(candidates).first(seen ? candidates.size() : std::min(candidates.size(), kMostTried))) {
      const auto cost = seen && layout.plain ? std::optional(apart * terms.plainRate())
                                             : costOfStraightWalk(terms, end.place, layout.places[node]);
      if (!cost || (!joins.empty() && store.forbids(joins[0].node, node))) continue;
      joins.push_back({node, *cost});
      if (node < store.firstNodes.back() && store.nodes[node].sector == end.sector && ++baked == most) return;
    }
  };
  if (end.place.polygon != kNone && terms.mayCutAcross(end.place.polygon)) {
    const bool wantsAll = store.method == "visibility";
    if (!wantsAll) join(nodesWithin(store, end.place.position, 1.5 * store.tiles()->spacing, kNone), kMostJoins, false);
    const auto isFree = [&](SideId side) { return needsNoEdge(terms, side); };
    if (baked == 0) join(nodesInView(terms, end.place, isFree), wantsAll ? store.nodes.size() : kMostJoins, true);
  }
  if (const auto node = baked == 0 ? closestNodeTo(terms, end) : std::nullopt) {
    const double apart = distance(end.place.position, store.positions[*node]);
    if (std::ranges::count(joins, *node, &Join::node) == 0) {
      joins.push_back({*node, apart * terms.rateIn(end.place.polygon)});
    }
  }
}

PolygonId appendWalk(const Terms& terms, const Place& from, const Place& to, std::vector<Hop>& hops) {
  if (from.polygon == kNone || to.polygon == kNone || from.polygon == to.polygon) return from.polygon;
  const std::size_t before = hops.size();
  const PolygonId last = terms.mesh().trace(from, plan(to.position), [&](SideId side) {
    hops.push_back({Hop::Kind::kSide, side});
    return isPassable(terms, side) || terms.tollOf(side).isFree();
  });
  if (isAt(terms, last, to)) return last;
  hops.resize(before);
  const auto sides = wayToFirst(terms, from.polygon, [&](PolygonId polygon) { return polygon == to.polygon; });
  if (!sides) return from.polygon;
  for (const SideId side : *sides) hops.push_back({Hop::Kind::kSide, side});
  return to.polygon;
}

}  // namespace navbake::runtime
