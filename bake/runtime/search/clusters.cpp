#include "bake/runtime/search/clusters.h"

#include <tuple>

#include "bake/core/union_find.h"

namespace navbake::runtime {
namespace {

/// The width of a cluster, in edges of the usual length.
constexpr double kClusterWidth = 6;

double usualLengthIn(const Store& store) {
  std::vector<double> lengths;
  for (EdgeId edge = 0; edge < store.edges.size(); ++edge) {
    if (store.isWhole(edge) && isOnFoot(store.edges[edge].type)) lengths.push_back(store.edges[edge].length);
  }
  if (lengths.empty()) return 1;
  const auto middle = lengths.begin() + std::ssize(lengths) / 2;
  std::ranges::nth_element(lengths, middle);
  return std::max(*middle, 0.01);
}

}  // namespace

Clusters::Clusters(const Store& store) : spacing(usualLengthIn(store)), clusterOf(store.nodes.size()) {
  for (NodeId node = 0; node < store.nodes.size(); ++node) {
    if (store.nodes.has(node)) nodes.push_back(node);
  }
  nodeTree =
      BoxTree::of(nodes, [&](NodeId node) { return Box3{store.nodes[node].position, store.nodes[node].position}; });
  const auto squareOf = [&](NodeId node) {
    const Vec3 scaled = store.nodes[node].position * (1 / (kClusterWidth * spacing));
    return std::tuple(store.nodes[node].sector, std::floor(scaled.x), std::floor(scaled.y));
  };
  UnionFind joined(store.nodes.size());
  for (EdgeId edge = 0; edge < store.edges.size(); ++edge) {
    // Doors lie between clusters, so that the coarse search sees them shut.
    const StoredEdge& arc = store.edges[edge];
    if (store.isWhole(edge) && isPlain(arc.type) && squareOf(store.edges[edge].from) == squareOf(arc.to)) {
      joined.join(store.edges[edge].from, arc.to);
    }
  }
  for (const std::vector<NodeId>& members : joined.sets()) {
    Vec3 sum;
    for (const NodeId node : members) {
      clusterOf[node] = static_cast<std::uint32_t>(middles.size());
      sum = sum + store.nodes[node].position;
    }
    middles.push_back(sum * (1 / static_cast<double>(members.size())));
  }
  std::vector<std::pair<std::uint32_t, Exit>> between;
  for (EdgeId edge = 0; edge < store.edges.size(); ++edge) {
    const NodeId from = store.edges[edge].from;
    const NodeId to = store.edges[edge].to;
    if (!store.isWhole(edge) || clusterOf[from] == clusterOf[to]) continue;
    const double approach = distance(middles[clusterOf[from]], store.nodes[from].position) +
                            distance(store.nodes[to].position, middles[clusterOf[to]]);
    between.emplace_back(clusterOf[from], Exit{edge, clusterOf[to], static_cast<float>(approach)});
  }
  std::ranges::sort(between, {}, [&](const auto& entry) {
    const Exit& exit = entry.second;
    return std::tuple(entry.first, exit.to, exit.approach + store.edges[exit.edge].cost, exit.edge);
  });
  exits = {middles.size(), between};
}

void Fence::begin(const Query& query, NodeId first, NodeId last) {
  query_ = &query;
  clusters_ = query.filter.store().clusters();
  for (const std::uint32_t cluster : allowed_) inside_[cluster] = 0;
  allowed_.clear();
  inside_.resize(std::max(inside_.size(), clusters_->middles.size()));
  labels_.reset(clusters_->middles.size());
  open_.clear();
  found_ = false;
  if (first == kNoNode || last == kNoNode) return;
  goal_ = clusters_->clusterOf[last];
  estimate_ = Estimate(query.filter, clusters_->middles[goal_]);
  labels_[clusters_->clusterOf[first]].cost = 0;
  open_.push(0, clusters_->clusterOf[first]);
}

bool Fence::advance(std::size_t& budget) {
  const QueryFilter& filter = query_->filter;
  while (!open_.empty() && budget > 0) {
    const std::uint32_t cluster = open_.pop();
    if (std::exchange(labels_[cluster].closed, true)) continue;
    --budget;
    if (cluster == goal_) {
      for (std::uint32_t at = cluster; at != kNone; at = labels_[at].before) allowCluster(at);
      // An end may lie at the rim of its cluster, and be better joined to the next.
      for (const std::uint32_t end : {allowed_.front(), allowed_.back()}) {
        for (const Clusters::Exit& exit : clusters_->exits[end]) allowCluster(exit.to);
      }
      found_ = true;
      return true;
    }
    const double before = labels_[cluster].cost;
    for (const Clusters::Exit& exit : clusters_->exits[cluster]) {
      Label& label = labels_[exit.to];
      const double approach = before + exit.approach * filter.plainRate();
      if (label.closed || approach >= label.cost) continue;
      const double cost = approach + filter.costOf(exit.edge);
      if (cost >= label.cost) continue;
      label = {cost, cluster};
      open_.push(cost + estimate_(clusters_->middles[exit.to]), exit.to);
    }
  }
  return open_.empty();
}

void Fence::allowCluster(std::uint32_t cluster) {
  if (std::exchange(inside_[cluster], 1) == 0) allowed_.push_back(cluster);
}

}  // namespace navbake::runtime
