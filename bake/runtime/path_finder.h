#pragma once

#include "bake/runtime/nav_graph.h"

namespace navbake {

/// The simplest way to a path, for tools and tests: it throws, and allocates for each query. A game uses NavGraph and
/// Planner.
class PathFinder {
 public:
  /// `radius` is in metres. One below the graph's own counts as that. Throws InputError for a damaged graph.
  PathFinder(std::span<const Graph> sectors, double radius);
  PathFinder(const Graph& graph, double radius) : PathFinder(std::span(&graph, 1), radius) {}

  /// Nothing if there is no way, or if either point is off the graph.
  [[nodiscard]] std::optional<Path> find(const PathEnd& from, const PathEnd& to) const;
  [[nodiscard]] std::optional<Path> find(Vec3 from, Vec3 to) const { return find(PathEnd{from, {}}, PathEnd{to, {}}); }

 private:
  NavGraph graph_;
  Actor actor_;
};

}  // namespace navbake
