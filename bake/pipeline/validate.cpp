#include "bake/core/error.h"
#include "bake/core/text.h"
#include "bake/pipeline/bake_scene.h"

namespace navbake {

void validate(const BakeSettings& settings, const Registry& registry) {
  std::vector<std::string> names;
  for (const AgentProfile& agent : agentsOf(settings)) {
    if (const auto fault = faultIn(agent)) throw InputError(*fault);
    if (std::ranges::find(names, agent.name) != names.end()) {
      throw InputError("two agents are named " + inQuotes(agent.name));
    }
    names.push_back(agent.name);
  }
  if (!std::ranges::all_of(settings.starts, [](Vec3 start) { return length(start) <= 1e12; })) {
    throw InputError("a start is not a finite point, or is too far out");
  }
  if (settings.methods.empty()) throw InputError("no method is given");
  for (const std::string& method : settings.methods) static_cast<void>(registry.generator(method));
  std::map<std::string, Setting> known;
  std::vector<std::string> keys;
  for (const PluginInfo& info : registry.infos()) {
    for (const Setting& setting : info.settings) known[keys.emplace_back(info.name + "." + setting.name)] = setting;
  }
  for (const auto& [key, value] : settings.pluginSettings) {
    if (!known.contains(key)) throw InputError("unknown setting " + inQuotes(key) + suggestion(key, keys));
    if (const auto fault = faultOf(known[key], value)) throw InputError(key + ": " + *fault);
  }
}

}  // namespace navbake
