#pragma once

#include "bake/pipeline/contexts.h"
#include "bake/pipeline/gather_links.h"

namespace navbake {

/// Runs the link finders for one agent.
class LinkStage {
 public:
  LinkStage(std::vector<const LinkFinder*> finders, const Contexts& contexts)
      : finders_(std::move(finders)), contexts_(contexts) {}

  [[nodiscard]] bool empty() const { return finders_.empty(); }
  /// The settings that were used, for the graphs.
  [[nodiscard]] const Properties& settings() const { return record_; }

  /// Searches only the ground that `starts` reach, if there are any.
  GatheredLinks linksIn(const PreparedSector& prepared, const Tiling& tiling, std::span<const Spot> starts,
                        Reporter& reporter);
  /// Only puts the links of the tiles that the tiling wants in its store.
  void storeLinksIn(const PreparedSector& prepared, const Tiling& tiling) const;
  /// Searches the geometry on both sides of a portal, for linksOutOf. Each link names the doors that it passes.
  std::vector<Link> linksInJoint(const Sector& joint, const std::function<bool(const Spot&)>& wanted) const;

 private:
  LinkPlan planFor(const PreparedSector& prepared, const std::vector<Brink>& brinks, Properties& record) const;

  std::vector<const LinkFinder*> finders_;
  const Contexts& contexts_;
  Properties record_;
};

}  // namespace navbake
