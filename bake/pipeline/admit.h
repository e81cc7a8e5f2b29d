#pragma once

#include "bake/core/reporter.h"
#include "bake/pipeline/plugin.h"

namespace navbake {

/// Adds a plugin's candidates to the graph. Edges that fail the physical test are returned instead, after the plugin's
/// own rejections. Throws std::logic_error for a candidate that names no node or has no finite position.
std::vector<Rejection> admit(Candidates candidates, const Context& context, Graph& graph);
/// The same, and passes on the plugin's warnings too.
void admit(Candidates candidates, const Context& context, Graph& graph, Reporter& reporter,
           std::vector<Rejection>& rejections);

}  // namespace navbake
