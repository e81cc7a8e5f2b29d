#pragma once

#include "bake/runtime/search/joins.h"
#include "bake/runtime/search/route.h"
#include "bake/runtime/search/scratch.h"

namespace navbake::runtime {

using Arcs = std::vector<std::pair<std::uint32_t, std::uint32_t>>;

/// For each item, one that stands for all those that it has a way to and a way back from. By Kosaraju's algorithm.
std::vector<std::uint32_t> strongComponentsOf(std::size_t count, Arcs arcs);

/// The islands of a graph for one actor, and the one-way steps between them. Making it takes one pass over the graph.
class Islands {
 public:
  explicit Islands(const QueryFilter& filter);

  bool joins(const QueryFilter& filter, const End& from, const End& to);

 private:
  void findIslandsAt(const QueryFilter& filter, const End& end, std::vector<std::uint32_t>& found);

  bool byMesh_;
  std::vector<std::uint32_t> islands_;  // of each node, and then of each polygon
  Groups<std::uint32_t> steps_;         // from each island
  Labels<bool> reached_;
  std::vector<std::uint32_t> waiting_;
  std::vector<std::uint32_t> goals_;
  std::vector<Join> joins_;
};

}  // namespace navbake::runtime
