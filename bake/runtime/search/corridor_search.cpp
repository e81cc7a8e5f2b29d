#include "bake/runtime/search/corridor_search.h"

#include "bake/runtime/search/clusters.h"

namespace navbake::runtime {

void CorridorSearch::begin(const Query& query) {
  query_ = &query;
  polygonCount_ = static_cast<std::uint32_t>(query.filter.mesh().polygons.size());
  labels_.reset(polygonCount_ + query.filter.store().nodes.size());
  open_.clear();
  bestCost_ = kInfinity;
  last_ = kNone;
  reach(query.start.place.polygon, query.start.place.position, 0, kNone, {});
}

void CorridorSearch::reach(std::uint32_t item, Vec3 at, double cost, std::uint32_t before, Hop by) {
  Label& label = labels_[item];
  if (label.closed) return;
  const double whole = cost + query_->estimate(at);
  if (whole >= label.whole) return;
  if (const Fence* fence = query_->fence;
      fence != nullptr && item < polygonCount_ && !fence->holds(query_->filter.mesh().polygons[item].node)) {
    return;
  }
  label = {at, cost, whole, before, by};
  open_.push(whole, item);
}

void CorridorSearch::finishFrom(std::uint32_t item) {
  const Place& goal = query_->goal.place;
  const double whole =
      labels_[item].cost + query_->filter.rateIn(goal.polygon) * distance(labels_[item].at, goal.position);
  if (whole >= bestCost_) return;
  bestCost_ = whole;
  last_ = item;
}

void CorridorSearch::expandPolygon(PolygonId polygon) {
  const QueryFilter& filter = query_->filter;
  const Mesh& mesh = filter.mesh();
  const Vec3 at = labels_[polygon].at;
  const double cost = labels_[polygon].cost;
  const std::uint32_t cameFrom = labels_[polygon].before;
  const double rate = filter.rateIn(polygon);
  const Vec3 goal = query_->goal.place.position;
  if (polygon == query_->goal.place.polygon) {
    finishFrom(polygon);
    if (isSettled(labels_[polygon].whole)) return;
  }
  if (query_->partial && bestCost_ == kInfinity) {
    const Vec3 nearest = mesh.placeIn(polygon, plan(goal)).position;
    if (last_ == kNone || distance(nearest, goal) < distance(nearest_, goal)) {
      last_ = polygon;
      nearest_ = nearest;
    }
  }
  for (SideId side = mesh.polygons[polygon].firstSide; side < mesh.polygons[polygon].endSide; ++side) {
    const PolygonId beyond = mesh.sides[side].beyond;
    if (beyond == kNone || beyond == cameFrom || labels_[beyond].closed) continue;
    const Toll toll = filter.tollOf(side);
    if (toll.cost == kInfinity) continue;
    const Vec3 gate = mesh.pointOn(side, mesh.bestCrossing(side, plan(at), plan(goal)));
    reach(beyond, gate, cost + rate * toll.discount * distance(at, gate) + toll.cost, polygon,
          {Hop::Kind::kSide, side});
  }
  for (const NodeId node : filter.layout().linkStartsIn[polygon]) {
    const Vec3 start = filter.store().nodes[node].position;
    reach(polygonCount_ + node, start, cost + rate * distance(at, start), polygon, {});
  }
}

void CorridorSearch::expandNode(NodeId node) {
  const QueryFilter& filter = query_->filter;
  const Store& store = filter.store();
  const std::uint32_t item = polygonCount_ + node;
  const double cost = labels_[item].cost;
  // The goal's polygon may have been entered already, by a longer way than this link.
  if (const PolygonId own = filter.layout().places[node].polygon; own != kNone && own == query_->goal.place.polygon) {
    finishFrom(item);
  }
  store.forEachEdge(node, [&](EdgeId edge) {
    if (!filter.store().edges[edge].isLink || filter.costOf(edge) == kInfinity) return;
    const NodeId to = store.edges[edge].to;
    const PolygonId polygon = filter.layout().places[to].polygon;
    const Hop hop{Hop::Kind::kEdge, edge};
    reach(polygonCount_ + to, store.nodes[to].position, cost + filter.costOf(edge), item, hop);
    const std::uint32_t before = item;
    if (polygon != kNone) reach(polygon, store.nodes[to].position, cost + filter.costOf(edge), before, hop);
  });
}

bool CorridorSearch::advance(std::size_t& budget) {
  while (!open_.empty() && !isSettled(open_.leastCost())) {
    if (budget == 0) return false;
    const std::uint32_t item = open_.pop();
    if (std::exchange(labels_[item].closed, true)) continue;
    --budget;
    if (item < polygonCount_) {
      expandPolygon(item);
    } else {
      expandNode(item - polygonCount_);
    }
  }
  return true;
}

bool CorridorSearch::take(Route& route) {
  if (last_ == kNone) return false;
  route.complete = bestCost_ < kInfinity;
  route.end = route.complete ? query_->goal.place.position : nearest_;
  route.hops.clear();
  for (std::uint32_t item = last_; item != kNone; item = labels_[item].before) route.hops.push_back(labels_[item].by);
  std::ranges::reverse(route.hops);
  listNodes(*query_, route);
  return true;
}

void listNodes(const Query& query, Route& route) {
  const Mesh& mesh = query.filter.mesh();
  const Store& store = query.filter.store();
  route.nodes.clear();
  const auto add = [&](NodeId node) {
    if (node != kNoNode && (route.nodes.empty() || route.nodes.back() != node)) route.nodes.push_back(node);
  };
  add(mesh.polygons[query.start.place.polygon].node);
  for (const Hop hop : route.hops) {
    if (hop.kind == Hop::Kind::kSide) add(mesh.polygons[mesh.sides[hop.id].beyond].node);
    if (hop.kind != Hop::Kind::kEdge) continue;
    add(store.edges[hop.id].from);
    add(store.edges[hop.id].to);
  }
}

}  // namespace navbake::runtime
