#pragma once

#include <optional>

#include "bake/runtime/path_finder.h"
#include "bake/testing/baked.h"

namespace navbake::testing {

/// An edge with the points of its route.
struct PlacedEdge {
  Edge edge;
  std::vector<Vec3> route;

  [[nodiscard]] const Action& action() const;
  /// Throws if it has none.
  [[nodiscard]] Launch launch() const;
};

/// A baked level, to ask about. Points are given as they were to the level, before its turn and shift. Throws if the
/// physical test had to refuse an edge.
class Navigation {
 public:
  Navigation(Level built, const BakeSettings& settings, const Registry& registry);

  /// The cost of the cheapest path.
  [[nodiscard]] std::optional<double> cost(Vec3 from, Vec3 to, double radius = 0) const;
  [[nodiscard]] bool leads(Vec3 from, Vec3 to, double radius = 0) const { return cost(from, to, radius).has_value(); }
  /// "both", "there", "back" or "neither". Throws if either point is off the graph.
  [[nodiscard]] std::string ways(Vec3 from, Vec3 to) const;
  [[nodiscard]] std::vector<PlacedEdge> edges(std::optional<EdgeType> type = {}) const;
  /// The same graph, less the edges that `drop` picks.
  [[nodiscard]] Navigation without(const std::function<bool(const Edge&)>& drop) const;

  Level level;
  Graph graph;
  std::vector<std::string> warnings;
};

}  // namespace navbake::testing
