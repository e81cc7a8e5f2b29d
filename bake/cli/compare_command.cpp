#include <sstream>

#include "bake/cli/bake_level.h"
#include "bake/cli/chosen_graph.h"
#include "bake/cli/commands.h"
#include "bake/cli/load_options.h"
#include "bake/cli/load_plugins.h"
#include "bake/cli/output_guard.h"
#include "bake/cli/verify_graphs.h"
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

/// In the order of writing, so that the summary and the JUnit file can tell of a failure to write the others.
constexpr std::array kReportFlags{std::pair("--save", kBaselineFile), std::pair("--html", kComparisonPageFile),
                                  std::pair("--markdown", kSummaryFile), std::pair("--junit", kJunitFile)};

/// Every method, less `waypoints` where there are none.
std::vector<std::string> methodsFor(const Scene& scene, const BakeSettings& settings, const Registry& registry) {
  const auto hasWaypoints = [](const std::vector<Marker>& markers) {
    return std::ranges::count(markers, Tag::kWaypoint, &Marker::tag) > 0;
  };
  auto methods = listOf(registry.generators(), [](const auto& generator) { return generator->info().name; });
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
  void add(const std::filesystem::path& path) {
    try {
      LoadedOptions options = loadOptions(arguments_, path, UnknownTables::kRefuse);
      validate(options.bake, registry_);
      requireKnownMethods(options);
      Thresholds& thresholds = options.thresholds;
      thresholds.queries = wholeNumberFrom(arguments_, "--queries", 1, 100000, thresholds.queries);
      thresholds.seed = wholeNumberFrom(arguments_, "--seed", 0, 1e15, thresholds.seed);
      const std::size_t first = comparison.levels.size();
      runWithThreads(options.threads, [&] { addLevel(path, options); });
      if (arguments_.has("--verify")) verifyStored(path, options, comparison.levels[first].failures);
    } catch (const InputError& error) {
      comparison.levels.push_back({.level = path.generic_string(), .error = error.what()});
    }
  }

  Comparison comparison;

 private:
  void requireKnownMethods(const LoadedOptions& options) const {
    navbake::requireKnownMethods(options.routes, registry_);
    for (const auto& limit : options.thresholds.limits) {
      const std::size_t dot = limit.first.find('.');
      if (dot == std::string::npos) continue;
      withPlace(options.config.string(), [&] { static_cast<void>(registry_.generator(limit.first.substr(0, dot))); });
    }
  }

  void verifyStored(const std::filesystem::path& level, const LoadedOptions& options,
                    std::vector<std::string>& failures) const {
    const std::string graphs = outputPathOf(options, {level}).string();
    std::ostringstream toldAlready;
    try {
      for (const Verdict& verdict : verifyGraphs({{level}, graphs, true}, arguments_, registry_, toldAlready)) {
        if (verdict.findings.empty()) continue;
        failures.push_back((graphs + " has ")
                               .append(countOf(verdict.findings.size(), "fault"))
                               .append(" in its ")
                               .append(verdict.method)
                               .append(" graph: ")
                               .append(verdict.findings[0].message));
      }
    } catch (const InputError& error) {
      failures.emplace_back(error.what());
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
        recommend(level);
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

/// Adds the file that a flag asks for. Throws if it may not be written.
void openReport(const std::string& flag, const OutputKind& kind, const Arguments& arguments,
                std::map<std::string, AtomicFile>& files) {
  const std::string baselinePath = arguments.value("--baseline");
  const std::string path = arguments.value(flag);
  if (isMeshFile(path)) throw InputError(path + ": is named like a level; choose another output");
  for (const std::string& level : arguments.values("LEVEL")) requireNotInput(path, level, {});
  if (lowerCase(std::filesystem::path(path).extension().string()) == ".toml") {
    throw InputError(path + ": is named like a config; choose another output");
  }
  if (kind != kBaselineFile) requireNotInput(path, baselinePath, {});
  // The baseline has been read as one, however it has been laid out since.
  if (path != baselinePath) requireReplaceable(path, kind);
  for (const auto& other : files) {
    if (placeOfOutput(arguments.value(other.first)) == placeOfOutput(path)) {
      throw InputError(path + ": two results would be written there");
    }
  }
  files.try_emplace(flag, path);
}

std::string reportFor(const std::string& flag, const Comparison& comparison, const Comparison* baseline) {
  if (flag == "--markdown") return comparisonAsMarkdown(comparison, baseline);
  if (flag == "--junit") return comparisonAsJunit(comparison);
  return flag == "--html" ? comparisonAsHtml(comparison, baseline) : comparisonAsJson(comparison);
}

}  // namespace

int compareCommand(Words words, const Console& console) {
  const Registry registry = loadPlugins(words);
  Arguments arguments("bake compare", "Bakes each level by every method, and asks each graph the same queries.");
  arguments.addValues("LEVEL", "Each is a level of its own");
  arguments.addValue("--baseline", "FILE", "An earlier result to hold this one against");
  arguments.addSwitch("--verify", "Also check the graph that was baked from each level, as 'verify --strict' does");
  arguments.addValue("--queries", "N", "How many paths to ask for [500]");
  arguments.addValue("--seed", "N", "Chooses them [1]");
  arguments.addSwitch("--json", "Print JSON in place of the table");
  arguments.addValue("--save", "FILE", "Write the JSON, to serve as a baseline");
  arguments.addValue("--markdown", "FILE", "Write a summary for a pull request");
  arguments.addValue("--junit", "FILE", "Write JUnit XML");
  arguments.addValue("--html", "FILE", "Write a report with plots and plans");
  arguments.addOptions(registry.infos(), OptionScope::kInput);
  if (!arguments.parse(words, console.out)) return 0;

  Comparison earlier;
  const Comparison* baseline = arguments.has("--baseline") ? &earlier : nullptr;
  Comparer comparer(arguments, registry, baseline, console);
  Comparison& comparison = comparer.comparison;
  // An error goes into the reports too, or those of an earlier run would stand.
  int errorStatus = 0;
  const auto attempt = [&](const auto& work) {
    try {
      work();
    } catch (const std::exception&) {
      const auto [status, message] = currentFailure();
      errorStatus = std::max(errorStatus, status);
      comparison.errors.push_back(message);
    }
  };

  // Whatever can be refused is refused before the long work begins.
  const std::string baselinePath = arguments.value("--baseline");
  if (baseline != nullptr) attempt([&] { earlier = readBaseline(readFile(baselinePath), baselinePath); });
  std::map<std::string, AtomicFile> files;
  for (const auto& report : kReportFlags) {
    if (arguments.has(report.first)) attempt([&] { openReport(report.first, report.second, arguments, files); });
  }
  if (errorStatus == 0) {
    for (const std::string& level : arguments.values("LEVEL")) attempt([&] { comparer.add(level); });
    noteUnusedLevels(earlier, comparison);
  }
  for (const auto& report : kReportFlags) {
    const auto file = files.find(report.first);
    // A baseline that lacks a level is worse than the old one.
    if (file == files.end() || (report.second == kBaselineFile && comparison.hasErrors())) continue;
    attempt([&] {
      file->second.write(reportFor(report.first, comparison, baseline));
      file->second.commit();
    });
  }

  if (arguments.has("--json")) {
    console.out << comparisonAsJson(comparison);
  } else if (!comparison.levels.empty()) {
    console.out << comparisonAsTable(comparison);
  }
  for (const LevelResult& level : comparison.levels) {
    if (!level.error.empty()) console.err << "error: " << level.error << "\n";
  }
  for (const std::string& error : comparison.errors) console.err << "error: " << error << "\n";
  if (comparison.hasErrors()) return std::max(errorStatus, 2);
  return comparison.passes() ? 0 : 1;
}

}  // namespace navbake
