// What is drawn for an edge, in the frame of its graph.
#pragma once

#include <map>

#include "bake/model/graph.h"

namespace navbake {

/// Finds the ends of edges that leave their sectors. The graphs must outlive it.
class RouteBook {
 public:
  explicit RouteBook(std::span<const Graph> graphs) {
    for (const Graph& graph : graphs) sections_[{graph.method, graph.agent.name, graph.sector}] = &graph;
  }

  /// Along any arc, and all in the space of `from`. Empty if its target is not there.
  [[nodiscard]] std::vector<Vec3> pointsOf(const Graph& graph, const Node& from, const Edge& edge) const {
    if (!edge.leavesSector()) return travelled(graph, from, edge);
    const auto target = sections_.find({graph.method, graph.agent.name, edge.sector});
    if (target == sections_.end() || edge.to >= target->second->nodes.size()) return {};
    return travelled(*target->second, from, edge);
  }

 private:
  std::map<std::array<std::string, 3>, const Graph*> sections_;
};

}  // namespace navbake
