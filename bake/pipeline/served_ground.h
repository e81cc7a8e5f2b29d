#pragma once

#include "bake/model/compact_graph.h"
#include "bake/pipeline/prepared_sector.h"

namespace navbake {

/// Gives a finished graph the boundary of the ground that it serves, says how each polygon is crossed, and drops cover
/// on other ground. A graph with no polygons gets the cells that it serves as its surface, priced by
/// their zones' multipliers and by `costFactorIn`.
void describeGround(CompactGraph& graph, const PreparedSector& prepared,
                    const std::function<double(const Zone&)>& costFactorIn);

}  // namespace navbake
