// Each option is declared once, here, for the command line, the config file and the help.
#pragma once

#include <filesystem>
#include <functional>
#include <set>
#include <string>
#include <vector>

#include "bake/core/error.h"
#include "bake/pipeline/plugin.h"
#include "bake/pipeline/settings.h"
#include "bake/tools/compare/thresholds.h"
#include "bake/tools/verify/route_rule.h"
#include "formats/map/xml_map.h"
#include "formats/scene/import_scene.h"

namespace navbake {

/// All that a flag or the config file can set.
struct Options {
  BakeSettings bake;
  ImportOptions import;
  std::filesystem::path output;
  std::filesystem::path into;
  std::optional<Embedding> embed;
  std::vector<std::filesystem::path> plugins;  ///< libraries to load
  int threads = 0;                             ///< 0: one for each core
  std::vector<std::string> agentNames;         ///< the profiles to bake; none means all
  std::vector<RouteRule> routes;               ///< for `verify` and `compare`
  Thresholds thresholds;                       ///< for `compare`
  std::set<std::string> configured;            ///< the flags of the options that the config has set
  std::map<Tag, std::string> tagOrigins;       ///< where the config replaced a tag's rule, for messages
};

enum class ValueKind : std::uint8_t { kNumber, kWord, kPath, kSwitch, kWords, kPoints, kPaths, kMounts };

struct Option {
  std::string flag;  ///< without its dashes
  std::string key;   ///< in the config, with its table: "agent.radius"
  ValueKind kind = ValueKind::kNumber;
  std::string group;  ///< its heading in the help
  std::string help;
  /// Replaces the option's value. A list comes whole; a switch is "true" or "false". Throws InputError with the cause
  /// alone, to which the caller adds the place.
  std::function<void(Options&, const std::vector<std::string>&)> set;
};

/// Returns what `work` does. An InputError from it gets `place` put before its cause.
template <class Work>
auto withPlace(const std::string& place, const Work& work) {
  try {
    return work();
  } catch (const InputError& error) {
    throw InputError(place + ": " + error.what());
  }
}

inline constexpr std::string_view kLevelGroup = "Level";

/// Leaves in `bake.agents` the profiles that `agentNames` asks for. Throws InputError for an unknown name.
void selectAgents(Options& options);

/// The built-in options, and one for each setting of these plugins.
std::vector<Option> allOptions(const std::vector<PluginInfo>& plugins);

}  // namespace navbake
