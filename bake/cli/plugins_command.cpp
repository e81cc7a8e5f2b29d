#include "bake/cli/arguments.h"
#include "bake/cli/commands.h"
#include "bake/cli/load_plugins.h"
#include "formats/file/json.h"

namespace navbake {

int pluginsCommand(Words words, const Console& console) {
  const Registry registry = loadPlugins(words);
  Arguments arguments("bake plugins", "Lists the generators and annotators, with their settings.");
  arguments.addValue("--plugin", "FILE", "Also load this plugin library; may be repeated");
  arguments.addSwitch("--json", "Print JSON");
  arguments.addValue("--config", "FILE", "Settings that name plugins to load");
  if (!arguments.parse(words, console.out)) return 0;

  const std::vector<PluginInfo> infos = registry.infos();
  auto list = Json::array();
  std::string text;
  for (std::size_t i = 0; i < infos.size(); ++i) {
    const PluginInfo& info = infos[i];
    const std::string kind = i < registry.generators().size() ? "generator" : "annotator";
    text.append(info.name).append(" (").append(kind).append("): ").append(info.summary) += '\n';
    auto settings = Json::array();
    for (const Setting& setting : info.settings) {
      const std::string flag = "--" + flagOf(info.name, setting);
      text += "  " + flag + " [" + textOf(setting, setting.standard) + "; " + rangeOf(setting) + "]\n      " +
              setting.help + "\n";
      settings.push_back({{"name", setting.name},
                          {"flag", flag},
                          {"default", setting.standard},
                          {"range", rangeOf(setting)},
                          {"help", setting.help}});
    }
    list.push_back({{"name", info.name}, {"kind", kind}, {"summary", info.summary}, {"settings", settings}});
  }
  if (arguments.has("--json")) {
    print({{"plugins", list}}, console.out);
  } else {
    console.out << text;
  }
  return 0;
}

}  // namespace navbake
