#include "bake/tools/explain/traverses.h"

#include "bake/core/union_find.h"
#include "bake/runtime/ground/locate.h"

namespace navbake {
namespace {

using runtime::kNone;
using runtime::PolygonId;

/// In metres.
constexpr double kWidestTraverse = 10;
constexpr double kDeepestTraverse = 30;

runtime::Groups<NodeId> neighboursIn(const runtime::Store& store, bool forward) {
  std::vector<std::pair<NodeId, NodeId>> steps;
  for (EdgeId id = 0; id < store.edges.size(); ++id) {
    const runtime::StoredEdge& edge = store.edges[id];
    if (carriesAgent(edge.type)) {
      steps.push_back(forward ? std::pair(edge.from, edge.to) : std::pair(edge.to, edge.from));
    }
  }
  return {store.nodes.size(), steps};
}

std::vector<bool> floodFrom(NodeId first, const runtime::Groups<NodeId>& next, std::size_t count) {
  std::vector<bool> reached(count);
  reached[first] = true;
  for (std::vector<NodeId> waiting{first}; !waiting.empty();) {
    const NodeId node = waiting.back();
    waiting.pop_back();
    for (const NodeId other : next[node]) {
      if (!reached[other]) waiting.push_back(other);
      reached[other] = true;
    }
  }
  return reached;
}

Box3 reachOfTraverse(Vec3 point) {
  const Vec3 reach{kWidestTraverse, kWidestTraverse, kDeepestTraverse};
  return {point - reach, point + reach};
}

}  // namespace

class BrokenGraph::Finder {
 public:
  Finder(const BrokenGraph& graph, const IsClear& isClear)
      : graph_(graph), isClear_(isClear), store_(graph.store_), mesh_(store_.mesh), pieces_(mesh_.polygons.size()) {
    for (const runtime::MeshSide& side : mesh_.sides) {
      if (side.beyond != kNone && !isFrontier(side)) pieces_.join(side.polygon, side.beyond);
    }
    for (PolygonId id = 0; id < mesh_.polygons.size(); ++id) bounds_.push_back(boxAround(mesh_.ring(id)));
    tree_ = BoxTree(bounds_);
  }

  std::vector<Traverse> find() && {
    const double spacing = store_.agent.radius;
    for (runtime::SideId id = 0; id < mesh_.sides.size(); ++id) {
      const runtime::MeshSide& side = mesh_.sides[id];
      const Vec2 along = mesh_.leftOf(id) - mesh_.rightOf(id);
      const Vec2 outward = -leftOf(normalized(along));
      if (side.beyond != kNone && isFrontier(side)) {
        const Vec2 middle = plan(mesh_.pointOn(id, 0.5));
        add(mesh_.placeIn(side.polygon, middle - outward * spacing),
            mesh_.placeIn(side.beyond, middle + outward * spacing));
      }
      if (side.beyond != kNone) continue;
      // At a gap that is too narrow, the ground on each side comes to a point, which is a corner that does not jut.
      const int count = 1 + static_cast<int>(length(along) / (2 * spacing));
      for (int k = side.juts ? 1 : 0; k < 2 * count; k += k == 0 ? 1 : 2) {
        if (k > 0 && length(along) < spacing / 2) break;
        const runtime::Place from = mesh_.placeIn(side.polygon, plan(mesh_.pointOn(id, 0.5 * k / count)));
        lookFrom(from, outward, false);
        // What stands in a doorway pushes the ground back, so that the nearest lies aslant, through the wall.
        if (k > 0) lookFrom(from, outward, true);
      }
      lookThroughOpenings(id, outward);
    }
    return std::move(traverses_);
  }

 private:
  [[nodiscard]] NodeId nodeOf(PolygonId id) const { return mesh_.polygons[id].node; }

  /// Something that is not geometry, such as a one-way door, divides the ground there.
  [[nodiscard]] bool isFrontier(const runtime::MeshSide& side) const {
    const NodeId own = nodeOf(side.polygon);
    const NodeId other = nodeOf(side.beyond);
    return graph_.isReached(own) != graph_.isReached(other) || graph_.leadsToGoal(own) != graph_.leadsToGoal(other);
  }

  void add(const runtime::Place& from, const runtime::Place& to) {
    if (!graph_.couldHelp(nodeOf(from.polygon), nodeOf(to.polygon))) return;
    traverses_.push_back({nodeOf(from.polygon),
                          nodeOf(to.polygon),
                          {from.position, to.position},
                          store_.sectorNames[mesh_.polygons[from.polygon].sector]});
  }

  /// An opening that is low or very narrow leaves no dent in the ground's outline, but shows at the height of the knee.
  void lookThroughOpenings(runtime::SideId side, Vec2 outward) {
    const double radius = store_.agent.radius;
    const PolygonId polygon = mesh_.polygonOf(side);
    const int count = static_cast<int>(4 * distance(mesh_.rightOf(side), mesh_.leftOf(side)) / radius);
    std::optional<int> lastWall;
    for (int k = 0; k <= count && count > 1; ++k) {
      const Vec3 knee = raised(mesh_.pointOn(side, 1.0 * k / count), 1.1 * store_.agent.step);
      if (isClear_(store_.sectorNames[mesh_.polygons[polygon].sector], knee,
                   knee + atHeight(outward * (2 * radius), 0))) {
        continue;
      }
      if (lastWall && k > *lastWall + 1) {
        lookFrom(mesh_.placeIn(polygon, plan(mesh_.pointOn(side, 0.5 * (*lastWall + k) / count))), outward, true);
      }
      lastWall = k;
    }
  }

