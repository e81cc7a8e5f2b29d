// `bake` and `bake merge`: which levels are baked to where, and the files that tell a build system of it.
#include <map>
#include <sstream>

#include "bake/cli/bake_level.h"
#include "bake/cli/commands.h"
#include "bake/cli/load_plugins.h"
#include "bake/cli/output_guard.h"
#include "bake/core/error.h"
#include "bake/core/lists.h"
#include "bake/core/text.h"
#include "bake/platform/atomic_file.h"
#include "formats/file/container.h"

namespace navbake {
namespace {

namespace fs = std::filesystem;

constexpr const char* kFooter =
    "Other commands, each with its own --help:\n"
    "  bake inspect FILE                         what a level or a baked file holds\n"
    "  bake path GRAPH --from=X,Y,Z --to=X,Y,Z   the cheapest path\n"
    "  bake simulate GRAPH [SCENARIO]            agents on the graph, as a smoke test\n"
    "  bake pack GRAPH                           the compact form, for a game to ship\n"
    "  bake export GRAPH --detour                a Detour navmesh\n"
    "  bake view GRAPH -o level.html             a page in 3D, an overlay (.glb) or plans (.svg)\n"
    "  bake explain LEVEL --at=X,Y,Z             why there is no node, or with --from and --to no route\n"
    "  bake verify LEVEL GRAPH                   replays every edge, and checks the config's routes\n"
    "  bake compare LEVEL...                     all methods side by side, and against a baseline\n"
    "  bake diff OLD NEW                         what an edit did to the ground and the links\n"
    "  bake merge LEVEL SHARD...                 the bake, from the tiles that --shard has baked\n"
    "  bake strip MAP                            the map as it was before any bake\n"
    "  bake plugins                              the methods and annotators, with their settings\n"
    "  bake --version";

void addPipelineArguments(Arguments& arguments, bool merges) {
  const std::string group = "Build pipeline";
  const std::string bakeOnly = merges ? "" : group;  // no group hides a flag from the help
  arguments.addSwitch("--each", "Bake each LEVEL on its own, and not all as one", bakeOnly);
  arguments.addValue("--output-dir", "DIR", "Write LEVEL's name with .nav.xml there, and not beside it", group);
  arguments.addValue("--cache", "DIR", "Keep tiles there, and build only those that have changed", group);
  arguments.addValue("--shard", "I/N", "Bake only share I of N of the tiles, into the file that -o names", bakeOnly);
  arguments.addSwitch("--watch", "Bake again whenever an input is saved, until Ctrl-C", bakeOnly);
  arguments.addValue("--depfile", "FILE", "Write a rule for Make or Ninja that lists every input", group);
  arguments.addValue("--depfile-target", "NAME", "The rule's target [the output]", group);
  arguments.addValue("--report", "FILE", "Write each level's status, warnings, counts and times as JSON", group);
  arguments.addSwitch("-q,--quiet", "Print only warnings and errors", group);
  arguments.addSwitch("--warnings-as-errors", "After a warning, write nothing and give status 1", group);
}

TileShare shareOf(const std::string& text) {
  const std::size_t slash = text.find('/');
  const double number = parseNumber(text.substr(0, slash)).value_or(0);
  const double count = slash == std::string::npos ? 0 : parseNumber(text.substr(slash + 1)).value_or(0);
  if (number < 1 || number > count || count > kMostShards || number != std::floor(number) ||
      count != std::floor(count)) {
    throw InputError("--shard: " + inQuotes(text) + " is not I/N, with I from 1 to N and N up to " +
                     std::to_string(kMostShards));
  }
  return {static_cast<std::size_t>(number) - 1, static_cast<std::size_t>(count)};
}

/// One call of the program.
class Batch {
 public:
  Batch(const Arguments& arguments, const Registry& registry, const Console& console, std::vector<fs::path> shards,
        WatchState* watch = nullptr)
      : arguments_(arguments),
        registry_(registry),
        console_(console),
        run_{.cache = arguments.value("--cache"),
             .shards = std::move(shards),
             .quiet = arguments.has("--quiet"),
             .warningsAreErrors = arguments.has("--warnings-as-errors"),
             .watch = watch} {
    refuseClashes();
    if (arguments.has("--shard")) run_.share = shareOf(arguments.value("--shard"));
    if (run_.quiet) console_.errIsTerminal = false;
  }

