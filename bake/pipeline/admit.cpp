#include "bake/pipeline/admit.h"

#include <algorithm>
#include <stdexcept>

#include "bake/core/parallel.h"
#include "bake/pipeline/route_check.h"

namespace navbake {
namespace {

void require(bool holds, const char* fault) {
  if (!holds) throw std::logic_error(std::string("a plugin proposed ") + fault);
}

/// Routes that fit on foot fit both ways; through the air, each way is tested.
std::optional<Fault> faultOf(const EdgeCandidate& candidate, std::vector<Vec3> route, const Context& context) {
  auto fault = checkRoute(route, candidate.edge.type, context.surface, context.collision);
  if (fault || !candidate.bothWays || isOnFoot(candidate.edge.type)) return fault;
  std::ranges::reverse(route);
  return checkRoute(route, candidate.edge.type, context.surface, context.collision);
}

}  // namespace

std::vector<Rejection> admit(Candidates candidates, const Context& context, Graph& graph) {
  for (const EdgeLabel& label : candidates.labels) {
    require(label.from < graph.nodes.size() && label.index < graph.nodes[label.from].edges.size(),
            "a label for no edge");
    Edge& edge = graph.nodes[label.from].edges[label.index];
    require(isOnFoot(edge.type) == isOnFoot(label.type), "a label that changes how an edge is followed");
    edge.type = label.type;
  }
  for (const Node& node : candidates.nodes) {
    require(isFinite(node.position) && std::ranges::all_of(node.polygon, isFinite) &&
                std::ranges::all_of(node.domain, isFinite),
            "a node at no finite position");
    require(node.edges.empty(), "a node with untested edges");
  }
  append(graph.nodes, std::move(candidates.nodes));

  const auto faults = parallelMap(candidates.edges.size(), [&](std::size_t i) {
    EdgeCandidate& candidate = candidates.edges[i];
    require(std::max(candidate.from, candidate.edge.to) < graph.nodes.size(), "an edge to no node");
    require(std::ranges::all_of(candidate.edge.vias, isFinite), "an edge through no finite position");
    std::vector<Vec3> route = routeOf(graph, graph.nodes[candidate.from], candidate.edge);
    candidate.edge.cost = candidate.edge.length = lengthOf(route);
    return faultOf(candidate, std::move(route), context);
  });
  for (std::size_t i = 0; i < faults.size(); ++i) {
    auto& [from, edge, bothWays] = candidates.edges[i];
    if (const auto& fault = faults[i]) {
      candidates.rejections.push_back({routeOf(graph, graph.nodes[from], edge), fault->reason, true});
      continue;
    }
    if (bothWays) {
      Edge back = edge;
      back.to = from;
      std::ranges::reverse(back.vias);
      graph.nodes[edge.to].edges.push_back(std::move(back));
    }
    graph.nodes[from].edges.push_back(std::move(edge));
  }
  return std::move(candidates.rejections);
}

}  // namespace navbake
