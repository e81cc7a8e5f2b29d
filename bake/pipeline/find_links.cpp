#include "bake/pipeline/find_links.h"

#include "bake/core/parallel.h"
#include "bake/core/text.h"
#include "bake/links/link_check.h"

namespace navbake {

Context Contexts::on(const Surface& surface, const Area& area) const {
  return {area.sector, frame_,     agent_,          area.collision,     surface, area.markers, area.narrowed,
          {},          area.zones, settings_.edits, area.impliedBorders};
}

Context Contexts::of(const Plugin& plugin, const Surface& surface, const Area& area, Properties& record) const {
  Context context = on(surface, area);
  const PluginInfo info = plugin.info();
  for (const Setting& setting : info.settings) {
    const std::string key = info.name + "." + setting.name;
    const auto given = settings_.pluginSettings.find(key);
    const double value = context.settings[setting.name] =
        given != settings_.pluginSettings.end() ? given->second : setting.standard;
    record[key] = setting.kind == Setting::Kind::kSwitch ? textOf(setting, value) : formatExact(value);
  }
  return context;
}

GatheredLinks LinkStage::search(const Area& area, std::span<const Spot> starts,
                                const std::function<bool(const Spot&)>& wanted, Reporter& reporter,
                                Properties& record) const {
  const BakeSettings& settings = contexts_.settings();
  record["link-ratio"] = formatExact(settings.thinning.ratio);
  record["link-saving"] = formatExact(settings.thinning.saving);
  record["link-spacing"] = formatExact(settings.linkSpacing);
  const Arena arena = contexts_.on(area.surface, area).arena();
  const std::vector<Brink> brinks = brinksOf(arena, settings.linkSpacing);
  LinkPlan all;
  for (const LinkFinder* finder : finders_) {
    LinkPlan plan = finder->findLinks(contexts_.of(*finder, area.surface, area, record), brinks);
    for (const std::string& warning : plan.warnings) reporter.warn(warning);
    append(all.required, std::move(plan.required));
    append(all.searches, std::move(plan.searches));
  }
  for (LinkSearch& each : wanted ? std::span(all.searches) : std::span<LinkSearch>()) {
    each.tryFrom = [&wanted, &each, inner = each.tryFrom](std::size_t i, Scout& scout) {
      if (wanted(each.origins[i])) inner(i, scout);
    };
  }
  return gatherLinks(arena, std::move(all.required), all.searches, starts, settings.thinning);
}

std::vector<Link> LinkStage::linksInJoint(const Sector& joint, const std::function<bool(const Spot&)>& wanted) const {
  const AgentProfile& agent = contexts_.agent();
  const Collision collision(joint);
  Reporter silent;
  const Area area = buildArea(joint, collision, {}, contexts_.frame(), agent, contexts_.settings().areas, silent);
  Properties unused;
  std::vector<Link> links = search(area, {}, wanted, silent, unused).links;
  for (Link& link : links) {
    for (const std::uint32_t door : area.zones.doorsTouched(feetAlong(link, agent), wholeCapsuleOf(agent))) {
      link.action.obstacles.push_back(area.zones.doors()[door].obstacle);
      if (link.action.object.empty()) link.action.object = link.action.obstacles[0].object;
    }
  }
  return links;
}

}  // namespace navbake
