#include "bake/pipeline/contexts.h"

#include "bake/core/text.h"

namespace navbake {

Context Contexts::on(const Surface& surface, const PreparedSector& prepared) const {
  return {prepared.sector,
          frame,
          agent,
          prepared.collision,
          surface,
          prepared.markers,
          prepared.narrowed,
          {},
          prepared.zones,
          settings.edits,
          prepared.impliedBorders};
}

Context Contexts::of(const Plugin& plugin, const Surface& surface, const PreparedSector& prepared,
                     Properties& record) const {
  Context context = on(surface, prepared);
  const PluginInfo info = plugin.info();
  for (const Setting& setting : info.settings) {
    const std::string key = info.name + "." + setting.name;
    const auto given = settings.pluginSettings.find(key);
    const double value = context.settings[setting.name] =
        given != settings.pluginSettings.end() ? given->second : setting.standard;
    record[key] = setting.kind == Setting::Kind::kSwitch ? textOf(setting, value) : formatExact(value);
  }
  return context;
}

}  // namespace navbake
