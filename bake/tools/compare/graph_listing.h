#pragma once

#include <span>

#include "bake/model/graph.h"

namespace navbake {

/// A sorted line for each thing in the graphs, which names nodes by their places. So an edit to a level changes only
/// the lines of what is near it. An edit may divide ground far away into other polygons, so they and the plain edges
/// between them are given only as the area of ground in each square.
std::vector<std::string> listingOf(std::span<const Graph> graphs);

}  // namespace navbake
