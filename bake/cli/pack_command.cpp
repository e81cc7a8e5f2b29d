#include "bake/cli/chosen_graph.h"
#include "bake/cli/commands.h"
#include "bake/core/error.h"
#include "bake/core/text.h"
#include "bake/model/graph_faults.h"
#include "bake/runtime/tiles/tile_bytes.h"
#include "formats/graph/pack.h"
#include "formats/map/map_file.h"

namespace navbake {

int packCommand(Words words, const Console& console) {
  Arguments arguments("bake pack", "Writes graphs in a compact form, for a game to ship.");
  addGraphArguments(arguments, "Only this method; may be repeated [all]");
  arguments.addValue("-o,--output", "FILE", "The file to write [GRAPH's name with .navpack]");
  arguments.addValue(
      "--tile-size", "N",
      "The width of the tiles that a game streams, in metres; 0 makes a much smaller pack with none [32]");
  if (!arguments.parse(words, console.out)) return 0;

  const std::string input = arguments.value("GRAPH");
  const std::filesystem::path output = outputBeside(arguments, input, ".navpack", kPackFile);
  const double width = numberFrom(arguments, "--tile-size", 0, 1e6, runtime::kUsualTileWidth);
  if (width > 0 && width < 1) throw InputError("--tile-size: a tile is at least 1 m wide");
  std::vector<std::vector<Graph>> levels = levelsIn(readGraphsOfMap(input), arguments, input);
  for (const std::vector<Graph>& sectors : levels) {
    if (const auto fault = faultIn(sectors)) throw InputError((input + ": ").append(*fault));
  }
  const std::string tiles =
      width > 0 ? runtime::packTiles(std::vector<std::span<const Graph>>(levels.begin(), levels.end()), width) : "";
  std::vector<Graph> graphs = concatenated(std::move(levels));
  const std::size_t nodes = totalSize(graphs, &Graph::nodes);
  const std::string sections = countOf(graphs.size(), "section");
  const std::string bytes = packGraphs(std::move(graphs), tiles);
  AtomicFile file(output);
  file.write(bytes);
  file.commit();
  (file.isStream() ? console.err : console.out)
      << "Wrote " << output.string() << ": " << sections << ", " << countOf(nodes, "node") << ", "
      << countOf(bytes.size(), "byte") << "\n";
  return 0;
}

}  // namespace navbake
