#include "bake/cli/load_options.h"

#include <algorithm>

#include "bake/core/error.h"
#include "bake/pipeline/mend/mend.h"
#include "formats/file/container.h"

namespace navbake {

namespace {

bool liesWithin(const std::filesystem::path& file, const std::filesystem::path& folder) {
  std::error_code error;
  const std::filesystem::path way = std::filesystem::relative(std::filesystem::absolute(file), folder, error);
  return !way.empty() && *way.begin() != "..";
}

/// A config that the user did not name may have come with a download.
void requireHarmless(const std::filesystem::path& config, const Arguments& arguments) {
  const auto isOffered = [&](const char* flag) {
    return std::ranges::count(arguments.flags(), flag, &Option::flag) > 0;
  };
  const auto refuse = [&](const std::string& act) {
    throw InputError(config.string() + ": " + act +
                     ", which only a config that you name may do; if you trust it, give --config " + config.string());
  };
  Options options;
  readConfig(config, arguments.known(), options, UnknownTables::kSkip);
  if (isOffered("plugin") && !options.plugins.empty()) refuse("loads the plugin " + options.plugins[0].string());
  if (!isOffered("output") || arguments.has("--output-dir")) return;
  for (const auto& [flag, file] : {std::pair("--output", options.output), std::pair("--into", options.into)}) {
    if (file.empty() || arguments.has(flag) || arguments.has("--into")) continue;
    if (!liesWithin(fileOfMap(file), ".") &&
        !liesWithin(fileOfMap(file), std::filesystem::absolute(config).parent_path())) {
      refuse("writes " + file.string() + ", outside its own folder and the current one");
    }
  }
}

}  // namespace

std::optional<std::filesystem::path> configFor(const Arguments& arguments, const std::filesystem::path& level) {
  return arguments.has("--config") ? arguments.value("--config") : findConfig(level);
}

LoadedOptions loadOptions(const Arguments& arguments, const std::filesystem::path& level, UnknownTables unknownTables,
                          const RecordedFlags* recorded) {
  const std::span<const Option> flags = arguments.flags();
  LoadedOptions options;
  // Settings of unknown origin may have come from the config, so a change to that must show.
  if (recorded != nullptr && !recorded->areKnown()) recorded->applyTo(options, flags);
  if (const auto config = configFor(arguments, level)) {
    if (!arguments.has("--config")) requireHarmless(*config, arguments);
    options.config = *config;
    readConfig(*config, arguments.known(), options, unknownTables);
  }
  if (recorded != nullptr && recorded->areKnown()) recorded->applyTo(options, flags);
  for (const Option& option : flags) {
    const std::string flag = "--" + option.flag;
    // An output from the config would turn `--into MAP` into a copy, and leave the map as it was.
    if (flag == "--into" && arguments.has(flag) && !arguments.has("--output")) options.output.clear();
    if (arguments.has(flag)) withPlace(flag, [&] { option.set(options, arguments.values(flag)); });
  }
  selectAgents(options);
  options.bake.flags = flagsToRecord(arguments, flags, options);
  return options;
}

Scene importAsBaked(const std::filesystem::path& level, ImportOptions options, const Frame& frame) {
  options.up = frame.up;
  options.unitsPerMetre = frame.unitsPerMetre;
  options.allowsUnread = true;
  return importScene(level, options);
}

Scene importWithWarnings(std::span<const std::filesystem::path> files, const Options& options, std::ostream& err) {
  Scene scene = importScenes(files, options.import);
  mend(scene, options.bake);
  for (const std::string& warning : scene.warnings) err << "warning: " << warning << "\n";
  return scene;
}

}  // namespace navbake
