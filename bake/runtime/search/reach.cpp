#include "bake/runtime/search/reach.h"

#include "bake/core/lists.h"

namespace navbake::runtime {

std::vector<std::uint32_t> strongComponentsOf(std::size_t count, Arcs arcs) {
  std::vector<std::uint32_t> components(count, kNone);
  std::vector<std::uint32_t> finished;
  std::vector<std::pair<std::uint32_t, std::size_t>> trail;  // items, and how many of their arcs have been followed
  const auto explore = [&](std::uint32_t first, const Groups<std::uint32_t>& next) {
    if (components[first] != kNone) return;
    components[first] = first;
    for (trail.emplace_back(first, 0); !trail.empty();) {
      const auto [item, followed] = trail.back();
      if (followed == next[item].size()) {
        finished.push_back(item);
        trail.pop_back();
        continue;
      }
      ++trail.back().second;
      const std::uint32_t other = next[item][followed];
      if (components[other] != kNone) continue;
      components[other] = first;
      trail.emplace_back(other, 0);
    }
  };
  const Groups<std::uint32_t> successors(count, arcs);
  for (std::uint32_t item = 0; item < count; ++item) explore(item, successors);
  for (auto& [from, to] : arcs) std::swap(from, to);
  const Groups<std::uint32_t> predecessors(count, arcs);
  std::ranges::fill(components, kNone);
  std::vector<std::uint32_t> order = std::exchange(finished, {});
  std::ranges::reverse(order);
  for (const std::uint32_t item : order) explore(item, predecessors);
  return components;
}

Islands::Islands(const QueryFilter& filter)
    : byMesh_(
          filter.store().nodesArePolygons ||
          (filter.store().hasGround && filter.store().routing != Routing::kAlongEdges && filter.edgesMayMissWays())) {
  const Store& store = filter.store();
  const Mesh& mesh = filter.mesh();
  const auto firstPolygon = static_cast<std::uint32_t>(store.nodes.size());
  Arcs arcs;
  for (NodeId node = 0; node < store.nodes.size(); ++node) {
    store.forEachEdge(node, [&](EdgeId id) {
      const StoredEdge& edge = store.edges[id];
      if ((edge.isLink || !store.nodesArePolygons) && filter.costOf(id) < kInfinity) arcs.emplace_back(node, edge.to);
    });
    const PolygonId polygon = filter.layout().places[node].polygon;
    if (!byMesh_ || polygon == kNone) continue;
    arcs.emplace_back(node, firstPolygon + polygon);
    arcs.emplace_back(firstPolygon + polygon, node);
  }
  for (PolygonId id = 0; byMesh_ && id < mesh.polygons.size(); ++id) {
    for (SideId side = mesh.polygons[id].firstSide; side < mesh.polygons[id].endSide; ++side) {
      const PolygonId beyond = mesh.sides[side].beyond;
      if (beyond != kNone && filter.tollOf(side).cost < kInfinity) {
        arcs.emplace_back(firstPolygon + id, firstPolygon + beyond);
      }
    }
  }
  islands_ = strongComponentsOf(firstPolygon + (byMesh_ ? mesh.polygons.size() : 0), arcs);
  for (auto& [from, to] : arcs) std::tie(from, to) = std::pair(islands_[from], islands_[to]);
  std::erase_if(arcs, [](const auto& arc) { return arc.first == arc.second; });
  sortUnique(arcs);
  steps_ = {islands_.size(), arcs};
}

void Islands::findIslandsAt(const QueryFilter& filter, const End& end, std::vector<std::uint32_t>& found) {
  found.clear();
  if (byMesh_ && end.place.polygon != kNone) {
    found.push_back(islands_[filter.store().nodes.size() + end.place.polygon]);
    return;
  }
  findJoins(filter, end, joins_);
  for (const Join& join : joins_) found.push_back(islands_[join.node]);
}

bool Islands::joins(const QueryFilter& filter, const End& from, const End& to) {
  findIslandsAt(filter, to, goals_);
  reached_.reset(islands_.size());
  for (findIslandsAt(filter, from, waiting_); !waiting_.empty();) {
    const std::uint32_t island = waiting_.back();
    waiting_.pop_back();
    if (std::ranges::count(goals_, island) > 0) return true;
    for (const std::uint32_t next : steps_[island]) {
      if (!std::exchange(reached_[next], true)) waiting_.push_back(next);
    }
  }
  return false;
}

}  // namespace navbake::runtime
