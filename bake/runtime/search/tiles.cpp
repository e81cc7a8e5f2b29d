#include "bake/runtime/search/tiles.h"

#include <tuple>

#include "bake/core/union_find.h"

namespace navbake::runtime {
namespace {

/// The width of a tile, in edges of the usual length.
constexpr double kTileWidth = 6;

double usualLengthIn(const Store& store) {
  std::vector<double> lengths;
  for (EdgeId edge = 0; edge < store.edges.size(); ++edge) {
    if (isOnFoot(store.arcs[edge].type)) lengths.push_back(store.edges[edge].length);
  }
  if (lengths.empty()) return 1;
  const auto middle = lengths.begin() + std::ssize(lengths) / 2;
  std::ranges::nth_element(lengths, middle);
  return std::max(*middle, 0.01);
}

}  // namespace

Tiles::Tiles(const Store& store)
    : spacing(usualLengthIn(store)),
      nodeTree(BoxTree::of(store.positions, [](Vec3 position) { return Box3{position, position}; })),
      tileOf(store.nodes.size()) {
  const auto squareOf = [&](NodeId node) {
    const Vec3 scaled = store.positions[node] * (1 / (kTileWidth * spacing));
    return std::tuple(store.nodes[node].sector, std::floor(scaled.x), std::floor(scaled.y));
  };
  UnionFind joined(store.nodes.size());
  for (EdgeId edge = 0; edge < store.edges.size(); ++edge) {
    // Doors lie between tiles, so that the coarse search sees them shut.
    const Arc& arc = store.arcs[edge];
    if (isPlain(arc.type) && squareOf(store.edges[edge].from) == squareOf(arc.to)) {
      joined.join(store.edges[edge].from, arc.to);
    }
  }
  for (const std::vector<NodeId>& nodes : joined.sets()) {
    Vec3 sum;
    for (const NodeId node : nodes) {
      tileOf[node] = static_cast<std::uint32_t>(middles.size());
      sum = sum + store.positions[node];
    }
    middles.push_back(sum * (1 / static_cast<double>(nodes.size())));
  }
  std::vector<std::pair<std::uint32_t, Exit>> between;
  for (EdgeId edge = 0; edge < store.edges.size(); ++edge) {
    const NodeId from = store.edges[edge].from;
    const NodeId to = store.arcs[edge].to;
    if (tileOf[from] == tileOf[to]) continue;
    const double approach =
        distance(middles[tileOf[from]], store.positions[from]) + distance(store.positions[to], middles[tileOf[to]]);
    between.emplace_back(tileOf[from], Exit{edge, tileOf[to], static_cast<float>(approach)});
  }
  std::ranges::sort(between, {}, [&](const auto& entry) {
    const Exit& exit = entry.second;
    return std::tuple(entry.first, exit.to, exit.approach + store.edges[exit.edge].cost, exit.edge);
  });
  exits = {middles.size(), between};
}

void Fence::begin(const Query& query, NodeId first, NodeId last) {
  query_ = &query;
  tiles_ = query.filter.store().tiles();
  for (const std::uint32_t tile : admitted_) inside_[tile] = 0;
  admitted_.clear();
  inside_.resize(std::max(inside_.size(), tiles_->middles.size()));
  labels_.reset(tiles_->middles.size());
  open_.clear();
  found_ = false;
  if (first == kNoNode || last == kNoNode) return;
  goal_ = tiles_->tileOf[last];
  estimate_ = Estimate(query.filter, tiles_->middles[goal_]);
  labels_[tiles_->tileOf[first]].cost = 0;
  open_.push(0, tiles_->tileOf[first]);
}

bool Fence::advance(std::size_t& budget) {
  const QueryFilter& filter = query_->filter;
  while (!open_.empty() && budget > 0) {
    const std::uint32_t tile = open_.pop();
    if (std::exchange(labels_[tile].closed, true)) continue;
    --budget;
    if (tile == goal_) {
      for (std::uint32_t at = tile; at != kNone; at = labels_[at].before) admitTile(at);
      // An end may lie at the rim of its tile, and be better joined to the next.
      for (const std::uint32_t end : {admitted_.front(), admitted_.back()}) {
        for (const Tiles::Exit& exit : tiles_->exits[end]) admitTile(exit.to);
      }
      found_ = true;
      return true;
    }
    const double before = labels_[tile].cost;
    for (const Tiles::Exit& exit : tiles_->exits[tile]) {
      Label& label = labels_[exit.to];
      const double approach = before + exit.approach * filter.plainRate();
      if (label.closed || approach >= label.cost) continue;
      const double cost = approach + filter.costOf(exit.edge);
      if (cost >= label.cost) continue;
      label = {cost, tile};
      open_.push(cost + estimate_(tiles_->middles[exit.to]), exit.to);
    }
  }
  return open_.empty();
}

void Fence::admitTile(std::uint32_t tile) {
  if (std::exchange(inside_[tile], 1) == 0) admitted_.push_back(tile);
}

}  // namespace navbake::runtime