  int run(const std::vector<fs::path>& levels) {
    std::error_code error;  // which the first write then reports
    if (arguments_.has("--output-dir")) fs::create_directories(arguments_.value("--output-dir"), error);
    inputs_ = run_.shards;
    if (arguments_.has("--into")) inputs_.push_back(fileOfMap(arguments_.value("--into")));
    for (const fs::path& level : levels) {
      inputs_.push_back(configFor(arguments_, level).value_or(""));
      inputs_.push_back(findFileOfMap(level).value_or(level));
    }
    std::optional<AtomicFile> report = sideFile("--report", kReportFile);
    std::optional<AtomicFile> depfile = sideFile("--depfile", kDepfileFile);
    if (arguments_.has("--each")) {
      for (const fs::path& level : levels) bake({level});
    } else {
      bake(levels);
    }
    refuseSideFilesOverInputs();  // again, with the files that the levels refer to
    if (report && !sideFileClashes_) {
      std::ostringstream text;
      print({{"status", status_}, {"levels", reports_}}, text);
      report->write(text.view());
      report->commit();
    }
    if (depfile && status_ == 0) {
      depfile->write(rules_);
      depfile->commit();
    }
    return status_;
  }

 private:
  void refuseClashes() const {
    for (const auto& [one, other] :
         {std::pair("--each", "--output"), std::pair("--each", "--into"), std::pair("--each", "--shard"),
          std::pair("--output-dir", "--output"), std::pair("--output-dir", "--into"), std::pair("--shard", "--into"),
          std::pair("--shard", "--watch")}) {
      if (arguments_.has(one) && arguments_.has(other)) {
        throw InputError(std::string(one).append(" cannot be used with ") += other);
      }
    }
    if (arguments_.has("--shard") && !arguments_.has("--output")) {
      throw InputError("--shard needs -o, such as -o 1.navshard");
    }
    if (arguments_.has("--depfile-target") && !arguments_.has("--depfile")) {
      throw InputError("--depfile-target needs --depfile");
    }
    for (const char* flag : {"--cache", "--output-dir", "--depfile", "--depfile-target", "--report"}) {
      if (arguments_.has(flag) && arguments_.value(flag).empty()) {
        throw InputError(std::string(flag) += ": the name is empty");
      }
    }
  }

  [[nodiscard]] std::optional<AtomicFile> sideFile(const std::string& flag, const OutputKind& kind) {
    if (!arguments_.has(flag)) return std::nullopt;
    const fs::path path = arguments_.value(flag);
    sideFiles_.push_back(path);
    refuseSideFilesOverInputs();
    requireFittingName(path, {});
    claim(path, Owner::kSideFile);
    requireReplaceable(path, kind);
    return std::optional<AtomicFile>(std::in_place, path);
  }

  enum class Owner : std::uint8_t { kLevel, kSideFile };

  void claim(const fs::path& output, Owner owner) {
    const auto [claimed, added] = outputs_.emplace(placeOfOutput(output), owner);
    if (added) return;
    sideFileClashes_ = sideFileClashes_ || claimed->second == Owner::kSideFile;
    throw InputError(output.string() + ": two results would be written there");
  }

  void refuseSideFilesOverInputs() const {
    for (const fs::path& file : sideFiles_) {
      for (const fs::path& input : inputs_) requireNotInput(file, input, {});
    }
  }

  LoadedOptions optionsFor(const std::vector<fs::path>& levels) {
    LoadedOptions options = loadOptions(arguments_, levels[0], UnknownTables::kRefuse);
    if (arguments_.has("--embed") && options.into.empty()) {
      throw InputError("--embed says how graphs go into a map; name the map with --into");
    }
    if (run_.share) options.into.clear();
    if (arguments_.has("--output-dir")) {
      options.output.clear();
      options.into.clear();
      options.output = arguments_.value("--output-dir") / outputPathOf(options, levels).filename();
    }
    return options;
  }

