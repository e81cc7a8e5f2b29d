#pragma once

#include "bake/model/compact_graph.h"
#include "bake/pipeline/plugin.h"

namespace navbake {

/// Which edges are put through the physical test as they are added. The walks of a new graph get it later, by tile.
enum class EdgesTested : std::uint8_t { kAll, kAllButWalks, kNone };

/// Adds a plugin's candidates to the graph. Edges that fail the physical test are returned instead, after the plugin's
/// own rejections. Throws std::logic_error for a candidate that names no node or has no finite position.
std::vector<Rejection> addCandidates(Candidates candidates, const Context& context, Graph& graph);

/// The same for a graph that is being generated, which takes no changes to its nodes and edges.
std::vector<Rejection> addCandidates(Candidates candidates, const Context& context, CompactGraph& graph,
                                     EdgesTested tested);

}  // namespace navbake
