#include <optional>

#include "bake/cli/commands.h"
#include "bake/cli/load_options.h"
#include "bake/core/error.h"
#include "bake/core/text.h"
#include "formats/file/atomic_file.h"
#include "formats/map/map_file.h"
#include "formats/picture/plan_svg.h"
#include "plugins/built_in.h"

namespace navbake {

int viewCommand(Words words, const Console& console) {
  Arguments arguments("bake view", "Draws a baked graph from above.");
  arguments.addValue("GRAPH", "", "A graph file, or a map with graphs in it");
  arguments.addValue("-o,--output", "FILE", "The .svg file to write");
  arguments.addValue("--level", "FILE", "Also draw this level's floors, doors, ladders, ropes and water");
  const std::vector<Option> known = allOptions(builtInPlugins().infos());
  const std::vector<Option> flags = levelOptions(known);
  arguments.addOptions(flags);
  if (!arguments.parse(words, console.out)) return 0;

  const std::filesystem::path output = arguments.value("--output");
  if (output.empty()) throw InputError("say where the picture goes, as in '-o plan.svg'");
  if (lowerCase(output.extension().string()) != ".svg") {
    throw InputError(output.string() + ": unknown picture format; the name must end in .svg");
  }
  const std::vector<Graph> graphs = readGraphsOfMap(arguments.value("GRAPH"));
  std::optional<Scene> level;
  if (arguments.has("--level")) {
    const std::string path = arguments.value("--level");
    ImportOptions options = loadOptions(arguments, path, known, flags, UnknownTables::kSkip).import;
    options.up = graphs[0].frame.up;
    options.unitsPerMetre = graphs[0].frame.unitsPerMetre;
    level = importScene(path, options);
  }
  AtomicFile file(output);
  writePlanSvg(graphs, level ? &*level : nullptr, [&](std::string_view text) { file.write(text); });
  file.commit();
  console.out << "Wrote " << output.string() << "\n";
  return 0;
}

}  // namespace navbake
