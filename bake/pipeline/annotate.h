#pragma once

#include "bake/core/reporter.h"
#include "bake/model/compact_graph.h"
#include "bake/pipeline/contexts.h"
#include "bake/pipeline/tiling.h"

namespace navbake {

/// Takes out the walks of a new graph that fail the physical test, and then runs the annotators in order. Those of
/// short reach are given one tile at a time, and the others the whole sector. Returns what was rejected.
std::vector<Rejection> annotate(CompactGraph& graph, std::span<const Annotator* const> annotators,
                                const Contexts& contexts, const PreparedSector& prepared, const Tiling& tiling,
                                Reporter& reporter);

}  // namespace navbake
