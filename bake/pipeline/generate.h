// From a generator's proposals to a graph that has the sector's links.
#pragma once

#include "bake/core/reporter.h"
#include "bake/pipeline/add_candidates.h"
#include "bake/pipeline/contexts.h"

namespace navbake {

/// The graph of one sector and method, while its nodes and edges are being added.
struct Draft {
  const Contexts& contexts;
  const PreparedSector& prepared;
  Reporter& reporter;
  std::vector<Rejection>& rejections;
  CompactGraph graph;
  std::size_t generated = 0;  ///< of its nodes, before those for links
  std::string whyEmpty;
  std::vector<std::pair<NodeId, std::string>> warningsIfAlone;

  /// Walks are tested as the graph is annotated, and links were tested as they were found.
  void take(Candidates candidates, EdgesTested tested = EdgesTested::kNone);
};

/// Runs a generator, and joins the sector's zones, doorways and links to what it makes.
void generate(const Generator& generator, const Tiling& tiling, Draft& draft);

/// Nodes and walks through each doorway, for a graph that was made on `shut`: the surface less its doors' zones.
Candidates crossDoorways(const CompactGraph& graph, const Context& context, const Surface& shut);

}  // namespace navbake
