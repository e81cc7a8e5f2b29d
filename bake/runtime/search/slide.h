// Short moves over the ground, which need no search.
#pragma once

#include "bake/runtime/search/query_filter.h"

namespace navbake::runtime {

/// A point that is in a polygon, or all but, with its height.
Place standingAt(const Mesh& mesh, PolygonId polygon, Vec2 point);
/// As far as the ground goes, sliding along its edge.
Place slide(const QueryFilter& filter, const Place& from, Vec2 shift);
/// Whether a straight walk gets there, through any door that is not locked.
bool canWalkTo(const QueryFilter& filter, const Place& from, Vec3 point);

}  // namespace navbake::runtime
