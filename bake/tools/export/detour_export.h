// A polygon graph as a Detour navmesh. docs/engines.md gives the areas, the flags and the file's layout.
#pragma once

#include "bake/runtime/nav_graph.h"

namespace navbake {

/// Ground with a multiplier of its own has an area from this one up. Below it, an area is an EdgeType.
inline constexpr unsigned kFirstCostArea = 16;

/// `1 << type`, but for wading. Its bit would be 0x10, which the filter of Recast's demo takes for "disabled".
constexpr std::uint16_t detourFlagOf(EdgeType type) {
  return static_cast<std::uint16_t>(type == EdgeType::kWade ? 0x8000 : 1U << static_cast<unsigned>(type));
}

struct DetourExport {
  std::string bytes;  ///< a set of tiles, as Recast's demo saves them
  std::size_t tiles = 0;
  std::size_t polygons = 0;
  std::size_t connections = 0;
  std::vector<double> areaCosts;  ///< for each area from kFirstCostArea
  std::vector<std::string> warnings;
};

/// `tileSize` is in metres. With 0 there is one tile, unless that would pass Detour's limits. Throws InputError.
DetourExport exportToDetour(const NavGraph& graph, double tileSize = 0);

/// Detour has Y up. It keeps the level's units.
constexpr Frame detourFrameOf(const Frame& level) { return {UpAxis::kY, level.unitsPerMetre}; }

}  // namespace navbake
