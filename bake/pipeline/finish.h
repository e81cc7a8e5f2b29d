// The last, global steps of a graph: pruning and numbering.
#pragma once

#include <span>
#include <tuple>

#include "bake/model/graph.h"
#include "bake/zones/zones.h"

namespace navbake {

/// The order of all that a graph lists by position.
inline auto ordered(Vec3 p) { return std::tuple(p.x, p.y, p.z); }

/// Where each node stands, unless it is in the air or off the surface. The spots have the nodes' own positions.
std::vector<std::optional<Spot>> locateNodes(const Graph& graph, const Surface& surface);

/// The nodes on the ground that the agent can walk to from a start.
std::vector<NodeId> nodesAtStarts(std::span<const Spot> starts, const Graph& graph, const Surface& surface,
                                  const Zones& zones);

/// `marked` has a flag for each node of each graph. Sets those of all nodes that the agent can get to from the others.
void markNodesReached(std::span<const Graph> graphs, std::span<std::vector<bool>> marked);

/// Keeps the marked nodes and numbers them by position, and orders each node's edges by their targets. Returns the new
/// number of each, since edges from other sectors are left to the caller.
std::vector<NodeId> keepAndNumber(Graph& graph, const std::vector<bool>& kept);

}  // namespace navbake
