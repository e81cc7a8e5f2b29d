#pragma once

#include "bake/pipeline/prepared_sector.h"

namespace navbake {

/// Gives a finished graph the boundary of the ground that it serves, says how each polygon is crossed, and drops cover
/// on other ground. A graph with no polygons gets the cells that it serves as its surface.
void describeGround(Graph& graph, const PreparedSector& prepared);

}  // namespace navbake