  /// A level that fails does not stop the others.
  void bake(const std::vector<fs::path>& levels) {
    LevelRecord record{.report = {{"level", levels[0].string()}, {"status", 0}}};
    int status = 0;
    try {
      const LoadedOptions options = optionsFor(levels);
      inputs_.push_back(fileOfMap(options.into));
      record.output = outputPathOf(options, levels);
      claim(record.output, Owner::kLevel);
      record.report["output"] = record.output.string();
      if (arguments_.has("--depfile")) record.ruleTarget = record.output;
      if (arguments_.has("--depfile-target")) record.ruleTarget = arguments_.value("--depfile-target");
      status = bakeLevel(levels, options, run_, registry_, console_, record);
      rules_ += record.rule;
    } catch (const std::exception&) {
      std::string message;
      std::tie(status, message) = currentFailure();
      console_.err << "error: " << message << '\n';
      record.report["error"] = message;
    }
    inputs_.insert(inputs_.end(), record.inputs.begin(), record.inputs.end());
    record.report["status"] = status;
    reports_.push_back(std::move(record.report));
    status_ = std::max(status_, status);
  }

  const Arguments& arguments_;
  const Registry& registry_;
  Console console_;
  RunOptions run_;
  std::vector<fs::path> inputs_;
  std::vector<fs::path> sideFiles_;
  // With an output. The report tells of other failures, but after this one it would replace that file.
  bool sideFileClashes_ = false;
  std::map<fs::path, Owner> outputs_;
  Json reports_ = Json::array();
  std::string rules_;
  int status_ = 0;
};

/// Ends only by throwing: Stopped, or InputError for flags that no save could mend.
[[noreturn]] void bakeOnEachSave(const Arguments& arguments, const std::vector<fs::path>& levels,
                                 const Registry& registry, const Console& console) {
  WatchState watch;
  const auto findConfigs = [&] {
    return listOf(levels, [&](const fs::path& level) { return configFor(arguments, level).value_or(""); });
  };
  for (bool first = true;; first = false) {
    const std::vector<fs::path> configs = findConfigs();
    for (const fs::path& config : configs) watch.inputs.add(config);
    try {
      for (const fs::path& level : levels) watch.inputs.add(fileOfMap(level));
      if (Batch(arguments, registry, console, {}, &watch).run(levels) == 0) watch.tiles.forgetUnused();
    } catch (const InputError& error) {
      if (first) throw;
      console.err << "error: " << error.what() << '\n';
    }
    if (!arguments.has("--quiet") && !watch.inputs.hasChanged()) console.err << "Waiting for a save; Ctrl-C stops.\n";
    console.out.flush();
    watch.inputs.waitForSave(console, [&] { return findConfigs() != configs; });
  }
}

int bakeOrMerge(Arguments& arguments, bool merges, Words words, const Console& console) {
  const Registry registry = loadPlugins(words);
  arguments.addOptions(registry.infos(), OptionScope::kAll);
  addPipelineArguments(arguments, merges);
  if (!arguments.parse(words, console.out)) return 0;

  std::vector<fs::path> levels;
  std::vector<fs::path> shards;
  for (const std::string& name : arguments.values("LEVEL")) {
    (merges && isShardFile(name) ? shards : levels).emplace_back(name);
  }
  if (merges && (shards.empty() || levels.empty() || isShardFile(arguments.values("LEVEL")[0]))) {
    throw InputError("merge needs the level first, then all of its shards, and the flags that they were baked with");
  }
  if (merges && (arguments.has("--shard") || arguments.has("--each") || arguments.has("--watch"))) {
    throw InputError("merge takes none of --shard, --each and --watch");
  }
  if (arguments.has("--watch")) bakeOnEachSave(arguments, levels, registry, console);
  return Batch(arguments, registry, console, std::move(shards)).run(levels);
}

}  // namespace

int bakeCommand(Words words, const Console& console) {
  Arguments arguments("bake", "Bakes a navigation graph from a level.", kFooter);
  arguments.addValues("LEVEL", "OBJ, glTF, GLB, FBX, Collada, PLY or STL files, Quake maps, or Crystal Space worlds");
  return bakeOrMerge(arguments, false, words, console);
}

int mergeCommand(Words words, const Console& console) {
  Arguments arguments("bake merge", "Finishes a bake from its shards, with the same bytes as one run.");
  arguments.addValues("LEVEL", "The level's files, and then every shard that --shard wrote for it");
  return bakeOrMerge(arguments, true, words, console);
}

}  // namespace navbake
