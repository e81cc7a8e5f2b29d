#pragma once

#include "bake/model/compact_graph.h"
#include "bake/pipeline/prepared_sector.h"

namespace navbake {

/// The graph of a sector that has subsectors, as one for each. Edges between them leave their sector.
std::vector<CompactGraph> splitIntoSubsectors(CompactGraph graph, const PreparedSector& prepared);

}  // namespace navbake
