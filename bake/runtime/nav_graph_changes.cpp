// What a game may open, close, reprice and add in a graph without a new bake.
#include "bake/core/text.h"
#include "bake/model/graph_faults.h"
#include "bake/runtime/ground/locate.h"
#include "bake/runtime/search/joins.h"

namespace navbake {
namespace {

using runtime::Change;
using runtime::EdgeSetting;
using runtime::kNone;
using runtime::Store;
using runtime::StoredEdge;

/// Notes a change only if a price is different afterwards.
void repriceEdges(Store& store, std::span<const EdgeId> edges) {
  Change change{.kind = Change::Kind::kEases};
  for (const EdgeId id : edges) {
    if (!store.edges.has(id)) continue;
    const float before = store.edges[id].price;
    reprice(store, id);
    if (store.edges[id].price == before) continue;
    if (store.edges[id].price > before) change.kind = Change::Kind::kHinders;
    const NodeId from = store.edges[id].from;
    Box3 box = store.isWhole(id) ? store.boundsOf(id) : Box3{store.nodes[from].position, store.nodes[from].position};
    // A path may cross from one polygon to the next far from the edge between their nodes.
    if (const runtime::PolygonId polygon = store.nodes[from].polygon; polygon != kNone && !store.edges[id].isLink) {
      for (const Vec3 corner : store.mesh.ring(polygon)) box.add(corner);
    }
    change.box.addBox(box);
  }
  if (!change.box.empty()) store.note(change);
}

EdgeId appendAdded(Store& store, NodeId from, const Edge& edge, bool isLink) {
  const auto id = static_cast<EdgeId>(store.edges.size());
  runtime::StoredNode& start = store.nodes.edit(from);
  StoredEdge& stored = store.addedEdges.emplace_back(
      storeEdge(edge, id, start.position, store.nodes[edge.to].position, store, store.added));
  stored.from = from;
  stored.to = edge.to;
  stored.isLink = isLink && carriesAgent(edge.type);
  store.edges.resize(id + 1);
  store.edges.set(id, stored);
  store.addedFrom[from].push_back(id);
  start.hasAddedEdges = start.startsLink = true;
  reprice(store, id);
  for (const auto& layout : store.layouts()) {
    layout->addNode(from);
    layout->checkEdge(id);
  }
  store.forgetClusters();
  store.note({store.boundsOf(id), Change::Kind::kEases});
  return id;
}

}  // namespace

bool NavGraph::setOpen(EdgeId edge, bool open) {
  if (!store_->edges.has(edge)) return false;
  store_->settings[edge].closed = !open;
  repriceEdges(*store_, std::array{edge});
  return true;
}

bool NavGraph::setMultiplier(EdgeId edge, double multiplier) {
  if (!store_->edges.has(edge) || std::isnan(multiplier) || multiplier < 0.001 || multiplier > 1e6) return false;
  const double before = std::exchange(store_->settings[edge].multiplier, multiplier);
  if (before < 1) store_->discounts.erase(store_->discounts.find(before));
  if (multiplier < 1) store_->discounts.insert(multiplier);
  repriceEdges(*store_, std::array{edge});
  return true;
}

std::size_t NavGraph::setObjectOpen(std::string_view name, bool open) {
  const auto found = store_->objects.find(std::string(name));
  if (found == store_->objects.end()) return 0;
  if (open ? store_->closedObjects.erase(found->first) > 0 : store_->closedObjects.insert(found->first).second) {
    repriceEdges(*store_, found->second);
  }
  return found->second.size();
}

bool NavGraph::setAreaOpen(std::string_view name, bool open) {
  const auto found = std::ranges::find(store_->areaNames, name);
  if (name.empty() || found == store_->areaNames.end()) return false;
  const auto area = static_cast<runtime::AreaId>(found - store_->areaNames.begin());
  if (open ? store_->closedAreas.erase(area) > 0 : store_->closedAreas.insert(area).second) {
    store_->note({store_->areaBounds[area], open ? Change::Kind::kEases : Change::Kind::kHinders});
  }
  return true;
}

Result<NodeId> NavGraph::addNode(const PathEnd& point) {
  Store& store = *store_;
  if (!isInRange(point.point)) return Failure{"a new node's position is not a finite point"};
  std::uint32_t sector = store.sectorNamed(point.sector);
  if (sector == store.sectorNames.size()) return Failure{"there is no sector " + inQuotes(point.sector)};
  const Vec3 position = frame().toWorking(point.point);
  const runtime::PolygonId polygon = runtime::polygonUnderNode(store, position, sector);
  const runtime::MeshFace face = polygon == kNone ? runtime::MeshFace{} : store.mesh.polygons[polygon];
  if (sector == kNone) sector = face.sector;
  std::vector<runtime::Join> joins;
  if (polygon != kNone) {
    const runtime::QueryFilter filter(store, {});
    const auto end = endAt(filter, {point.point, store.sectorNames[sector]});
    if (end) findJoins(filter, *end, joins);
    std::erase_if(joins, [&](runtime::Join join) {
      return !end || !costOfStraightWalk(filter, end->place, filter.layout().places[join.node]);
    });
  }
  const auto node = static_cast<NodeId>(nodeCount());
  store.nodes.resize(node + 1);
  store.nodes.set(
      node,
      store.addedNodes.emplace_back(runtime::StoredNode{
          .position = position, .tile = runtime::kAddedTile, .sector = sector, .polygon = polygon, .area = face.area}));
  if (polygon != kNone) store.nodesOn.add(polygon, node);
  for (const auto& layout : store.layouts()) layout->addNode(node);
  store.forgetClusters();
  store.note({{position, position}, Change::Kind::kEases});
  for (const runtime::Join& join : joins) {
    const double size = distance(position, store.nodes[join.node].position) * frame().unitsPerMetre;
    for (const auto& [from, to] : {std::pair(node, join.node), std::pair(join.node, node)}) {
      appendAdded(store, from, {.to = to, .length = size, .cost = size * face.multiplier}, false);
    }
  }
  return node;
}

Result<EdgeId> NavGraph::addEdge(NodeId from, Edge edge) {
  const auto failure = [&](const std::string& cause) {
    return Failure{"the new edge from node " + std::to_string(from) + " to " + std::to_string(edge.to) + ": " + cause};
  };
  if (!store_->nodes.has(from) || !store_->nodes.has(edge.to)) return failure("there is no such node");
  if (const auto fault = faultIn(edge)) return failure(*fault);
  if (edge.length == 0) {
    const auto placeOf = [&](NodeId node) { return frame().toFile(store_->nodes[node].position); };
    const std::vector<Vec3> route = routeBetween(placeOf(from), edge, placeOf(edge.to));
    edge.length = lengthOf(travelledBy(edge, route, frame().toFile({0, 0, -agent().gravity})));
  }
  if (edge.cost == 0) edge.cost = edge.length;
  return appendAdded(*store_, from, edge, true);
}

}  // namespace navbake
