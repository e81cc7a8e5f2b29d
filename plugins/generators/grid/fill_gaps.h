#pragma once

#include "plugins/generators/grid/lattice.h"

namespace navbake {

/// Adds nodes off the lattice points, and links, until every place to stand has a straight walk to a node and every
/// passage of the surface has a way through it, or one nearly as short.
void fillGaps(GridLattice& lattice, const Surface& surface);

}  // namespace navbake
