// What a game may change in a graph without a new bake.
#include "bake/core/text.h"
#include "bake/model/graph_faults.h"
#include "bake/runtime/ground/locate.h"
#include "bake/runtime/nav_graph.h"
#include "bake/runtime/search/joins.h"

namespace navbake {
namespace {

using runtime::Footprint;
using runtime::kNone;
using runtime::Store;
using runtime::StoredEdge;

bool isChanged(const StoredEdge& edge) { return !edge.isOpen() || edge.multiplier != 1; }

void reprice(Store& store, EdgeId id) {
  const StoredEdge& edge = store.edges[id];
  store.arcs[id].cost = static_cast<float>(edge.isOpen() ? edge.cost * edge.multiplier + edge.dynamicCost : kInfinity);
  store.arcs[id].costsItsGround = edge.isOpen() && edge.multiplier == 1 && edge.cost == edge.groundCost;
  ++store.revision;
}

/// Tells the cells of the surface under an edge that it has been changed, or changed back.
void markCellsUnder(Store& store, EdgeId id, bool changed) {
  const EdgeType type = store.arcs[id].type;
  runtime::PolygonId cell = store.nodes[store.edges[id].from].polygon;
  if (store.nodesArePolygons || !isOnFoot(type) || type == EdgeType::kDoor || cell == kNone || store.edges[id].added) {
    return;
  }
  const auto mark = [&](runtime::PolygonId under) {
    changed ? ++store.changesOver[under] : --store.changesOver[under];
  };
  mark(cell);
  store.forEachLeg(id, [&](Vec3 from, Vec3 to) {
    cell = store.mesh->trace({from, cell}, plan(to), [&](runtime::SideId side) {
      mark(store.mesh->sides[side].beyond);
      return true;
    });
  });
}

template <class Change>
void changeEdge(Store& store, EdgeId id, Change change) {
  StoredEdge& edge = store.edges[id];
  const bool before = isChanged(edge);
  change(edge);
  if (isChanged(edge) != before) markCellsUnder(store, id, !before);
  reprice(store, id);
}

double surchargeOn(const Store& store, EdgeId id, const Footprint& area) {
  if (store.arcs[id].type == EdgeType::kTeleport || !area.appliesIn(store.nodes[store.edges[id].from].sector)) return 0;
  double inside = 0;
  store.forEachLeg(id, [&](Vec3 from, Vec3 to) { inside += area.lengthInside(from, to); });
  return inside * area.surcharge;
}

/// Summed afresh, so that removing an area leaves no trace of rounding.
void sumSurcharges(Store& store, EdgeId id) {
  store.edges[id].dynamicCost = 0;
  for (const auto& area : store.costAreas) store.edges[id].dynamicCost += surchargeOn(store, id, area.second);
  reprice(store, id);
}

void repriceUnder(Store& store, const Footprint& area) {
  for (EdgeId id = 0; id < store.edges.size(); ++id) {
    if (surchargeOn(store, id, area) > 0) sumSurcharges(store, id);
  }
  store.forgetLayouts();
  ++store.revision;
}

EdgeId appendAdded(Store& store, NodeId from, const Edge& edge) {
  const EdgeId id = store.appendEdge(from, edge.to, edge);
  store.edges[id].addedBefore = std::exchange(store.nodes[from].lastAdded, id);
  sumSurcharges(store, id);
  return id;
}

bool lacksSector(const Store& store, std::string_view name) {
  return !name.empty() && store.sectorNamed(name) == store.sectorNames.size();
}

Result<CostAreaId> addArea(Store& store, Footprint area, double surcharge, std::string_view sector) {
  if (lacksSector(store, sector)) return Failure{"there is no sector " + inQuotes(sector)};
  if (std::isnan(surcharge) || surcharge < 0 || surcharge > 1e6) {
    return Failure{"a cost area's surcharge must be from 0 to 1e6"};
  }
  area.surcharge = surcharge;
  area.sector = store.sectorNamed(sector);
  repriceUnder(store, store.costAreas[store.costAreasAdded] = std::move(area));
  return store.costAreasAdded++;
}

}  // namespace

bool NavGraph::setOpen(EdgeId edge, bool open) {
  if (edge >= edgeCount()) return false;
  changeEdge(*store_, edge, [&](StoredEdge& stored) { stored.closed = !open; });
  return true;
}

std::size_t NavGraph::setObjectOpen(std::string_view name, bool open) {
  const auto found = store_->objects.find(name);
  if (found == store_->objects.end()) return 0;
  runtime::NamedObject& object = found->second;
  if (std::exchange(object.closed, !open) == open) {
    for (const EdgeId edge : object.edges) {
      changeEdge(*store_, edge, [&](StoredEdge& stored) { open ? --stored.closedObjects : ++stored.closedObjects; });
    }
  }
  return object.edges.size();
}

bool NavGraph::setMultiplier(EdgeId edge, double multiplier) {
  if (edge >= edgeCount() || std::isnan(multiplier) || multiplier < 0.001 || multiplier > 1e6) return false;
  changeEdge(*store_, edge, [&](StoredEdge& stored) {
    if (stored.multiplier < 1) store_->discounts.erase(store_->discounts.find(stored.multiplier));
    if (multiplier < 1) store_->discounts.insert(multiplier);
    stored.multiplier = multiplier;
  });
  return true;
}

Result<NodeId> NavGraph::addNode(const PathEnd& point) {
  if (!isInRange(point.point)) return Failure{"a new node's position is not a finite point"};
  if (lacksSector(*store_, point.sector)) return Failure{"there is no sector " + inQuotes(point.sector)};
  const Vec3 position = frame().toWorking(point.point);
  std::uint32_t sector = store_->sectorNamed(point.sector);
  const runtime::PolygonId polygon = runtime::polygonUnderNode(*store_, position, sector);
  if (sector == kNone) sector = polygon == kNone ? 0 : store_->mesh->polygons[polygon].sector;
  std::vector<runtime::Join> joins;
  if (polygon != kNone) {
    const runtime::QueryFilter filter(*store_, {});
    const auto end = endAt(filter, {point.point, store_->sectorNames[sector]});
    if (end) findJoins(filter, *end, joins);
    std::erase_if(joins, [&](runtime::Join join) {
      return !end || !costOfStraightWalk(filter, end->place, filter.layout().places[join.node]);
    });
  }
  const auto node = static_cast<NodeId>(nodeCount());
  store_->positions.push_back(position);
  store_->nodes.push_back({.sector = sector, .polygon = polygon});
  store_->forgetLayouts();
  store_->forgetTiles();
  ++store_->revision;
  for (const runtime::Join& join : joins) {
    const double size = distance(position, store_->positions[join.node]) * frame().unitsPerMetre;
    const double cost = size * (store_->mesh->polygons[polygon].multiplier);
    for (const auto& [from, to] : {std::pair(node, join.node), std::pair(join.node, node)}) {
      appendAdded(*store_, from, {.to = to, .length = size, .cost = cost});
    }
  }
  return node;
}

Result<EdgeId> NavGraph::addEdge(NodeId from, Edge edge) {
  const auto failure = [&](const std::string& cause) {
    return Failure{"the new edge from node " + std::to_string(from) + " to " + std::to_string(edge.to) + ": " + cause};
  };
  if (std::max(from, edge.to) >= nodeCount()) return failure("there is no such node");
  if (const auto fault = faultIn(edge)) return failure(*fault);
  if (edge.length == 0) {
    std::vector<Vec3> route = edge.vias;
    route.insert(route.begin(), frame().toFile(store_->positions[from]));
    const Vec3 end = frame().toFile(store_->positions[edge.to]);
    const Action action = edge.action ? *edge.action : Action{};
    route.push_back(action.warp ? action.warp->inverse()(end) : end);
    edge.length = lengthOf(travelledBy(edge, route, frame().toFile({0, 0, -agent().gravity})));
  }
  if (edge.cost == 0) edge.cost = edge.length;
  const EdgeId id = appendAdded(*store_, from, edge);
  store_->edges[id].added = true;
  store_->forgetLayouts();
  store_->forgetTiles();
  return id;
}

Result<CostAreaId> NavGraph::addCostArea(const Box3& box, double surcharge, std::string_view sector) {
  if (!isInRange(box.lo) || !isInRange(box.hi)) return Failure{"a cost area's corners are not finite points"};
  const Box3 working = boxAround(frame().toWorking(box.lo), frame().toWorking(box.hi));
  return addArea(*store_, Footprint::ofBox(working), surcharge, sector);
}

Result<CostAreaId> NavGraph::addCostArea(const PathEnd& centre, double radius, double surcharge) {
  if (!isInRange(centre.point) || !isInRange({radius, 0, 0}) || radius <= 0) {
    return Failure{"a cost area needs a finite centre and a radius of more than 0"};
  }
  return addArea(*store_,
                 Footprint::ofCylinder(frame().toWorking(centre.point), radius / frame().unitsPerMetre, agent().height),
                 surcharge, centre.sector);
}

bool NavGraph::removeCostArea(CostAreaId area) {
  const auto removed = store_->costAreas.extract(area);
  if (removed) repriceUnder(*store_, removed.mapped());
  return !removed.empty();
}

}  // namespace navbake
