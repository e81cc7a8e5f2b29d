#pragma once

#include "bake/model/graph.h"

namespace navbake {

/// The fewest heights, in order, that part all ground of a graph from any that lies over it. In the working frame.
/// Ground that overlaps only a little, and all but the dozen most telling heights, are left out.
std::vector<double> heightsBetweenFloors(const Graph& graph);

}  // namespace navbake
