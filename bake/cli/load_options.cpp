#include "bake/cli/load_options.h"

#include "bake/core/error.h"

namespace navbake {

std::optional<std::filesystem::path> configFor(const Arguments& arguments, const std::filesystem::path& level) {
  return arguments.has("--config") ? arguments.value("--config") : findConfig(level);
}

LoadedOptions loadOptions(const Arguments& arguments, const std::filesystem::path& level, std::span<const Option> all,
                          std::span<const Option> flags, UnknownTables unknownTables, const BakeSettings* defaults) {
  LoadedOptions options;
  if (defaults != nullptr) options.bake = *defaults;
  if (const auto config = configFor(arguments, level)) {
    options.config = *config;
    readConfig(*config, all, options, unknownTables);
  }
  for (const Option& option : flags) {
    const std::string flag = "--" + option.flag;
    // An output from the config would turn `--into MAP` into a copy, and leave the map as it was.
    if (flag == "--into" && arguments.has(flag) && !arguments.has("--output")) options.output.clear();
    try {
      if (arguments.has(flag)) option.set(options, arguments.values(flag));
    } catch (const InputError& error) {
      throw InputError(flag + ": " + error.what());
    }
  }
  selectAgents(options);
  return options;
}

std::vector<Option> inputOptions(std::span<const Option> all) {
  std::vector<Option> some(all.begin(), all.end());
  std::erase_if(some, [](const Option& option) {
    return option.flag == "output" || option.flag == "into" || option.flag == "embed";
  });
  return some;
}

Scene importAsBaked(const std::filesystem::path& level, ImportOptions options, const Frame& frame) {
  options.up = frame.up;
  options.unitsPerMetre = frame.unitsPerMetre;
  return importScene(level, options);
}

Scene importWithWarnings(std::span<const std::filesystem::path> files, const ImportOptions& options,
                         std::ostream& err) {
  Scene scene = importScenes(files, options);
  for (const std::string& warning : scene.warnings) err << "warning: " << warning << "\n";
  return scene;
}

std::vector<Option> levelOptions(std::span<const Option> all) {
  std::vector<Option> some;
  for (const Option& option : all) {
    if (option.group == kLevelGroup) some.push_back(option);
  }
  return some;
}

}  // namespace navbake
