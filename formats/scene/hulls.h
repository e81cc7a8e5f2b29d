#pragma once

#include "bake/model/scene.h"

namespace navbake {

/// Gives each convex object the triangles of its hull, unless they are that already. The objects of one node share one.
void makeHulls(Sector& sector);

}  // namespace navbake
