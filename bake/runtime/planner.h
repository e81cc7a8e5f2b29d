#pragma once

#include "bake/runtime/nav_graph.h"

namespace navbake {

/// Finds paths on a graph, which must outlive it. It keeps working memory in proportion to the graph, so have one for
/// each thread and for each search that is under way, and not one for each agent.
class Planner {
 public:
  explicit Planner(const NavGraph& graph);
  Planner(Planner&& other) noexcept;
  Planner& operator=(Planner&& other) noexcept;
  ~Planner();

  /// A whole search.
  PathStatus find(const PathRequest& request);

  /// The same in slices: `begin` expands nothing, and each `advance` at most `mostExpanded` nodes, until the status is
  /// no longer kSearching. If the graph has changed in between, the search starts again. At a second change it also
  /// runs to its end, or a graph that changes in every frame would never give an answer.
  PathStatus begin(const PathRequest& request);
  PathStatus advance(std::size_t mostExpanded);

  /// Follows `depth` edges from the node closest to `from`, or fewer at a dead end. It goes back to a node that it has
  /// been to only if it must. The same seed gives the same path.
  PathStatus findRandom(const PathEnd& from, std::size_t depth, std::uint64_t seed, const Actor& actor = {});

  /// Whether `find` would get there, with no search. The first call for an actor, and the first after a change, takes
  /// one pass over the graph.
  bool reaches(const PathEnd& from, const PathEnd& to, const Actor& actor = {});

  /// After kFound or kPartial, until the next search; otherwise it has no points.
  [[nodiscard]] const Path& path() const;
  /// The nodes, polygons and wedges that the last search has expanded.
  [[nodiscard]] std::size_t expanded() const;

 private:
  class Work;
  std::unique_ptr<Work> work_;
};

}  // namespace navbake
