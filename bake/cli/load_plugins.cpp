#include "bake/cli/load_plugins.h"

#include <dlfcn.h>

#include <algorithm>
#include <set>

#include "bake/core/error.h"
#include "bake/pipeline/plugin_library.h"
#include "bake/cli/config/config_file.h"
#include "bake/platform/read_file.h"
#include "plugins/built_in.h"

namespace navbake {
namespace {

namespace fs = std::filesystem;

/// Read before the arguments are parsed, since plugins add flags of their own.
std::vector<fs::path> filesAfter(const std::string& flag, std::span<const std::string> words) {
  std::vector<fs::path> files;
  for (std::size_t i = 0; i < words.size() && words[i] != "--"; ++i) {
    if (words[i] == flag && i + 1 < words.size() && !words[i + 1].starts_with("--")) files.emplace_back(words[++i]);
    if (words[i].starts_with(flag + "=")) files.emplace_back(words[i].substr(flag.size() + 1));
  }
  std::erase(files, fs::path());  // which the parser refuses
  return files;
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
  Options options{.plugins = filesAfter("--plugin", words)};
  const std::vector<fs::path> configs = filesAfter("--config", words);
  if (!options.plugins.empty() || configs.empty()) return options.plugins;
  try {
    readConfig(configs.back(), known, options, UnknownTables::kSkip);
  } catch (const InputError&) {
    // It is read again for each level, whose failure must reach the report.
    if (filesAfter("--report", words).empty()) throw;
    return {};
  }
  return options.plugins;
}

}  // namespace

Registry loadPlugins(std::span<const std::string> words) {
  Registry registry = builtInPlugins();
  const std::vector<fs::path> libraries = librariesNamedBy(words, allOptions(registry.infos()));
  std::set<fs::path> loaded;
  for (const fs::path& path : libraries) {
    if (std::error_code error; loaded.insert(fs::weakly_canonical(path, error)).second) load(path, registry);
  }
  return registry;
}

}  // namespace navbake
