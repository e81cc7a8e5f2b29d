#include <optional>
#include <set>

#include "bake/cli/chosen_graph.h"
#include "bake/cli/commands.h"
#include "bake/cli/load_options.h"
#include "bake/cli/output_guard.h"
#include "bake/core/error.h"
#include "bake/core/text.h"
#include "bake/pipeline/bake_scene.h"
#include "bake/pipeline/fingerprint.h"
#include "bake/pipeline/mend/mend.h"
#include "bake/tools/viewer/overlay_glb.h"
#include "bake/tools/viewer/plan_svg.h"
#include "bake/tools/viewer/viewer_page.h"
#include "formats/file/container.h"
#include "formats/map/map_file.h"
#include "plugins/built_in.h"

namespace navbake {
namespace {

/// A graph does not store what was left out of it, so the level is baked again as the graph says that it was.
void addRejections(const Scene& level, const Graph& graph, const BakeSettings& configured, ViewerContents& contents) {
  const Registry registry = builtInPlugins();
  BakeSettings settings = recordedSettingsOf(graph);
  settings.methods = {"polygon"};
  settings.areas = configured.areas;
  settings.edits = configured.edits;
  settings.thinning.recordsMisses = true;
  std::set<std::string> builtIn;
  for (const PluginInfo& info : registry.infos()) {
    for (const Setting& setting : info.settings) builtIn.insert((info.name + ".").append(setting.name));
  }
  std::erase_if(settings.pluginSettings, [&](const auto& entry) { return !builtIn.contains(entry.first); });
  // Tactics take long, and reject no link.
  settings.agent.throwsGrenades = false;
  settings.pluginSettings["cover.on"] = settings.pluginSettings["sight.on"] = 0;
  Reporter silent;
  BakeResult result = bakeScene(level, settings, registry, silent);
  for (auto& [agent, sector, type, feet, fault] : result.missedLinks) {
    contents.rejections.push_back(
        {agent, level.sectors.size() > 1 ? sector : "", type, std::move(feet), fault.reason, fault.at});
  }
  for (Rejection& rejection : result.rejections) {
    contents.rejections.push_back(
        {.agent = graph.agent.name, .route = std::move(rejection.route), .reason = rejection.reason});
  }
}

void addRejectionsOfEachAgent(const Scene& level, const BakeSettings& configured, ViewerContents& contents,
                              std::ostream& err) {
  std::set<std::string> done;
  for (const Graph& graph : contents.graphs) {
    if (graph.inputs.contains("links") || !done.insert(graph.agent.name).second) continue;
    try {
      addRejections(level, graph, configured, contents);
    } catch (const InputError& error) {
      err << "warning: rejected links are not shown: " << error.what() << "\n";
    }
  }
}

}  // namespace

int viewCommand(Words words, const Console& console) {
  Arguments arguments("bake view",
                      "Draws a baked graph: as a page in 3D, as an overlay for other tools, or from above.");
  addGraphArguments(arguments, "Only this method; may be repeated [all]");
  arguments.addValue("-o,--output", "FILE", "The .html, .glb or .svg file to write");
  arguments.addValue("--level", "FILE", "Also draw this level, and in a page the links that were rejected");
  arguments.addSwitch("--no-rejected", "Leave those links out, which saves baking the level again");
  arguments.addSwitch("--no-floors", "In an .svg, draw all floors of a section in one plan");
  arguments.addOptions(builtInPlugins().infos(), OptionScope::kLevel);
  if (!arguments.parse(words, console.out)) return 0;

  const std::filesystem::path output = arguments.value("--output");
  if (output.empty()) throw InputError("say where the picture goes, as in '-o level.html' or '-o plan.svg'");
  const std::string form = lowerCase(output.extension().string());
  if (form != ".html" && form != ".htm" && form != ".glb" && form != ".svg") {
    throw InputError(output.string() + ": unknown picture format; the name must end in .html, .glb or .svg");
  }
  const std::string source = arguments.value("GRAPH");
  requireNotInput(output, fileOfMap(source), {});
  const OutputKind picture = form == ".glb" ? kGlbFile : kPlanFile;
  requireReplaceable(output, form.starts_with(".htm") ? kViewerPageFile : picture);
  const std::vector<Graph> graphs = concatenated(levelsIn(readGraphsOfMap(source), arguments, source));
  std::optional<Scene> level;
  ViewerContents contents{std::filesystem::path(source).filename().string(), graphs};
  if (arguments.has("--level") && form != ".glb") {
    const std::filesystem::path path = arguments.value("--level");
    const LoadedOptions options = loadOptions(arguments, path, UnknownTables::kSkip);
    contents.level = &level.emplace(importAsBaked(path, options.import, graphs[0].frame));
    contents.title = path.filename().string();
    const auto hash = propertyOf(graphs[0].inputs, "level");
    if (hash && *hash != hashOfScene(*level)) {
      console.err << "warning: " << path.string() << " is not as it was when the graph was baked\n";
    }
    if (form != ".svg" && !arguments.has("--no-rejected")) {
      mend(*level, recordedSettingsOf(graphs[0]));
      addRejectionsOfEachAgent(*level, options.bake, contents, console.err);
    }
  }
  AtomicFile file(output);
  const TextSink sink = [&](std::string_view text) { file.write(text); };
  if (form == ".svg") {
    sink(plansAsSvg(graphs, contents.level, arguments.has("--no-floors") ? Floors::kTogether : Floors::kApart));
  } else if (form == ".glb") {
    sink(overlayAsGlb(graphs));
  } else {
    writeViewerPage(contents, sink);
  }
  file.commit();
  console.out << "Wrote " << output.string() << "\n";
  return 0;
}

}  // namespace navbake
