#pragma once

#include "bake/pipeline/contexts.h"
#include "bake/pipeline/crossings.h"
#include "bake/pipeline/registry.h"
#include "bake/pipeline/tiled/tiling.h"

namespace navbake {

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
