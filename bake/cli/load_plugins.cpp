#include "bake/cli/load_plugins.h"

#include <dlfcn.h>

#include <algorithm>
#include <map>
#include <set>

#include "bake/core/error.h"
#include "bake/pipeline/plugin_library.h"
#include "formats/config/config_file.h"
#include "formats/file/read_file.h"
#include "plugins/built_in.h"

namespace navbake {
namespace {

namespace fs = std::filesystem;

/// The values of each flag, and under "" the other words. A flag that is not a known switch is taken to have a value.
std::map<std::string, std::vector<std::string>> skim(std::span<const std::string> words,
                                                     std::span<const Option> known) {
  std::set<std::string> switches{
      "--", "-h", "--help", "--json", "--strict", "--each", "--quiet", "-q", "--warnings-as-errors"};
  for (const Option& option : known) {
    if (option.kind == ValueKind::kSwitch) switches.insert("--" + option.flag);
  }
  std::map<std::string, std::vector<std::string>> values;
  for (std::size_t i = 0; i < words.size(); ++i) {
    const std::string& word = words[i];
    if (!word.starts_with('-')) {
      values[""].push_back(word);
    } else if (const std::size_t equals = word.find('='); equals != std::string::npos) {
      values[word.substr(0, equals)].push_back(word.substr(equals + 1));
    } else if (!switches.contains(word) && !word.starts_with("--no-") && i + 1 < words.size() &&
               !words[i + 1].starts_with("--")) {
      values[word].push_back(words[++i]);
    }
  }
  return values;
}

/// The library stays loaded for good, since the registry holds its objects.
void load(const fs::path& path, Registry& registry) {
  requireReadable(path);
  const auto fail = [&](const std::string& cause) { throw InputError(path.string() + ": " + cause); };
  // Lazily, so that a library for another version gets as far as saying so.
  void* library = ::dlopen(fs::absolute(path).c_str(), RTLD_LAZY | RTLD_LOCAL);
  if (library == nullptr) fail(std::string("cannot be loaded as a plugin library: ") + ::dlerror());
  const auto version = reinterpret_cast<int (*)()>(::dlsym(library, "navbakePluginInterfaceVersion"));
  const auto addPlugins = reinterpret_cast<void (*)(Registry&)>(::dlsym(library, "navbakeAddPlugins"));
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

std::vector<fs::path> librariesNamedBy(std::span<const std::string> words, const std::vector<Option>& known) {
  auto values = skim(words, known);
  if (!values["--plugin"].empty()) return {values["--plugin"].begin(), values["--plugin"].end()};
  const bool each = std::ranges::count(words, "--each") > 0;
  std::vector<std::string>& levels = values[""];
  if (!each || levels.empty()) levels.resize(1);
  for (const std::string& level : levels) {
    const auto config = values["--config"].empty() ? findConfig(level) : values["--config"].back();
    Options options;
    try {
      if (config) readConfig(*config, known, options, UnknownTables::kSkip);
      return options.plugins;
    } catch (const InputError&) {
      // It is read again for its own level, whose failure must reach the report and not stop the others.
      if (!each && !values.contains("--report")) throw;
    }
  }
  return {};
}

}  // namespace

Registry loadPlugins(std::span<const std::string> words, std::vector<fs::path>* named) {
  Registry registry = builtInPlugins();
  const std::vector<fs::path> libraries = librariesNamedBy(words, allOptions(registry.infos()));
  if (named != nullptr) *named = libraries;
  std::set<fs::path> loaded;
  for (const fs::path& path : libraries) {
    if (std::error_code error; loaded.insert(fs::weakly_canonical(path, error)).second) load(path, registry);
  }
  return registry;
}

}  // namespace navbake
