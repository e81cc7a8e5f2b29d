#pragma once

#include "bake/pipeline/prepared_sector.h"
#include "bake/pipeline/settings.h"

namespace navbake {

/// What the plugins of a bake are given, whatever the sector.
struct Contexts {
  const Frame& frame;
  const BakeSettings& settings;
  const AgentProfile& agent;

  [[nodiscard]] Context on(const Surface& surface, const PreparedSector& prepared) const;
  /// With a plugin's settings, which are also recorded.
  Context of(const Plugin& plugin, const Surface& surface, const PreparedSector& prepared, Properties& record) const;
};

}  // namespace navbake
