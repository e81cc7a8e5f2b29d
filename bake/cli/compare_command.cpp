#include <deque>

#include "bake/cli/chosen_graph.h"
#include "bake/cli/commands.h"
#include "bake/cli/load_options.h"
#include "bake/cli/load_plugins.h"
#include "bake/cli/output_guard.h"
#include "bake/core/error.h"
#include "bake/core/parallel.h"
#include "bake/core/text.h"
#include "bake/pipeline/bake_scene.h"
#include "bake/platform/atomic_file.h"
#include "bake/platform/read_file.h"
#include "bake/tools/compare/report/comparison_report.h"
#include "formats/scene/import_scene.h"

namespace navbake {
namespace {

constexpr std::array kReportFlags{
    std::pair("--save", OutputKind::kBaseline), std::pair("--markdown", OutputKind::kSummary),
    std::pair("--junit", OutputKind::kJunit), std::pair("--html", OutputKind::kComparisonPage)};

/// Every method, less `waypoints` where there are none.
std::vector<std::string> methodsFor(const Scene& scene, const BakeSettings& settings, const Registry& registry) {
  const auto hasWaypoints = [](const std::vector<Marker>& markers) {
    return std::ranges::count(markers, Tag::kWaypoint, &Marker::tag) > 0;
  };
  std::vector<std::string> methods;
  for (const auto& generator : registry.generators()) methods.push_back(generator->info().name);
  if (!hasWaypoints(settings.markers) && std::ranges::none_of(scene.sectors, hasWaypoints, &Sector::markers)) {
    std::erase(methods, "waypoints");
  }
  return methods;
}

class Comparer {
 public:
  Comparer(const Arguments& arguments, const Registry& registry, const Comparison* baseline, const Console& console)
      : arguments_(arguments), registry_(registry), baseline_(baseline), console_(console) {}

  /// Whatever is wrong with one level is its error, and no other's.
  void add(const std::filesystem::path& path, std::span<const Option> known, std::span<const Option> flags) {
    try {
      LoadedOptions options = loadOptions(arguments_, path, known, flags, UnknownTables::kRefuse);
      validate(options.bake, registry_);
      requireKnownMethods(options);
      Thresholds& thresholds = options.thresholds;
      thresholds.queries = static_cast<std::size_t>(
          numberFrom(arguments_, "--queries", 1, 100000, static_cast<double>(thresholds.queries)));
      thresholds.seed =
          static_cast<std::uint64_t>(numberFrom(arguments_, "--seed", 0, 1e15, static_cast<double>(thresholds.seed)));
      runWithThreads(options.threads, [&] { addLevel(path, options); });
    } catch (const InputError& error) {
      comparison.levels.push_back({.level = path.generic_string(), .error = error.what()});
    }
  }

  Comparison comparison;

 private:
  void requireKnownMethods(const LoadedOptions& options) const {
    std::vector<std::string> named;
    for (const auto& limit : options.thresholds.limits) {
      if (const std::size_t dot = limit.first.find('.'); dot != std::string::npos) {
        named.push_back(limit.first.substr(0, dot));
      }
    }
    navbake::requireKnownMethods(options.routes, registry_);
    try {
      for (const std::string& method : named) static_cast<void>(registry_.generator(method));
    } catch (const InputError& error) {
      throw InputError(options.config.string() + ": " + error.what());
    }
  }

  void addLevel(const std::filesystem::path& path, const LoadedOptions& options) {
    const Scene scene = importWithWarnings({&path, 1}, options, console_.err);
    BakeSettings settings = options.bake;
    if (!arguments_.has("--method")) settings.methods = methodsFor(scene, settings, registry_);
    std::vector<AgentProfile> agents = std::exchange(settings.agents, {});
    if (agents.empty()) agents.push_back(settings.agent);
    for (const AgentProfile& agent : agents) {
      settings.agent = agent;
      LevelResult& level = comparison.levels.emplace_back(LevelResult{path.generic_string(), agent.name});
      if (console_.errIsTerminal) {
        console_.err << "Comparing " << level.level << " for " << inQuotes(agent.name) << "\n";
      }
      try {
        measure({scene, settings, registry_, options.routes, options.thresholds,
                 baseline_ == nullptr ? nullptr : counterpartOf(level, *baseline_), arguments_.has("--html")},
                level);
        judge(level, options.thresholds, baseline_);
      } catch (const InputError& error) {
        level.error = error.what();
      }
    }
  }