  /// To ground that is no higher, or else to level ground straight ahead. The ground above finds its own traverses,
  /// which serve both ways.
  void lookFrom(const runtime::Place& from, Vec2 outward, bool ahead) {
    const double step = store_.agent.step;
    const double radius = store_.agent.radius;
    const NodeId node = nodeOf(from.polygon);
    const std::uint32_t piece = pieces_.find(from.polygon);
    const Vec3 beyond = from.position + atHeight(outward * ((ahead ? 5 : 2.5) * radius), 0);
    Box3 reach = ahead ? Box3{beyond, beyond}.grown(2 * radius) : reachOfTraverse(from.position);
    reach.hi.z = from.position.z + step;
    nearest_.clear();
    tree_.forEach(reach, [&](PolygonId id) {
      if ((!graph_.couldHelp(node, nodeOf(id)) && !graph_.couldHelp(nodeOf(id), node)) || pieces_.find(id) == piece) {
        return;
      }
      if (store_.warps && mesh_.polygons[id].sector != mesh_.polygons[from.polygon].sector) return;
      // Lower ground is met past the lip, and not under it.
      const bool lower = bounds_[id].hi.z < from.position.z - step;
      const Vec3 aim = lower || ahead ? beyond : from.position;
      auto& [least, place] = nearest_.try_emplace(pieces_.find(id), kInfinity, runtime::Place{}).first->second;
      if (distance(nearestIn(bounds_[id], aim), aim) >= least) return;
      const runtime::Place own = mesh_.placeIn(id, plan(aim));
      if (distance(own.position, aim) < least) std::tie(least, place) = std::pair(distance(own.position, aim), own);
    });
    for (const auto& [other, found] : nearest_) {
      const Vec2 way = plan(found.second.position - from.position);
      if (length(way) > kWidestTraverse || dot(way, outward) <= 0) continue;
      add(from, found.second);
      add(found.second, from);
    }
  }

  const BrokenGraph& graph_;
  const IsClear& isClear_;
  const runtime::Store& store_;
  const runtime::Mesh& mesh_;
  UnionFind pieces_;
  std::vector<Box3> bounds_;
  BoxTree tree_;
  std::map<std::uint32_t, std::pair<double, runtime::Place>> nearest_;  // of each piece
  std::vector<Traverse> traverses_;
};

BrokenGraph::BrokenGraph(const NavGraph& graph, NodeId start, NodeId goal, const std::array<Vec3, 2>& ends)
    : store_(graph.store()),
      start_(start),
      ends_(ends),
      next_(neighboursIn(store_, true)),
      reached_(floodFrom(start, next_, store_.nodes.size())),
      leadsToGoal_(floodFrom(goal, neighboursIn(store_, false), store_.nodes.size())) {}

std::vector<Traverse> BrokenGraph::straightTraverses(const IsClear& isClear) const {
  return Finder(*this, isClear).find();
}

double BrokenGraph::detourBy(const Traverse& traverse) const {
  return (distance(ends_[0], traverse.way[0]) + distance(traverse.way[0], ends_[1])) /
         (distance(ends_[0], ends_[1]) + 1e-6);
}

bool BrokenGraph::passesOverGround(const Traverse& traverse) const {
  const int count = static_cast<int>(distance(traverse.way.front(), traverse.way.back()) / store_.agent.radius);
  for (int k = 3; k <= count - 3 && traverse.way.size() == 2; ++k) {
    const Vec3 point = mix(traverse.way.front(), traverse.way.back(), 1.0 * k / count);
    const PolygonId polygon = runtime::polygonUnderNode(store_, point, kNone);
    if (polygon != kNone && distance(store_.mesh.placeIn(polygon, plan(point)).position, point) < store_.agent.step) {
      return true;
    }
  }
  return false;
}

std::vector<Traverse> BrokenGraph::traversesOf(std::span<const Vec3> route) const {
  std::vector<Traverse> traverses;
  Traverse traverse;
  for (std::size_t i = 1; i < route.size(); ++i) {
    const Vec3 from = store_.frame.toWorking(route[i - 1]);
    const Vec3 to = store_.frame.toWorking(route[i]);
    const int count = 1 + static_cast<int>(4 * distance(from, to) / store_.agent.radius);
    for (int k = 1; k <= count; ++k) {
      const Vec3 point = mix(from, to, 1.0 * k / count);
      const PolygonId polygon = runtime::polygonUnderNode(store_, point, kNone);
      if (polygon == kNone) {
        if (k == count && !traverse.way.empty()) traverse.way.push_back(point);
        continue;
      }
      const runtime::MeshFace& face = store_.mesh.polygons[polygon];
      const Vec3 feet = store_.mesh.placeIn(polygon, plan(point)).position;
      if (!traverse.way.empty() && traverse.from != face.node && couldHelp(traverse.from, face.node)) {
        traverse.to = face.node;
        traverse.way.push_back(feet);
        traverses.push_back(traverse);
      }
      traverse = {face.node, 0, {feet}, store_.sectorNames[face.sector]};
    }
  }
  return traverses;
}

std::optional<Traverse> traverseTo(const NavGraph& graph, Vec3 point) {
  const runtime::Store& store = graph.store();
  std::optional<Traverse> nearest;
  double least = kWidestTraverse;
  store.forEachPolygon(reachOfTraverse(point), kNone, [&](PolygonId id) {
    const runtime::MeshFace& face = store.mesh.polygons[id];
    const Vec3 feet = store.mesh.placeIn(id, plan(point)).position;
    // Another storey is further than it looks.
    const double apart = distance(feet, point) + 3 * std::abs(feet.z - point.z);
    if (apart >= least) return;
    least = apart;
    nearest = {face.node, face.node, {feet, point}, store.sectorNames[face.sector]};
  });
  return nearest;
}

}  // namespace navbake
