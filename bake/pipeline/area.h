#pragma once

#include <memory>

#include "bake/core/reporter.h"
#include "bake/pipeline/plugin.h"

namespace navbake {

/// One sector for one agent: what all methods share.
struct Area {
  const Sector& sector;
  const Collision& collision;
  const std::vector<Marker>& markers;
  Surface surface;  ///< with its doors open, and as a crouching agent finds it if this one can crouch
  Zones zones;
  std::vector<Spot> starts;
  std::vector<Link> links;
  std::vector<ImpliedBorder> impliedBorders;

  /// The surface less the zones of its doors.
  [[nodiscard]] Surface withDoorsShut() const;
  /// Drops the cells that are not marked, and numbers the starts' cells again.
  void keepOnly(const std::vector<bool>& kept);
};

/// Builds the surface and divides it into zones.
Area buildArea(const Sector& sector, const Collision& collision, const std::vector<Marker>& markers, const Frame& frame,
               const AgentProfile& agent, std::span<const AreaRule> rules, Reporter& reporter);

}  // namespace navbake
