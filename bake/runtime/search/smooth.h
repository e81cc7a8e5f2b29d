#pragma once

#include "bake/runtime/search/route.h"

namespace navbake::runtime {

/// Sets the hops of a route from the query's start, along its nodes and the edges between them, to `end`. To smooth
/// it, each edge that is no more than a walk over even ground gives way to the sides that it crosses.
void fillHops(const Query& query, std::span<const EdgeId> edges, const Place& end, Route& route);

/// Moves each link that has a width along its ledge, to where the path meets it. The points are in the working frame.
void slideLinks(const QueryFilter& filter, Path& path);

}  // namespace navbake::runtime
