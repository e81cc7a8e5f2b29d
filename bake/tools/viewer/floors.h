// Where ground hides other ground from above. All graphs are in the working frame, and of one agent.
#pragma once

#include "bake/model/graph.h"

namespace navbake {

using Sectors = std::vector<const Graph*>;

/// The sectors in a few sets, within each of which no two have ground in the same place. There is one set unless
/// sectors share space, as those behind a portal that warps may.
std::vector<Sectors> spacesOf(const Sectors& sectors);

/// The fewest heights, in order, that part all ground from any that lies over it. Ground that overlaps only a little,
/// and all but the dozen most telling heights, are left out.
std::vector<double> heightsBetweenFloors(const Sectors& sectors);

}  // namespace navbake
