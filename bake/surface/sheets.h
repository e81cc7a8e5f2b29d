#pragma once

#include <algorithm>
#include <vector>

#include "bake/surface/patchwork.h"

namespace navbake {

/// Joined pieces that lie side by side seen from above, so that they can be treated as one flat drawing.
struct Sheet {
  Box2 core;   ///< the part of the plan that this sheet decides
  Box3 reach;  ///< the core and its margin, at the pieces' heights; beyond it, pieces may be missing or overlap
  std::vector<std::uint32_t> pieces;  // in order
  bool overlaps = false;              ///< itself after all, within too small a space to cut

  [[nodiscard]] bool has(std::uint32_t piece) const { return std::ranges::binary_search(pieces, piece); }
};

/// How far beyond its core a sheet must see: the radius, with its overshoot, and a crack.
double sheetMargin(const AgentProfile& agent);

/// Divides the ground over `core` into sheets. Ground that passes over itself, like a spiral stair, is cut along the
/// axes until no part does.
std::vector<Sheet> splitIntoSheets(const Patchwork& patchwork, const Box2& core, const AgentProfile& agent);

/// The areas of a sheet that must not count as open ground although its pieces cover them: a hairline wherever a border
/// has more of the sheet just beyond it, and any overlap that was too tight to cut apart.
Region barriersWithin(const Sheet& sheet, const Patchwork& patchwork, const AgentProfile& agent);

}  // namespace navbake
