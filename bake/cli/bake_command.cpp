#include "bake/cli/commands.h"
#include "bake/cli/describe.h"
#include "bake/cli/load_options.h"
#include "bake/cli/load_plugins.h"
#include "bake/cli/output_guard.h"
#include "bake/core/error.h"
#include "bake/core/parallel.h"
#include "bake/core/text.h"
#include "bake/pipeline/bake_scene.h"
#include "formats/file/container.h"
#include "formats/map/map_file.h"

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
    "  bake strip MAP                            the map as it was before any bake\n"
    "  bake plugins                              the methods and annotators, with their settings\n"
    "  bake --version";

fs::path outputPathOf(const LoadedOptions& options, std::vector<fs::path> inputs) {
  if (options.output.empty()) {
    if (!options.into.empty()) return fileOfMap(options.into);
    // A folder's name may end in a slash, or be a dot.
    const bool folder = fileOfMap(inputs[0]) != inputs[0];
    return folder ? fs::proximate(fs::canonical(inputs[0]) += ".nav.xml") : inputs[0].replace_extension(".nav.xml");
  }
  inputs.push_back(options.config);
  for (const fs::path& input : inputs) requireNotInput(options.output, fileOfMap(input), fileOfMap(options.into));
  requireFittingName(options.output, fileOfMap(options.into));
  return options.output;
}

void write(std::span<const Graph> graphs, const Options& options, AtomicFile& file) {
  if (options.into.empty()) {
    writeGraphDocument(graphs, [&](std::string_view text) { file.write(text); });
    file.commit();
    return;
  }
  rewriteMap(options.into, file,
             [&](const XmlMap& map, const TextSink& sink) { map.writeWith(graphs, sink, options.embed); });
}

void warnOfRejections(const std::vector<Rejection>& rejections, const Frame& frame, Reporter& reporter) {
  const auto failed = [](const Rejection& rejection) { return rejection.failedCheck; };
  const auto first = std::ranges::find_if(rejections, failed);
  if (first == rejections.end()) return;
  reporter.warn(countOf(static_cast<std::size_t>(std::ranges::count_if(rejections, failed)), "proposed edge") +
                " left out by the physical test; the first, from " + formatPoint(frame.toFile(first->route.front())) +
                " to " + formatPoint(frame.toFile(first->route.back())) + ": " + first->reason);
}

void warnOfIdleRules(const Options& options, const Scene& scene, Reporter& reporter) {
  const auto tagged = taggedNames(scene);
  for (const auto& [tag, origin] : options.tagOrigins) {
    if (!tagged.contains(tag)) reporter.warn(origin + " matches nothing in the level");
  }
  for (const PropertyRule& rule : options.import.properties) {
    if (std::ranges::none_of(scene.sectors, [&](const Sector& sector) { return matchesAny(rule, sector); })) {
      reporter.warn(rule.origin + " matches nothing in the level");
    }
  }
}

std::string timesText(const std::vector<ConsoleReporter::StageTime>& stages) {
  double total = 0;
  std::vector<std::string> parts;
  for (const auto& [name, seconds] : stages) {
    total += seconds;
    parts.push_back(name + " " + formatNumber(seconds));
  }
  return formatNumber(total) + " s (" + joined(parts) + ")";
}

}  // namespace

int bakeCommand(Words words, const Console& console) {
  const Registry registry = loadPlugins(words);
  const std::vector<Option> known = allOptions(registry.infos());
  Arguments arguments("bake", "Bakes a navigation graph from a level.", kFooter);
  arguments.addValues("LEVEL", "OBJ, glTF, GLB, FBX, Collada, PLY or STL files, or Crystal Space worlds");
  arguments.addOptions(known);
  if (!arguments.parse(words, console.out)) return 0;

  // Whatever can be refused is refused before the long work begins.
  const std::vector<std::string> names = arguments.values("LEVEL");
  const std::vector<fs::path> levels(names.begin(), names.end());
  const LoadedOptions options = loadOptions(arguments, levels[0], known, known, UnknownTables::kRefuse);
  validate(options.bake, registry);
  for (const fs::path& level : levels) requireReadable(fileOfMap(level));
  if (arguments.has("--embed") && options.into.empty()) {
    throw InputError("--embed says how graphs go into a map; name the map with --into");
  }
  if (!options.into.empty() && !openMap(options.into).isWorld() && options.embed == Embedding::kCel) {
    throw InputError(options.into.string() + ": is no Crystal Space world, so it has no sectors for --embed cel");
  }
  const fs::path output = outputPathOf(options, levels);
  AtomicFile file(output);

  ConsoleReporter reporter(console);
  Scene scene;
  BakeResult result;
  runWithThreads(options.threads, [&] {
    reporter.beginStage("import");
    scene = importScenes(levels, options.import);
    for (const std::string& warning : scene.warnings) reporter.warn(warning);
    for (const std::string& input : scene.files) requireNotInput(output, input, fileOfMap(options.into));
    warnOfIdleRules(options, scene, reporter);
    result = bakeScene(scene, options.bake, registry, reporter);
  });
  warnOfRejections(result.rejections, scene.frame, reporter);
  reporter.beginStage("write");
  write(result.graphs, options, file);
  const std::string times = timesText(reporter.finish());

  constexpr std::size_t kNamesShown = 8;
  std::ostream& out = file.isStream() ? console.err : console.out;  // the stream may be standard output
  if (!options.config.empty()) out << "Settings from " << options.config.string() << "\n";
  out << "Read " << joined(names) << ": " << describe(scene) << "\n" << describeTags(scene, kNamesShown);
  for (const std::span<const Graph> sectors : levelsOf(result.graphs)) {
    out << "Baked " << sectors[0].method
        << (options.bake.agents.empty() ? "" : " for " + inQuotes(sectors[0].agent.name)) << ": " << describe(sectors)
        << "\n"
        << describeTactics(sectors);
  }
  out << "Wrote " << output.string() << " in " << times << "\n";
  return 0;
}

}  // namespace navbake
