#include "bake/cli/chosen_graph.h"
#include "bake/cli/commands.h"
#include "bake/core/error.h"
#include "bake/core/text.h"
#include "bake/model/graph_faults.h"
#include "formats/graph/pack.h"
#include "formats/map/map_file.h"

namespace navbake {

int packCommand(Words words, const Console& console) {
  Arguments arguments("bake pack", "Writes graphs in a compact form, for a game to ship.");
  addGraphArguments(arguments, "Only this method; may be repeated [all]");
  arguments.addValue("-o,--output", "FILE", "The file to write [GRAPH's name with .navpack]");
  if (!arguments.parse(words, console.out)) return 0;

  const std::string input = arguments.value("GRAPH");
  const std::filesystem::path output = outputBeside(arguments, input, ".navpack", OutputKind::kPack);
  std::vector<Graph> graphs;
  std::size_t nodes = 0;
  for (std::vector<Graph>& sectors : levelsIn(readGraphsOfMap(input), arguments, input)) {
    if (const auto fault = faultIn(sectors)) throw InputError((input + ": ").append(*fault));
    for (Graph& graph : sectors) nodes += graphs.emplace_back(std::move(graph)).nodes.size();
  }
  const std::string sections = countOf(graphs.size(), "section");
  const std::string bytes = packGraphs(std::move(graphs));
  AtomicFile file(output);
  file.write(bytes);
  file.commit();
  (file.isStream() ? console.err : console.out)
      << "Wrote " << output.string() << ": " << sections << ", " << countOf(nodes, "node") << ", "
      << countOf(bytes.size(), "byte") << "\n";
  return 0;
}

}  // namespace navbake
