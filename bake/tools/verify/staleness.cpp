#include "bake/core/text.h"
#include "bake/pipeline/fingerprint.h"
#include "bake/tools/verify/verify.h"

namespace navbake {
namespace {

/// Every setting by the name of its flag or key.
std::map<std::string, double> valuesOf(const BakeSettings& settings, const AgentProfile& agent,
                                       const Registry& registry) {
  std::map<std::string, double> values = settings.pluginSettings;
  for (const PluginInfo& info : registry.infos()) {
    for (const Setting& setting : info.settings) values.emplace(info.name + "." + setting.name, setting.standard);
  }
  for (const AgentField& field : agentFields()) values[std::string(field.name)] = agent.*field.member;
  values["gap"] = agent.widestGap();
  for (const AgentAbility& ability : agentAbilities()) {
    values[std::string(ability.name)] = agent.*ability.member ? 1 : 0;
  }
  for (const auto& [name, value] : linkSettingsOf(settings)) {
    if (settings.links) values[name] = *value;
  }
  return values;
}

}  // namespace

std::vector<Finding> findStaleness(const Graph& graph, const Scene& scene, const BakeSettings& settings,
                                   const Registry& registry) {
  std::vector<Finding> findings;
  const auto add = [&](const std::string& cause) {
    findings.push_back({Finding::Kind::kStale, "it is stale: " + cause});
  };
  const auto named = std::ranges::find(settings.agents, graph.agent.name, &AgentProfile::name);
  std::map<std::string, double> now =
      valuesOf(settings, named == settings.agents.end() ? settings.agent : *named, registry);
  for (const auto& [key, then] : valuesOf(recordedSettingsOf(graph), graph.agent, registry)) {
    // A graph records only the settings of the plugins that made it.
    const bool used = graph.settings.contains(key) || key.find('.') == std::string::npos;
    if (!used || now.emplace(key, then).first->second == then) continue;
    add((key + " was ").append(formatExact(then)).append(", and is now ").append(formatExact(now[key])));
  }
  const Properties inputs = inputsOf(digestsOf(scene), settings);
  for (const auto& [key, cause] :
       {std::pair("level", "the level has changed, or is read with other tag or collision rules"),
        std::pair("tables", "an [[area]], [[link]], [[edit]] or [[waypoint]] has changed"),
        std::pair("start", "the starts have changed"), std::pair("site", "the sites have changed"),
        std::pair("links", "links have been turned on or off")}) {
    if (propertyOf(inputs, key) != propertyOf(graph.inputs, key)) add(cause);
  }
  // Version 0.1, which did not count its edges, did not record these either.
  if (!findings.empty() || !graph.inputs.contains("edges")) return findings;
  for (const auto& [key, cause] :
       {std::pair("aliases", "a group or a parent node in the level has another name"),
        std::pair(
            "guesses",
            "other objects are now taken for doors, water, foliage, decals, the sky or coarse levels of detail")}) {
    if (propertyOf(inputs, key) != propertyOf(graph.inputs, key)) add(cause);
  }
  return findings;
}

}  // namespace navbake
