// It throws, so a build that reads only packs leaves it out.
#ifndef NAVBAKE_PACKS_ONLY

#include "bake/runtime/path_finder.h"

#include "bake/core/error.h"
#include "bake/runtime/planner.h"

namespace navbake {
namespace {

NavGraph orThrow(Result<NavGraph> graph) {
  if (!graph) throw InputError(graph.error());
  return *std::move(graph);
}

}  // namespace

PathFinder::PathFinder(std::span<const Graph> sectors, double radius)
    : graph_(orThrow(NavGraph::of(sectors))), actor_(radius) {}

std::optional<Path> PathFinder::find(const PathEnd& from, const PathEnd& to) const {
  Planner planner(graph_);
  return planner.find({from, to, actor_}) == PathStatus::kFound ? std::optional(planner.path()) : std::nullopt;
}

}  // namespace navbake

#endif
