#include "bake/cli/load_plugins.h"

#include <set>

#include "bake/cli/arguments.h"
#include "bake/cli/config/config_file.h"
#include "bake/core/error.h"
#include "bake/pipeline/plugin_library.h"
#include "bake/platform/read_file.h"
#include "bake/platform/shared_library.h"
#include "plugins/built_in.h"

namespace navbake {
namespace {

namespace fs = std::filesystem;

void load(const fs::path& path, Registry& registry) {
  requireReadable(path);
  const auto fail = [&](const std::string& cause) { throw InputError(path.string() + ": " + cause); };
  int (*version)() = nullptr;
  void (*addPlugins)(Registry&) = nullptr;
  try {
    const SharedLibrary library(path);
    version = library.function<int()>("navbakePluginInterfaceVersion");
    addPlugins = library.function<void(Registry&)>("navbakeAddPlugins");
  } catch (const std::runtime_error& error) {
    fail(std::string("cannot be loaded as a plugin library: ") + error.what());
  }
  if (version == nullptr || addPlugins == nullptr) {
    fail("not a navbake plugin library: it lacks NAVBAKE_PLUGIN_LIBRARY");
  }
  if (version() != kPluginInterfaceVersion) {
    fail("built for version " + std::to_string(version()) + " of the plugin interface, but this navbake has version " +
         std::to_string(kPluginInterfaceVersion) + "; compile it again with this navbake's headers");
  }
  try {
    addPlugins(registry);
  } catch (const std::exception& error) {
    fail(error.what());
  }
}

std::vector<fs::path> librariesNamedBy(std::span<const std::string> words, const Registry& builtIn) {
  // Plugins add flags of their own, so they are loaded before the command's arguments are parsed.
  Arguments early("bake", "");
  for (const char* flag : {"--plugin", "--config", "--report"}) early.addValue(flag, "FILE", "");
  early.parseKnown(words);
  const std::vector<std::string> named = early.values("--plugin");
  Options options{.plugins = {named.begin(), named.end()}};
  std::erase(options.plugins, fs::path());  // which the command refuses
  if (!named.empty() || early.value("--config").empty()) return options.plugins;
  try {
    readConfig(early.value("--config"), allOptions(builtIn.infos()), options, UnknownTables::kSkip);
  } catch (const InputError&) {
    // It is read again for each level, whose failure must reach the report.
    if (!early.has("--report")) throw;
    return {};
  }
  return options.plugins;
}

}  // namespace

Registry loadPlugins(std::span<const std::string> words) {
  Registry registry = builtInPlugins();
  const std::vector<fs::path> libraries = librariesNamedBy(words, registry);
  std::set<fs::path> loaded;
  for (const fs::path& path : libraries) {
    if (std::error_code error; loaded.insert(fs::weakly_canonical(path, error)).second) load(path, registry);
  }
  return registry;
}

}  // namespace navbake
