// What a graph says of the ground that it serves: its boundary, and how it is crossed.
#pragma once

#include <span>

#include "bake/model/graph.h"
#include "bake/surface/implied_borders.h"
#include "bake/zones/zones.h"

namespace navbake {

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
