// A change cuts only the baked polygons that it touches, each from its baked outline, so that nothing builds up. A
// large polygon is first divided into squares, and only the squares that are touched are cut again.
#include "bake/runtime/ground/layout.h"

#include "bake/core/lists.h"
#include "bake/runtime/ground/carve.h"
#include "bake/runtime/ground/mesh_edits.h"
#include "bake/runtime/ground/walls.h"

namespace navbake::runtime {
namespace {

constexpr double kSquareWidth = 20;  // in the baked agent's radii
constexpr double kMostSquaresAcross = 64;
/// The room that may be lost round an obstacle's curves, as a share of the baked agent's radius: 1 cm by default.
constexpr double kCurveSlack = 0.025;

/// The squares of a grid over `whole` that touch a region. They are a little uneven, so that their sides seldom run
/// along those of a level.
std::vector<Box2> squaresOf(const Box2& whole, const Box2& region, double leastWidth) {
  const Box2 grid = whole.grown(0.0137 * leastWidth);
  const auto countAlong = [&](double size) {
    return std::clamp(std::round(size / leastWidth), 1.0, kMostSquaresAcross);
  };
  const Vec2 counts{countAlong(grid.size().x), countAlong(grid.size().y)};
  const auto cornerAt = [&](int column, int row) {
    return Vec2{mix(grid.lo.x, grid.hi.x, column / counts.x), mix(grid.lo.y, grid.hi.y, row / counts.y)};
  };
  std::vector<Box2> squares;
  for (int row = 0; row < counts.y; ++row) {
    for (int column = 0; column < counts.x; ++column) {
      const Box2 square{cornerAt(column, row), cornerAt(column + 1, row + 1)};
      if (square.touches(region)) squares.push_back(square);
    }
  }
  return squares;
}

}  // namespace

Layout::Layout(const Store& store, double actorRadius)
    : radius(actorRadius), places(store.nodes.size()), blocked(store.edges.size()), store_(&store) {
  if (radius > 0 || !store.costAreas.empty() || !store.obstacles.empty()) own_.emplace();
  for (const Tile& tile : store.tiles) {
    if (tile.loaded) addTile(tile);
  }
  for (NodeId node = store.firstNodes.back(); node < store.nodes.size(); ++node) addNode(node);
  for (EdgeId edge = store.bakedEdges; edge < store.edges.size(); ++edge) checkEdge(edge);
}

Footprint Layout::footprintOf(const Prism& solid, double step, double height) const {
  return solid.footprint(clearance(), step, height, kCurveSlack * store_->agent.radius);
}

bool Layout::meetsObstacle(Vec3 from, Vec3 to, std::uint32_t sector, bool onFoot) const {
  const AgentProfile& agent = store_->agent;
  return std::ranges::any_of(store_->obstacles, [&](const auto& entry) {
    const Prism& solid = entry.second;
    return solid.appliesIn(sector) && solid.footprintMeets(from, to, clearance(), onFoot ? agent.step : kFileRounding,
                                                           agent.height, kCurveSlack * agent.radius);
  });
}

void Layout::checkEdge(EdgeId edge) {
  blocked.resize(store_->edges.size());
  const StoredEdge& own = store_->edges[edge];
  const StoredNode& from = store_->nodes[own.from];
  const StoredNode& to = store_->nodes[own.to];
  bool meets = false;
  if (!store_->obstacles.empty() && carriesAgent(own.type) && from.tile != kNone && to.tile != kNone) {
    meets = meetsObstacle(from.position, from.position, from.sector, true) ||
            meetsObstacle(to.position, to.position, to.sector, true);
    if (own.details == nullptr || !own.details->vanishes()) {
      store_->forEachLeg(
          edge, [&](Vec3 a, Vec3 b) { meets = meets || meetsObstacle(a, b, from.sector, isOnFoot(own.type)); });
    }
  }
  blocked[edge] = meets;
}

void Layout::addTile(const Tile& tile) {
  for (const NodeId node : tile.nodeIds) places[node] = {store_->nodes[node].position};
  for (PolygonId baked = tile.firstPolygon; baked < tile.endPolygon; ++baked) {
    if (own_) {
      recut(*own_, baked, kEverywhere);
    } else {
      placeNodesOn(baked);
    }
  }
  ++revision;
  if (!store_->obstacles.empty()) store_->forEachEdgeNear(tile.bounds, [&](EdgeId edge) { checkEdge(edge); });
}

void Layout::removeTile(const Tile& tile) {
  std::vector<PolygonId> bared;
  for (PolygonId baked = tile.firstPolygon; baked < tile.endPolygon; ++baked) {
    waiting_.erase(baked);
    for (const NodeId node : store_->nodesOn[baked]) places[node].polygon = kNone;
    if (own_) {
      removeParts(*own_, baked, kEverywhere, bared);
    } else {
      nodesIn.clear(baked);
      linkStartsIn.clear(baked);
    }
  }
  ++revision;
  for (const NodeId node : tile.nodeIds) store_->forEachEdge(node, [&](EdgeId edge) { blocked[edge] = false; });
  if (!own_) return;
  for (const PolygonId polygon : bared) healSides(*own_, polygon);
  for (const PolygonId polygon : bared) weld(*own_, polygon);
}

void Layout::addNode(NodeId node) {
  places.resize(store_->nodes.size());
  places[node] = {store_->nodes[node].position};
  if (store_->nodes[node].polygon != kNone) placeNodesOn(store_->nodes[node].polygon);
}

void Layout::placeNodesOn(PolygonId baked) {
  forEachPart(baked, kEverywhere, [&](PolygonId part) {
    nodesIn.clear(part);
    linkStartsIn.clear(part);
  });
  for (const NodeId node : store_->nodesOn[baked]) {
    const Vec3 position = store_->nodes[node].position;
    Place best{position, kNone};
    double least = 4 * kFileRounding + kCarvingLoss * radius;
    forEachPart(baked, Box2{plan(position), plan(position)}.grown(least), [&](PolygonId part) {
      const Vec2 nearest = mesh().nearestIn(part, plan(position));
      if (distance(nearest, plan(position)) >= least) return;
      least = distance(nearest, plan(position));
      best = {atHeight(mesh().pointIn(part, nearest), position.z), part};
    });
    places[node] = best;
    if (best.polygon == kNone) continue;
    nodesIn.add(best.polygon, node);
    if (store_->nodes[node].startsLink) linkStartsIn.add(best.polygon, node);
  }
}

void Layout::takeOwnMesh() {
  const Mesh& mesh = own_.emplace(store_->mesh);
  boxes_.resize(mesh.polygons.size());
  for (PolygonId id = 0; id < mesh.polygons.size(); ++id) {
    if (mesh.ring(id).empty()) continue;
    parts_.add(id, id);
    boxes_[id] = plan(boxAround(mesh.ring(id)));
  }
}

void Layout::markChanged(const Box3& box, std::uint32_t sector) {
  if (!own_) takeOwnMesh();
  store_->forEachPolygon(box, sector, [&](PolygonId baked) {
    if (!waiting_.contains(baked)) queue_.push_back(baked);
    waiting_[baked].addBox(plan(box));
  });
  store_->forEachEdgeNear(box, [&](EdgeId edge) { checkEdge(edge); });
}

bool Layout::recutOldest(Box3& changed) {
  while (own_ && !queue_.empty()) {
    const auto next = waiting_.extract(queue_.front());
    queue_.pop_front();
    if (!next) continue;
    recut(*own_, next.key(), next.mapped());
    const Box3 whole = boxAround(store_->mesh.ring(next.key()));
    changed.addBox(column(next.mapped(), whole.lo.z, whole.hi.z));
    ++revision;
    return true;
  }
  return false;
}

void Layout::removeParts(Mesh& mesh, PolygonId baked, const Box2& region, std::vector<PolygonId>& bared) {
  parts_.removeIf(baked, [&](PolygonId part) {
    if (!region.contains(mix(boxes_[part].lo, boxes_[part].hi, 0.5))) return false;
    nodesIn.clear(part);
    linkStartsIn.clear(part);
    removePolygon(mesh, part, bared);
    return true;
  });
}

void Layout::addParts(Mesh& mesh, PolygonId baked, const Box2& square, std::vector<PolygonId>& added) {
  const AgentProfile& agent = store_->agent;
  MeshFace face = store_->mesh.polygons[baked];
  const std::span<const Vec3> ring = store_->mesh.ring(baked);
  const Box3 whole = boxAround(ring);
  const Box3 box = column(plan(whole).within(square), whole.lo.z, whole.hi.z);
  const std::vector<Border> walls = radius > 0 ? wallsNear(*store_, face.sector, ring, radius) : std::vector<Border>();
  std::vector<Part> parts = flatPartsOf(ring, face.folded && (!walls.empty() || inSquares_[baked]));
  keepFromWalls(parts, walls, agent, radius);
  if (inSquares_[baked]) {
    keepWithin(parts, square);
    const double height = face.ground == EdgeType::kCrouch ? agent.crouchedHeight() : agent.height;
    for (const auto& [id, solid] : store_->obstacles) {
      if (solid.appliesIn(face.sector) && solid.reach(clearance(), height).touches(box)) {
        divideAt(parts, footprintOf(solid, agent.step + kFileRounding, height - kFileRounding));
      }
    }
    for (const auto& [id, area] : store_->costAreas) {
      if (area.appliesIn(face.sector) && area.bounds.touches(box)) divideAt(parts, area);
    }
  }
  for (const Part& part : parts) {
    face.surcharge = part.surcharge;
    const PolygonId polygon = added.emplace_back(addPolygon(mesh, part.ring, face));
    boxes_.resize(mesh.polygons.size());
    boxes_[polygon] = plan(boxAround(part.ring));
    parts_.add(baked, polygon);
  }
}

void Layout::recut(Mesh& mesh, PolygonId baked, Box2 region) {
  const Mesh& base = store_->mesh;
  const MeshFace& face = base.polygons[baked];
  const Box3 whole = boxAround(base.ring(baked));
  const auto isInTheWay = [&](const auto& entry) {
    return entry.second.reach(clearance(), store_->agent.height).touches(whole);
  };
  const auto isOver = [&](const auto& entry) { return entry.second.bounds.touches(whole); };
  const bool divided =
      std::ranges::any_of(store_->obstacles, isInTheWay) || std::ranges::any_of(store_->costAreas, isOver);
  inSquares_.resize(base.polygons.size());
  if (!divided || !inSquares_[baked]) region = kEverywhere;
  inSquares_[baked] = divided;
  const std::vector<Box2> squares =
      divided ? squaresOf(plan(whole), region, kSquareWidth * store_->agent.radius) : std::vector{kEverywhere};
  if (squares.empty()) return;

  std::vector<PolygonId> touched;
  removeParts(mesh, baked,
              region.contains(plan(whole.lo)) && region.contains(plan(whole.hi))
                  ? kEverywhere
                  : Box2{squares.front().lo, squares.back().hi},
              touched);
  for (const PolygonId polygon : touched) healSides(mesh, polygon);
  std::vector<PolygonId> added;
  for (const Box2& square : squares) addParts(mesh, baked, square, added);
  for (const PolygonId part : added) {
    const Box2 reach = boxes_[part].grown(kPartsMeet);
    const auto joinTo = [&](PolygonId origin, EdgeId there, EdgeId back) {
      forEachPart(origin, reach, [&](PolygonId other) {
        if (joinPolygons(mesh, part, other, there, back, kPartsMeet)) touched.push_back(other);
      });
    };
    joinTo(baked, kFreeSide, kFreeSide);
    for (SideId id = face.firstSide; id < face.endSide; ++id) {
      const MeshSide& side = base.sides[id];
      if (side.beyond != kNone && boxAround(base.rightOf(id), base.leftOf(id)).touches(reach)) {
        joinTo(side.beyond, side.edge, base.sides[side.twin].edge);
      }
    }
  }
  touched.insert(touched.end(), added.begin(), added.end());
  sortUnique(touched);
  for (const PolygonId polygon : touched) weld(mesh, polygon);
  placeNodesOn(baked);
}

}  // namespace navbake::runtime
