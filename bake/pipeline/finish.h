// The last, global steps of a graph: pruning and numbering.
#pragma once

#include <span>

#include "bake/model/compact_graph.h"
#include "bake/zones/zones.h"

namespace navbake {

/// The nodes on the ground that the agent can walk to from a start.
std::vector<NodeId> nodesAtStarts(std::span<const Spot> starts, const CompactGraph& graph, const Surface& surface,
                                  const Zones& zones);

/// `marked` has a flag for each node of each graph. Sets those of all nodes that the agent can get to from the others.
void markNodesReached(std::span<const CompactGraph> graphs, std::span<std::vector<bool>> marked);

/// Keeps the marked nodes and numbers them by position, and orders each node's edges by their targets. Returns the new
/// number of each, since edges from other sectors are left to the caller.
std::vector<NodeId> keepAndNumber(CompactGraph& graph, const std::vector<bool>& kept);

}  // namespace navbake
