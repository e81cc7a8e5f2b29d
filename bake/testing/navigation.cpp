#include "bake/testing/navigation.h"

#include <stdexcept>

#include "bake/core/text.h"
#include "bake/pipeline/mend/mend.h"

namespace navbake::testing {

const Action& PlacedEdge::action() const {
  if (!edge.action) throw std::logic_error("the edge has no action");
  return *edge.action;
}

Launch PlacedEdge::launch() const {
  const std::optional<Launch>& found = action().launch;
  if (!found) throw std::logic_error("the edge has no launch");
  return *found;
}

Navigation::Navigation(Level built, const BakeSettings& settings, const Registry& registry) : level(std::move(built)) {
  WarningLog log;
  mend(level.sceneToChange(), settings);
  BakeResult result = bakeScene(level.scene(), settings, registry, log);
  for (const auto& [route, reason, failedCheck] : result.rejections) {
    if (failedCheck) throw std::logic_error("an edge from " + formatPoint(route.front()) + " was refused: " + reason);
  }
  graph = std::move(result.graphs.at(0));
  warnings = std::move(log.warnings);
}

std::optional<double> Navigation::cost(Vec3 from, Vec3 to, double radius) const {
  const auto path = PathFinder(graph, radius).find(level.place(from), level.place(to));
  return path ? std::optional(path->cost) : std::nullopt;
}

std::string Navigation::ways(Vec3 from, Vec3 to) const {
  if (!leads(from, from) || !leads(to, to)) throw std::invalid_argument("a point is off the graph");
  if (leads(from, to)) return leads(to, from) ? "both" : "there";
  return leads(to, from) ? "back" : "neither";
}

std::vector<PlacedEdge> Navigation::edges(std::optional<EdgeType> type) const {
  std::vector<PlacedEdge> found;
  for (const Node& node : graph.nodes) {
    for (const Edge& edge : node.edges) {
      if (edge.type == type.value_or(edge.type)) found.push_back({edge, routeOf(graph, node, edge)});
    }
  }
  return found;
}

Navigation Navigation::without(const std::function<bool(const Edge&)>& drop) const {
  Navigation rest = *this;
  for (Node& node : rest.graph.nodes) std::erase_if(node.edges, drop);
  return rest;
}

}  // namespace navbake::testing
