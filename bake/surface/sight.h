// Everywhere that the agent can walk straight to from a spot, found by passing a narrowing wedge from cell to cell.
// The work grows with what is in view, not with the size of the level.
#pragma once

#include <vector>

#include "bake/surface/surface.h"

namespace navbake {

/// The part of a cell that lies between two directions from the eye, less than a half turn apart.
struct Glimpse {
  CellId cell = 0;
  Vec2 right;  ///< both are zero for a cell that holds the eye, and so is in view all round
  Vec2 left;

  [[nodiscard]] bool allRound() const { return right == Vec2{}; }
  [[nodiscard]] bool shows(Vec2 direction) const { return cross(right, direction) >= 0 && cross(direction, left) >= 0; }
};

/// What is in view through passages within `range` of the eye, in the order of the cells. A cell may have several.
std::vector<Glimpse> glimpsesFrom(const Spot& eye, double range, const Surface& surface);

/// The same in any order, between two directions less than a half turn apart, and all round in the eye's own cell.
std::vector<Glimpse> glimpsesBetween(const Spot& eye, Vec2 right, Vec2 left, double range, const Surface& surface);

/// The cells that the glimpses from `eye` show all of.
std::vector<CellId> cellsWhollyIn(const std::vector<Glimpse>& glimpses, Vec2 eye, const Surface& surface);

/// Whether the agent can walk straight from `eye` to every point of a cell.
bool seesWholeCell(const Spot& eye, CellId cell, const Surface& surface);

}  // namespace navbake
