#pragma once

#include "bake/core/parallel.h"
#include "bake/model/graph.h"

namespace navbake {

/// An edge on foot, and the one that follows the same route backward if there is one.
struct Walk {
  NodeId from = 0;
  std::size_t index = 0;
  const Edge& edge;
  std::optional<std::size_t> back;  ///< among the edges of edge.to
  std::vector<Vec3> route;

  /// Appends a label or a note for each way, so that the two always agree.
  template <class Change>
  void addBothWays(Change change, std::vector<Change>& changes) const {
    change.from = from;
    change.index = index;
    changes.push_back(change);
    if (!back) return;
    change.from = edge.to;
    change.index = *back;
    if constexpr (requires { change.vias; }) {
      if (change.vias) std::ranges::reverse(*change.vias);
    }
    changes.push_back(std::move(change));
  }
};

/// Calls job(from, index, edge, out) for each edge, on all cores, and returns all that the jobs appended to `out`.
template <class T, class Job>
std::vector<T> collectOverEdges(const Graph& graph, Job job) {
  return parallelCollect<T>(graph.nodes.size(), [&](std::size_t from, std::vector<T>& out) {
    const std::vector<Edge>& edges = graph.nodes[from].edges;
    for (std::size_t i = 0; i < edges.size(); ++i) job(static_cast<NodeId>(from), i, edges[i], out);
  });
}

/// The same with job(walk, out), once for each route on foot.
template <class T, class Job>
std::vector<T> collectOverWalks(const Graph& graph, Job job) {
  return collectOverEdges<T>(graph, [&](NodeId from, std::size_t index, const Edge& edge, std::vector<T>& out) {
    if (!isOnFoot(edge.type) || edge.leavesSector()) return;
    const auto back = reverseOf(graph, from, edge);
    if (!back || edge.to >= from) job(Walk{from, index, edge, back, routeOf(graph, graph.nodes[from], edge)}, out);
  });
}

}  // namespace navbake
