// A graph's edges with what is implied left out: the way back, and the targets of a grid's neighbours.
#pragma once

#include <array>
#include <tuple>

#include "bake/model/graph.h"

namespace navbake {

/// The other four neighbours are the ways back.
inline constexpr std::size_t kForwardNeighbours = 4;

struct FoldedEdge {
  Edge edge;
  bool bothWays = false;
};

struct FoldedEdges {
  std::array<std::optional<Edge>, kForwardNeighbours> neighbours;  ///< both ways, with no via and no action
  std::vector<FoldedEdge> others;
};

/// Finds the neighbours of the nodes that stand on lattice points.
class LatticeIndex {
 public:
  explicit LatticeIndex(const Graph& graph);

  /// Of the nodes at the next lattice point, the nearest in height. kNoNode if there is none.
  [[nodiscard]] NodeId neighbourOf(NodeId node, std::size_t direction) const;

 private:
  using Key = std::tuple<std::int64_t, std::int64_t, double, NodeId>;  // column, row, height

  [[nodiscard]] std::optional<Key> keyOf(NodeId node) const;

  const Graph& graph_;
  std::vector<Key> keys_;
};

/// One node's, which are folded only if `folds`. That needs edges in the order in which the baker writes them.
class EdgeFolder {
 public:
  explicit EdgeFolder(const Graph& graph);

  [[nodiscard]] bool folds() const { return folds_; }
  [[nodiscard]] FoldedEdges edgesOf(NodeId node, const LatticeIndex& lattice) const;

 private:
  [[nodiscard]] bool hasTwin(NodeId from, const Edge& edge) const;

  const Graph& graph_;
  bool folds_;
};

/// Adds one node's edges, and their ways back. Their targets must be there.
void unfoldEdges(NodeId node, FoldedEdges folded, Graph& graph);
/// Puts unfolded edges back in the baker's order.
void sortEdges(Graph& graph);

}  // namespace navbake
