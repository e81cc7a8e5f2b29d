#include "formats/graph/folded_edges.h"

namespace navbake {
namespace {

constexpr std::array<std::pair<int, int>, kForwardNeighbours> kSteps{{{1, 0}, {0, 1}, {1, 1}, {1, -1}}};

auto orderOf(const Edge& edge) { return std::tuple(std::string_view(edge.sector), edge.to, edge.type); }

Edge wayBack(NodeId from, Edge edge) {
  edge.to = from;
  std::ranges::reverse(edge.vias);
  return edge;
}

}  // namespace

LatticeIndex::LatticeIndex(const Graph& graph) : graph_(graph) {
  for (NodeId node = 0; node < graph.nodes.size(); ++node) {
    if (const auto key = keyOf(node)) keys_.push_back(*key);
  }
  std::ranges::sort(keys_);
}

std::optional<LatticeIndex::Key> LatticeIndex::keyOf(NodeId node) const {
  const std::optional<GridCell>& cell = graph_.nodes[node].cell;
  if (!cell || cell->nudged) return std::nullopt;
  return Key{cell->column, cell->row, Frame{graph_.frame.up, 1}.toWorking(graph_.nodes[node].position).z, node};
}

NodeId LatticeIndex::neighbourOf(NodeId node, std::size_t direction) const {
  const auto own = keyOf(node);
  if (!own) return kNoNode;
  const auto [column, row, height, id] = *own;
  const Key wanted{column + kSteps.at(direction).first, row + kSteps.at(direction).second, height, 0};
  const auto above = std::ranges::lower_bound(keys_, wanted);
  NodeId nearest = kNoNode;
  double least = kInfinity;
  for (auto key = above == keys_.begin() ? above : above - 1; key <= above && key != keys_.end(); ++key) {
    const double apart = std::abs(std::get<2>(*key) - height);
    if (std::get<0>(*key) != std::get<0>(wanted) || std::get<1>(*key) != std::get<1>(wanted) || apart >= least) {
      continue;
    }
    least = apart;
    nearest = std::get<3>(*key);
  }
  return nearest;
}

EdgeFolder::EdgeFolder(const Graph& graph)
    : graph_(graph), folds_(std::ranges::all_of(graph.nodes, [](const Node& node) {
        return std::ranges::is_sorted(node.edges, {}, orderOf);
      })) {}

/// Edges that tie in the order stay as they are, or sorting could not tell which came first.
bool EdgeFolder::hasTwin(NodeId from, const Edge& edge) const {
  if (!folds_ || edge.leavesSector() || edge.to == from) return false;
  const Edge back = wayBack(from, edge);
  const auto own = std::ranges::equal_range(graph_.nodes[from].edges, orderOf(edge), {}, orderOf);
  const auto other = std::ranges::equal_range(graph_.nodes[edge.to].edges, orderOf(back), {}, orderOf);
  return own.size() == 1 && other.size() == 1 && other.front() == back;
}

FoldedEdges EdgeFolder::edgesOf(NodeId node, const LatticeIndex& lattice) const {
  const auto directionOf = [&](NodeId from, NodeId to) {
    std::size_t direction = 0;
    while (direction < kForwardNeighbours && lattice.neighbourOf(from, direction) != to) ++direction;
    return direction;
  };
  FoldedEdges folded;
  const std::vector<Edge>& edges = graph_.nodes[node].edges;
  for (const Edge& edge : edges) {
    const bool twin = hasTwin(node, edge);
    const auto countTo = [&](NodeId from, NodeId to) {
      return std::ranges::count(graph_.nodes[from].edges, to, &Edge::to);
    };
    if (twin && graph_.nodes[node].cell && edge.vias.empty() && !edge.action && countTo(node, edge.to) == 1 &&
        countTo(edge.to, node) == 1) {
      if (const std::size_t direction = directionOf(node, edge.to); direction < kForwardNeighbours) {
        folded.neighbours.at(direction) = edge;
        continue;
      }
      if (directionOf(edge.to, node) < kForwardNeighbours) continue;
    }
    if (!twin || edge.to > node) folded.others.push_back({edge, twin});
  }
  return folded;
}

void unfoldEdges(NodeId node, FoldedEdges folded, Graph& graph) {
  for (std::optional<Edge>& edge : folded.neighbours) {
    if (edge) folded.others.push_back({std::move(*edge), true});
  }
  for (auto& [edge, bothWays] : folded.others) {
    if (bothWays) graph.nodes[edge.to].edges.push_back(wayBack(node, edge));
    graph.nodes[node].edges.push_back(std::move(edge));
  }
}

void sortEdges(Graph& graph) {
  for (Node& node : graph.nodes) std::ranges::stable_sort(node.edges, {}, orderOf);
}

}  // namespace navbake
