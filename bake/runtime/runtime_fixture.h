#pragma once

#include "bake/model/border_index.h"
#include "bake/runtime/planner.h"
#include "bake/testing/every_method.h"

namespace navbake::testing {

/// A baked level with its runtime graph. Points are given as they were to the level, before its turn and shift.
class Played {
 public:
  explicit Played(Navigation navigation) : baked(std::move(navigation)), graph(load(baked.graph)), planner(graph) {}

  static NavGraph load(const Graph& section) {
    Result<NavGraph> loaded = NavGraph::of(section);
    if (!loaded) throw std::logic_error(loaded.error());
    return *std::move(loaded);
  }

  [[nodiscard]] PathEnd at(Vec3 point) const { return {baked.level.place(point), {}}; }

  PathStatus find(Vec3 from, Vec3 to) {
    request.from = at(from);
    request.to = at(to);
    return planner.find(request);
  }
  /// Infinite if there is no path.
  double length(Vec3 from, Vec3 to) { return find(from, to) == PathStatus::kFound ? path().length : kInfinity; }
  [[nodiscard]] const Path& path() const { return planner.path(); }

  /// Each step of the last path, as its type and object.
  [[nodiscard]] std::vector<std::string> steps() const {
    std::vector<std::string> words;
    words.reserve(path().steps.size());
    for (const PathStep& step : path().steps) {
      std::string& word = words.emplace_back(nameOf(step.edge->type));
      if (step.edge->action && !step.edge->action->object.empty()) word.append(" ") += step.edge->action->object;
    }
    return words;
  }

  /// The least distance of the last path from a wall or ledge, on a level of one floor.
  [[nodiscard]] double clearance() const {
    double least = kInfinity;
    for (std::size_t i = 1; i < path().points.size(); ++i) {
      for (const Border& border : baked.graph.boundary) {
        least = std::min(least, pinchBetween(path().points[i - 1], path().points[i], border).clearance);
      }
    }
    return least;
  }

  Navigation baked;
  NavGraph graph;
  Planner planner;
  PathRequest request;
};

class AutomaticMethod : public EveryMethod {
 public:
  static auto all() { return ::testing::Values("polygon", "voronoi", "visibility", "grid"); }
  [[nodiscard]] Played play(Level built) const { return Played(bake(std::move(built))); }
  [[nodiscard]] static bool is(std::string_view method) { return GetParam() == method; }
};

// NOLINTBEGIN(bugprone-macro-parentheses): the argument names a type
#define NAVBAKE_FOR_AUTOMATIC_METHODS(Suite) \
  using Suite = AutomaticMethod;             \
  INSTANTIATE_TEST_SUITE_P(Each, Suite, AutomaticMethod::all(), EveryMethod::nameOf)
// NOLINTEND(bugprone-macro-parentheses)

/// A floor 16 m by 20 m with a wall along x = 0. It has an opening 1.2 m wide at y = 0, and one 3 m wide at y = 7.5.
inline Level twoOpenings() {
  Level level = EveryMethod::level();
  level.floor({-8, -10}, {8, 10}).box({-0.2, -11, 0}, {0.2, -0.6, 4}).box({-0.2, 0.6, 0}, {0.2, 6, 4});
  return level.box({-0.2, 9, 0}, {0.2, 11, 4});
}

}  // namespace navbake::testing
