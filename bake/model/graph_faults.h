// What makes a graph unfit to search, whether it was read from a file or made in code.
#pragma once

#include "bake/model/graph.h"

namespace navbake {

/// The first fault in the sectors of one level, with its sector and its node or cell.
std::optional<std::string> faultIn(std::span<const Graph> sectors);

/// The same for one section, taking its edges to other sectors on trust.
std::optional<std::string> faultWithin(const Graph& graph);

/// What is wrong with an edge, apart from where it leads.
std::optional<std::string> faultIn(const Edge& edge);

/// Whether a point is finite, and no further out than a graph file may say.
bool isInRange(Vec3 point);

}  // namespace navbake
