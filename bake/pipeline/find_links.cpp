#include "bake/pipeline/find_links.h"

#include "bake/core/parallel.h"
#include "bake/core/text.h"
#include "bake/links/link_check.h"
#include "bake/pipeline/tiled/tile_links.h"

namespace navbake {

LinkPlan LinkStage::planFor(const Area& area, const std::vector<Brink>& brinks, Reporter& reporter,
                            Properties& record) const {
  LinkPlan all;
  for (const LinkFinder* finder : finders_) {
    LinkPlan plan = finder->findLinks(contexts_.of(*finder, area.surface, area, record), brinks);
    for (const std::string& warning : plan.warnings) reporter.warn(warning);
    append(all.required, std::move(plan.required));
    append(all.searches, std::move(plan.searches));
  }
  return all;
}

GatheredLinks LinkStage::linksIn(const Area& area, std::span<const Spot> starts, const Tiling* tiling,
                                 Reporter& reporter) {
  const BakeSettings& settings = contexts_.settings();
  record_["link-ratio"] = formatExact(settings.thinning.ratio);
  record_["link-saving"] = formatExact(settings.thinning.saving);
  record_["link-spacing"] = formatExact(settings.linkSpacing);
  const Arena arena = contexts_.on(area.surface, area).arena();
  const std::vector<Brink> brinks =
      tiling != nullptr ? brinksByTile(*tiling, settings.linkSpacing) : brinksOf(arena, settings.linkSpacing);
  LinkPlan plan = planFor(area, brinks, reporter, record_);
  if (tiling != nullptr) {
    return gatherLinksByTile(*tiling, std::move(plan.required), std::move(plan.searches), starts, settings.thinning);
  }
  return gatherLinks(arena, std::move(plan.required), plan.searches, starts, settings.thinning);
}

std::vector<Link> LinkStage::linksInJoint(const Sector& joint, const std::function<bool(const Spot&)>& wanted) const {
  const AgentProfile& agent = contexts_.agent();
  const Collision collision(joint);
  Reporter silent;
  const Area area = buildArea(joint, collision, {}, contexts_.frame(), agent, contexts_.settings().areas, silent);
  Properties unused;
  const Arena arena = contexts_.on(area.surface, area).arena();
  const std::vector<Brink> brinks = brinksOf(arena, contexts_.settings().linkSpacing);
  LinkPlan plan = planFor(area, brinks, silent, unused);
  for (LinkSearch& each : plan.searches) {
    each.tryFrom = [&wanted, &each, inner = each.tryFrom](std::size_t i, Scout& scout) {
      if (wanted(each.origins[i])) inner(i, scout);
    };
  }
  std::vector<Link> links =
      gatherLinks(arena, std::move(plan.required), plan.searches, {}, contexts_.settings().thinning).links;
  for (Link& link : links) {
    for (const std::uint32_t door : area.zones.doorsTouched(feetAlong(link, agent), wholeCapsuleOf(agent))) {
      link.action.obstacles.push_back(area.zones.doors()[door].obstacle);
      if (link.action.object.empty()) link.action.object = link.action.obstacles[0].object;
    }
  }
  return links;
}

}  // namespace navbake
