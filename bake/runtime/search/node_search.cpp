#include "bake/runtime/search/node_search.h"

#include "bake/runtime/search/clusters.h"
#include "bake/runtime/search/smooth.h"

namespace navbake::runtime {

void NodeSearch::prepare(const Query& query) {
  query_ = &query;
  order_ = std::max(query.search, Search::kAStar);
  findJoins(query.filter, query.start, firsts_);
  lasts_.clear();
  if (!query.goalIsOff && query.filter.mayStandIn(query.goal.place.polygon)) {
    findJoins(query.filter, query.goal, lasts_);
  }
}

void NodeSearch::begin() {
  const Query& query = *query_;
  labels_.reset(query.filter.store().nodes.size());
  open_.clear();
  reached_ = 0;
  best_ = nearest_ = {kNoNode, kInfinity};
  std::ranges::sort(lasts_, {}, &Join::node);
  for (const Join& last : lasts_) labels_[last.node].isLast = true;
  for (const Join& first : firsts_) reach(first.node, first.cost, kNoEdge);
}

void NodeSearch::reach(NodeId node, double cost, EdgeId by) {
  Label& label = labels_[node];
  const bool better =
      order_ <= Search::kDijkstra ? cost < label.cost : order_ == Search::kDepthFirst || label.cost == kInfinity;
  if (!better || label.closed || (query_->fence != nullptr && !query_->fence->holds(node))) return;
  label.cost = cost;
  label.by = by;
  if (order_ == Search::kAStar) {
    open_.push(cost + query_->estimate(query_->filter.store().nodes[node].position), node);
  } else if (order_ == Search::kDijkstra) {
    open_.push(cost, node);
  } else {
    open_.pushRanked(order_ == Search::kBreadthFirst ? reached_ : ~reached_, node);
    ++reached_;
  }
}

void NodeSearch::expand(NodeId node) {
  const QueryFilter& filter = query_->filter;
  const Store& store = filter.store();
  const Label label = labels_[node];
  if (label.isLast) {
    const double whole = label.cost + std::ranges::lower_bound(lasts_, node, {}, &Join::node)->cost;
    if (whole < best_.cost) best_ = {node, whole};
  }
  if (query_->partial) {
    const double apart = distance(store.nodes[node].position, query_->goal.place.position);
    if (apart < nearest_.cost) nearest_ = {node, apart};
  }
  store.forEachEdge(node, [&](EdgeId edge) {
    const NodeId to = store.edges[edge].to;
    double cost = filter.costOf(edge);
    if (query_->stealth > 0) {
      const auto seen = [&](NodeId end) { return store.sees(query_->watcher, end) ? 0.5 : 0; };
      cost *= 1 + query_->stealth * (query_->watcher == kNoNode ? store.edges[edge].exposure : seen(node) + seen(to));
    }
    if (cost < kInfinity) reach(to, label.cost + cost, edge);
  });
}

bool NodeSearch::advance(std::size_t& budget) {
  while (!open_.empty()) {
    // Less the rounding of the open list's floats, so that ties are not all explored.
    if (order_ <= Search::kDijkstra ? open_.leastCost() >= best_.cost * (1 - 1e-6) : best_.cost < kInfinity) break;
    if (budget == 0) return false;
    const NodeId node = open_.pop();
    if (std::exchange(labels_[node].closed, true)) continue;
    --budget;
    expand(node);
  }
  return true;
}

/// The edges say whether there is a way. Given that there is, it need not touch a node.
bool NodeSearch::goesStraight() const {
  const Query& query = *query_;
  const auto isToBeVisited = [&](const auto& marker) { return !marker.second.action.empty(); };
  return query.smooth && order_ <= Search::kDijkstra &&
         costOfStraightWalk(query.filter, query.start.place, query.goal.place).value_or(kInfinity) < best_.cost &&
         query.start.node == kNoNode && query.goal.node == kNoNode &&
         std::ranges::none_of(query.filter.store().markers, isToBeVisited);
}

/// Whether smoothing could lead along a line that a designer has forbidden.
bool NodeSearch::goesRoundForbidden(std::span<const NodeId> route) const {
  const auto& forbidden = query_->filter.store().forbidden;
  if (forbidden.empty()) return false;
  std::pmr::vector<NodeId> nodes(route.begin(), route.end(), query_->filter.memory());
  for (const auto* joins : {&firsts_, &lasts_}) {
    if (!joins->empty()) nodes.push_back(std::ranges::min(*joins, {}, &Join::cost).node);
  }
  std::ranges::sort(nodes);
  return std::ranges::any_of(forbidden, [&](const auto& pair) {
    return std::ranges::binary_search(nodes, pair.first) && std::ranges::binary_search(nodes, pair.second);
  });
}

bool NodeSearch::take(Route& route) {
  const Query& query = *query_;
  const Store& store = query.filter.store();
  route.complete = best_.cost < kInfinity;
  const NodeId last = route.complete ? best_.node : nearest_.node;
  if (last == kNoNode) return false;
  edges_.clear();
  route.nodes.clear();
  for (NodeId at = last; at != kNoNode;) {
    route.nodes.push_back(at);
    const EdgeId by = labels_[at].by;
    if (by != kNoEdge) edges_.push_back(by);
    at = by == kNoEdge ? kNoNode : store.edges[by].from;
  }
  route.keepsToNodes = goesRoundForbidden(route.nodes);
  if (route.complete && !route.keepsToNodes && goesStraight()) {
    route.nodes.clear();
    edges_.clear();
  }
  std::ranges::reverse(route.nodes);
  std::ranges::reverse(edges_);
  const NodeId endNode = route.complete ? query.goal.node : last;
  route.end = endNode == kNoNode ? query.goal.place.position : store.nodes[endNode].position;
  fillHops(query, edges_, route.complete ? query.goal.place : query.filter.layout().places[last], route);
  return true;
}

}  // namespace navbake::runtime
