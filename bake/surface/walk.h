// Walks of more than one straight leg.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "bake/core/union_find.h"
#include "bake/surface/surface.h"

namespace navbake {

/// A short way from `from` to the first spot that `goalIn` gives, asked of the cells nearest first as far as `limit`
/// metres of walking. It holds both ends, and each leg is a straight walk.
std::optional<std::vector<Spot>> walkToNearest(const Spot& from, const Surface& surface,
                                               const std::function<std::optional<Spot>(CellId)>& goalIn,
                                               double limit = kInfinity);

std::optional<std::vector<Spot>> walkBetween(const Spot& from, const Spot& to, const Surface& surface,
                                             double limit = kInfinity);

/// The positions of all but the first and the last.
std::vector<Vec3> viasOf(const std::vector<Spot>& walk);

/// The point of a cell that is nearest to p and `inset` metres in from its outline, or its middle if it is too narrow.
Vec2 nearestWithin(const Cell& cell, Vec2 p, double inset);

enum class Joined : std::uint8_t { kOnFoot, kInOneZone };

/// The sets that passages make among some cells, which are in order. Each cell is named by its place in that list.
UnionFind joinedAmong(std::span<const CellId> cells, const Surface& surface, Joined within);

/// The sets of cells that are joined and have one zone, each in order.
std::vector<std::vector<CellId>> patchesOf(const Surface& surface);

/// For each cell, the number of its island: the least of the cells that it is joined to on foot.
std::vector<CellId> islandsOf(const Surface& surface);

}  // namespace navbake
