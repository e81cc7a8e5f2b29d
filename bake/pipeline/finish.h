// The last, global steps of a graph: pruning and numbering.
#pragma once

#include <span>

#include "bake/model/graph.h"
#include "bake/surface/implied_borders.h"
#include "bake/zones/zones.h"

namespace navbake {

/// For each cell, whether the agent can walk there from a start, with no door or portal that might stop it.
std::vector<bool> cellsWalkedToFrom(std::span<const Spot> starts, const Surface& surface, const Zones& zones);

/// The nodes on the ground that the agent can walk to from a start.
std::vector<NodeId> nodesAtStarts(std::span<const Spot> starts, const Graph& graph, const Surface& surface,
                                  const Zones& zones);

/// `marked` has a flag for each node of each graph. Sets those of all nodes that the agent can get to from the others.
void markNodesReached(std::span<const Graph> graphs, std::span<std::vector<bool>> marked);

/// Keeps the marked nodes and numbers them by position, and orders each node's edges by their targets. Returns the new
/// number of each, since edges from other sectors are left to the caller.
std::vector<NodeId> keepAndNumber(Graph& graph, const std::vector<bool>& kept);

/// Calls visit(cell) for each cell that a border bounds, and that isWanted(cell) at its turn.
void forEachCellBoundedBy(const Border& border, const Surface& surface, const std::function<bool(CellId)>& isWanted,
                          const std::function<void(CellId)>& visit);
void sortBorders(std::vector<Border>& borders);

/// The part of the boundary that bounds ground which the graph serves.
std::vector<Border> boundaryOf(const Graph& graph, const Surface& surface, std::span<const ImpliedBorder> implied = {});

/// How all of a cell in this zone is crossed.
EdgeType groundIn(const Zone& zone);

/// Says how each polygon is crossed, and drops cover on ground that the graph does not serve.
/// A graph with no polygons gets the cells that it serves as its surface.
void describeGround(Graph& graph, const Surface& surface, const Zones& zones);

}  // namespace navbake
