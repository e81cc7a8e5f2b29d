#pragma once

#include "bake/core/reporter.h"
#include "bake/pipeline/plugin.h"

namespace navbake {

/// Which edges are put through the physical test as they are added. The walks of a new graph get it later, by tile.
enum class EdgesTested : std::uint8_t { kAll, kAllButWalks, kNone };

/// Adds a plugin's candidates to the graph. Edges that fail the physical test are returned instead, after the plugin's
/// own rejections. Throws std::logic_error for a candidate that names no node or has no finite position.
std::vector<Rejection> addCandidates(Candidates candidates, const Context& context, Graph& graph,
                                     EdgesTested tested = EdgesTested::kAll);
/// The same, and passes on the plugin's warnings too.
void addCandidates(Candidates candidates, const Context& context, Graph& graph, Reporter& reporter,
                   std::vector<Rejection>& rejections, EdgesTested tested = EdgesTested::kAll);

}  // namespace navbake
