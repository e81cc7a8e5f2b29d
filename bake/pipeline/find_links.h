#pragma once

#include "bake/pipeline/crossings.h"
#include "bake/pipeline/registry.h"
#include "bake/pipeline/settings.h"
#include "bake/pipeline/tiled/tiling.h"

namespace navbake {

/// What the plugins of a bake are given, whatever the sector.
class Contexts {
 public:
  Contexts(const Frame& frame, const BakeSettings& settings, const AgentProfile& agent)
      : frame_(frame), settings_(settings), agent_(agent) {}

  [[nodiscard]] const Frame& frame() const { return frame_; }
  [[nodiscard]] const BakeSettings& settings() const { return settings_; }
  [[nodiscard]] const AgentProfile& agent() const { return agent_; }

  [[nodiscard]] Context on(const Surface& surface, const Area& area) const;
  /// With a plugin's settings, which are also recorded.
  Context of(const Plugin& plugin, const Surface& surface, const Area& area, Properties& record) const;

 private:
  const Frame& frame_;
  const BakeSettings& settings_;
  const AgentProfile& agent_;
};

/// Runs the link finders for one agent.
class LinkStage {
 public:
  LinkStage(std::vector<const LinkFinder*> finders, const Contexts& contexts)
      : finders_(std::move(finders)), contexts_(contexts) {}

  [[nodiscard]] bool empty() const { return finders_.empty(); }
  /// Those that were used, for the graphs.
  [[nodiscard]] const Properties& settings() const { return record_; }

  /// Only on what `starts` reach, if there are any. With a tiling, it goes tile by tile.
  GatheredLinks linksIn(const Area& area, std::span<const Spot> starts, const Tiling* tiling, Reporter& reporter);
  /// For linksOutOf. Each link names the doors that it passes.
  std::vector<Link> linksInJoint(const Sector& joint, const std::function<bool(const Spot&)>& wanted) const;

 private:
  LinkPlan planFor(const Area& area, const std::vector<Brink>& brinks, Reporter& reporter, Properties& record) const;

  std::vector<const LinkFinder*> finders_;
  const Contexts& contexts_;
  Properties record_;
};

}  // namespace navbake
