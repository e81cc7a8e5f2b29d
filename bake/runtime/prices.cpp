// What an edge costs, once the game has closed things and laid cost areas.
#include "bake/runtime/store.h"

namespace navbake::runtime {
namespace {

bool namesClosedObject(const Store& store, const StoredEdge& edge) {
  if (store.closedObjects.empty() || edge.details == nullptr || !edge.details->action) return false;
  const auto isClosed = [&](const std::string& name) { return store.closedObjects.contains(name); };
  const Action& action = *edge.details->action;
  return isClosed(action.object) || std::ranges::any_of(action.obstacles, isClosed, &Obstacle::object);
}

/// Summed afresh, so that removing an area leaves no trace of rounding.
double surchargeOn(const Store& store, EdgeId id) {
  if (store.costAreas.empty() || store.edges[id].type == EdgeType::kTeleport || !store.isWhole(id)) return 0;
  double sum = 0;
  for (const auto& entry : store.costAreas) {
    const Footprint& area = entry.second;
    if (!area.appliesIn(store.nodes[store.edges[id].from].sector)) continue;
    store.forEachLeg(id,
                     [&](Vec3 from, Vec3 to) { sum += area.shareOf(from, to) * distance(from, to) * area.surcharge; });
  }
  return sum;
}

bool isChanged(const StoredEdge& edge) { return !edge.isOpen() || edge.multiplier != 1; }

/// Tells the cells of the surface under an edge that it has been changed, or changed back.
void markCellsUnder(Store& store, EdgeId id, bool changed) {
  const StoredEdge& edge = store.edges[id];
  if (store.nodesArePolygons || !isOnFoot(edge.type) || edge.type == EdgeType::kDoor || id >= store.bakedEdges ||
      !store.isWhole(id)) {
    return;
  }
  PolygonId cell = store.nodes[edge.from].polygon;
  if (cell == kNone) return;
  const auto mark = [&](PolygonId under) { changed ? ++store.changesOver[under] : --store.changesOver[under]; };
  mark(cell);
  store.forEachLeg(id, [&](Vec3 from, Vec3 to) {
    cell = store.mesh.trace({from, cell}, plan(to), [&](SideId side) {
      mark(store.mesh.sides[side].beyond);
      return true;
    });
  });
}

}  // namespace

void reprice(Store& store, EdgeId id) {
  StoredEdge& edge = store.edges.edit(id);
  const auto found = store.settings.find(id);
  const EdgeSetting setting = found == store.settings.end() ? EdgeSetting{} : found->second;
  const bool open = !setting.closed && !namesClosedObject(store, edge);
  const bool wasChanged = isChanged(edge);
  edge.multiplier = static_cast<float>(setting.multiplier);
  edge.dynamicCost = static_cast<float>(surchargeOn(store, id));
  edge.price = static_cast<float>(open ? std::min(edge.cost * setting.multiplier + edge.dynamicCost, 1e38) : kInfinity);
  edge.costsItsGround = !isChanged(edge) && edge.extraCost == 0;
  if (isChanged(edge) != wasChanged) markCellsUnder(store, id, !wasChanged);
}

void countChangesOver(Store& store) {
  if (store.nodesArePolygons) return;
  store.changesOver.resize(store.mesh.polygons.size());
  if (store.settings.empty() && store.closedObjects.empty()) return;
  std::ranges::fill(store.changesOver, 0);
  std::set<EdgeId> changed;
  for (const auto& setting : store.settings) changed.insert(setting.first);
  for (const std::string& name : store.closedObjects) {
    changed.insert(store.objects[name].begin(), store.objects[name].end());
  }
  for (const EdgeId edge : changed) {
    if (isChanged(store.edges[edge])) markCellsUnder(store, edge, true);
  }
}

}  // namespace navbake::runtime