  const Arguments& arguments_;
  const Registry& registry_;
  const Comparison* baseline_;
  const Console& console_;
};

void noteUnusedLevels(const Comparison& baseline, Comparison& comparison) {
  for (const LevelResult& old : baseline.levels) {
    const auto uses = [&](const LevelResult& level) {
      return counterpartOf(level, baseline) == &old || level.level == old.level;
    };
    if (std::ranges::none_of(comparison.levels, uses)) {
      comparison.notes.push_back("The baseline also has " + inQuotes(old.level).append(", which was not compared."));
    }
  }
}

/// The files that the flags ask for, by flag. Throws if one may not be written.
std::map<std::string, AtomicFile> reportFilesOf(const Arguments& arguments) {
  const std::string baselinePath = arguments.value("--baseline");
  std::map<std::string, AtomicFile> files;
  for (const auto& [flag, kind] : kReportFlags) {
    if (!arguments.has(flag)) continue;
    const std::string path = arguments.value(flag);
    if (isMeshFile(path)) throw InputError(path + ": is named like a level; choose another output");
    for (const std::string& level : arguments.values("LEVEL")) requireNotInput(path, level, {});
    if (lowerCase(std::filesystem::path(path).extension().string()) == ".toml") {
      throw InputError(path + ": is named like a config; choose another output");
    }
    if (kind != OutputKind::kBaseline) requireNotInput(path, baselinePath, {});
    // The baseline has been read as one, however it has been laid out since.
    if (path != baselinePath) requireReplaceable(path, kind);
    for (const auto& other : files) {
      if (arguments.value(other.first) == path) throw InputError(path + ": two results would be written there");
    }
    files.try_emplace(flag, path);
  }
  return files;
}

}  // namespace

int compareCommand(Words words, const Console& console) {
  const Registry registry = loadPlugins(words);
  const std::vector<Option> known = allOptions(registry.infos());
  const std::vector<Option> flags = inputOptions(known);
  Arguments arguments("bake compare", "Bakes each level by every method, and asks each graph the same queries.");
  arguments.addValues("LEVEL", "Each is a level of its own");
  arguments.addValue("--baseline", "FILE", "An earlier result to hold this one against");
  arguments.addValue("--queries", "N", "How many paths to ask for [500]");
  arguments.addValue("--seed", "N", "Chooses them [1]");
  arguments.addSwitch("--json", "Print JSON in place of the table");
  arguments.addValue("--save", "FILE", "Write the JSON, to serve as a baseline");
  arguments.addValue("--markdown", "FILE", "Write a summary for a pull request");
  arguments.addValue("--junit", "FILE", "Write JUnit XML");
  arguments.addValue("--html", "FILE", "Write a report with plots and plans");
  arguments.addOptions(flags);
  if (!arguments.parse(words, console.out)) return 0;

  // Whatever can be refused is refused before the long work begins.
  const std::string baselinePath = arguments.value("--baseline");
  const Comparison earlier =
      arguments.has("--baseline") ? readBaseline(readFile(baselinePath), baselinePath) : Comparison{};
  const Comparison* baseline = arguments.has("--baseline") ? &earlier : nullptr;
  std::map<std::string, AtomicFile> files = reportFilesOf(arguments);
  Comparer comparer(arguments, registry, baseline, console);
  for (const std::string& level : arguments.values("LEVEL")) comparer.add(level, known, flags);
  Comparison& comparison = comparer.comparison;
  noteUnusedLevels(earlier, comparison);

  console.out << (arguments.has("--json") ? comparisonAsJson(comparison) : comparisonAsTable(comparison));
  for (auto& [flag, file] : files) {
    // A baseline that lacks a level is worse than the old one.
    if (flag == "--save" && comparison.hasErrors()) continue;
    if (flag == "--save") file.write(comparisonAsJson(comparison));
    if (flag == "--markdown") file.write(comparisonAsMarkdown(comparison, baseline));
    if (flag == "--junit") file.write(comparisonAsJunit(comparison));
    if (flag == "--html") file.write(comparisonAsHtml(comparison, baseline));
    file.commit();
  }
  for (const LevelResult& level : comparison.levels) {
    if (!level.error.empty()) console.err << "error: " << level.error << "\n";
  }
  if (comparison.hasErrors()) return 2;
  return comparison.hasFailures() ? 1 : 0;
}

}  // namespace navbake
