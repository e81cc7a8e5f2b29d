#pragma once

#include "bake/pipeline/prepared_sector.h"
#include "bake/pipeline/settings.h"

namespace navbake {

/// What the plugins of a bake are given, whatever the sector.
class Contexts {
 public:
  Contexts(const Frame& frame, const BakeSettings& settings, const AgentProfile& agent)
      : frame_(frame), settings_(settings), agent_(agent) {}

  [[nodiscard]] const Frame& frame() const { return frame_; }
  [[nodiscard]] const BakeSettings& settings() const { return settings_; }
  [[nodiscard]] const AgentProfile& agent() const { return agent_; }

  [[nodiscard]] Context on(const Surface& surface, const PreparedSector& prepared) const;
  /// With a plugin's settings, which are also recorded.
  Context of(const Plugin& plugin, const Surface& surface, const PreparedSector& prepared, Properties& record) const;

 private:
  const Frame& frame_;
  const BakeSettings& settings_;
  const AgentProfile& agent_;
};

}  // namespace navbake
