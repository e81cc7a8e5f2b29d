#pragma once

#include "bake/core/reporter.h"
#include "bake/links/kept_link.h"
#include "bake/pipeline/plugin.h"
#include "bake/surface/tiles.h"

namespace navbake {

/// A way out of a sector through portals.
struct SectorCrossing {
  Link link;  ///< in the space of the sector that it leaves
  std::size_t sector = 0;
  Vec3 arrival;  ///< in that sector's space
  Transform warp;
};

/// One sector for one agent: what all methods share.
struct PreparedSector {
  const Sector& sector;
  const Collision& collision;
  std::vector<Marker> markers;
  Surface surface;  ///< with its doors open, and as a crouching agent finds it if this one can crouch
  Zones zones;
  std::vector<Spot> starts;
  std::vector<PackedLink> links;
  std::vector<ImpliedBorder> impliedBorders;
  std::vector<SectorCrossing> crossings;
  bool narrowed = false;  ///< to what the starts reach

  /// The surface less what is behind its portals.
  [[nodiscard]] Surface ownSurface() const;
  /// That less the zones of its doors.
  [[nodiscard]] Surface withDoorsShut() const;
  /// Drops the cells that are not marked, and numbers the starts' cells again.
  void keepOnly(const std::vector<bool>& kept);
};

/// Builds the surface and divides it into zones.
PreparedSector prepareSector(const Sector& sector, const Collision& collision, std::vector<Marker> markers,
                             const Frame& frame, const AgentProfile& agent, std::span<const AreaRule> rules,
                             Reporter& reporter, const TileLimits& limits = {},
                             const TileSource& source = TileSource());

}  // namespace navbake
