#include "bake/pipeline/find_links.h"

#include "bake/core/text.h"
#include "bake/links/link_check.h"

#include "bake/platform/memory.h"

namespace navbake {

LinkPlan LinkStage::planFor(const PreparedSector& prepared, const std::vector<Brink>& brinks,
                            Properties& record) const {
  LinkPlan all;
  for (const LinkFinder* finder : finders_) {
    all.add(finder->findLinks(contexts_.of(*finder, prepared.surface, prepared, record), brinks));
  }
  return all;
}

GatheredLinks LinkStage::linksIn(const PreparedSector& prepared, const Tiling& tiling, std::span<const Spot> starts,
                                 Reporter& reporter) {
  const BakeSettings& settings = contexts_.settings;
  for (const auto& [name, value] : linkSettingsOf(settings)) record_[name] = formatExact(*value);
  if (settings.thinning.leastMargin == 0) record_.erase("min-margin");
  const Arena arena = contexts_.on(prepared.surface, prepared).arena();
  const std::vector<Brink> brinks = brinksOf(arena, tiling, settings.linkSpacing);
  releaseFreeMemory();
  LinkPlan plan = planFor(prepared, brinks, record_);
  for (const std::string& warning : plan.warnings) reporter.warn(warning);
  return gatherLinks({arena, tiling, brinks, plan.searches, settings.thinning}, std::move(plan.required), starts);
}

void LinkStage::storeLinksIn(const PreparedSector& prepared, const Tiling& tiling) const {
  const Arena arena = contexts_.on(prepared.surface, prepared).arena();
  const std::vector<Brink> brinks = brinksOf(arena, tiling, contexts_.settings.linkSpacing);
  Properties unused;
  storeLinks({arena, tiling, brinks, planFor(prepared, brinks, unused).searches, contexts_.settings.thinning});
}

std::vector<Link> LinkStage::linksInJoint(const Sector& joint, const std::function<bool(const Spot&)>& wanted) const {
  const AgentProfile& agent = contexts_.agent;
  const BakeSettings& settings = contexts_.settings;
  const Collision collision(joint);
  Reporter silent;
  const PreparedSector prepared = prepareSector(joint, collision, {}, contexts_.frame, agent, settings.areas, silent);
  const Arena arena = contexts_.on(prepared.surface, prepared).arena();
  const Tiling tiling(arena, settings.tileLimits, {}, TileSource());
  const std::vector<Brink> brinks = brinksOf(arena, tiling, settings.linkSpacing);
  Properties unused;
  LinkPlan plan = planFor(prepared, brinks, unused);
  for (LinkSearch& each : plan.searches) {
    each.tryFrom = [&, inner = each.tryFrom](std::size_t i, Scout& scout) {
      if (wanted(each.fromBrinks ? brinks[i].spot : each.origins[i])) inner(i, scout);
    };
  }
  const std::vector<PackedLink> found =
      gatherLinks({arena, tiling, brinks, plan.searches, settings.thinning}, std::move(plan.required), {}).links;
  std::vector<Link> links;
  for (const PackedLink& packed : found) {
    Link& link = links.emplace_back(packed.unpacked());
    for (const std::uint32_t door : prepared.zones.doorsTouched(feetAlong(link, agent), wholeCapsuleOf(agent))) {
      link.action.obstacles.push_back(prepared.zones.doors()[door].obstacle);
      if (link.action.object.empty()) link.action.object = link.action.obstacles[0].object;
    }
  }
  return links;
}

}  // namespace navbake
