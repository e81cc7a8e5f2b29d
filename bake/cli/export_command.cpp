#include "bake/cli/chosen_graph.h"
#include "bake/cli/commands.h"
#include "bake/core/error.h"
#include "bake/core/text.h"
#include "bake/runtime/load.h"
#include "bake/tools/export/detour_export.h"
#include "formats/map/map_file.h"

namespace navbake {
namespace {

/// Unless another method is asked for, the polygons are taken wherever they stand in the file.
std::vector<Graph> polygonSectors(const Arguments& arguments) {
  if (arguments.has("--method")) return chosenSectors(arguments);
  auto sectors = chooseGraphs(readGraphsOfMap(arguments.value("GRAPH")), {"polygon", arguments.value("--agent")});
  return sectors ? *std::move(sectors) : chosenSectors(arguments);
}

}  // namespace

int exportCommand(Words words, const Console& console) {
  Arguments arguments("bake export", "Writes a polygon graph for another library.");
  addGraphArguments(arguments);
  arguments.addSwitch("--detour", "As a Detour navmesh, with the links as off-mesh connections");
  arguments.addValue("--tile-size", "N", "The width of a tile, in metres [as few tiles as Detour allows]");
  arguments.addValue("-o,--output", "FILE", "The file to write [GRAPH's name with .navmesh]");
  if (!arguments.parse(words, console.out)) return 0;

  if (!arguments.has("--detour")) throw InputError("say which form to write; the only one is --detour");
  const std::string input = arguments.value("GRAPH");
  const double tileSize = numberFrom(arguments, "--tile-size", 1, 100000, 0);
  const std::filesystem::path output = outputBeside(arguments, input, ".navmesh", OutputKind::kNavmesh);
  const NavGraph graph = searchable(polygonSectors(arguments), input);
  DetourExport result;
  try {
    result = exportToDetour(graph, tileSize);
  } catch (const InputError& error) {
    throw InputError(input + ": " + error.what());
  }
  for (const std::string& warning : result.warnings) console.err << "warning: " << warning << "\n";
  AtomicFile file(output);
  file.write(result.bytes);
  file.commit();
  std::ostream& out = file.isStream() ? console.err : console.out;
  out << "Wrote " << output.string() << ": " << countOf(result.polygons, "polygon") << " and "
      << countOf(result.connections, "off-mesh connection") << " in " << countOf(result.tiles, "tile") << "\n";
  for (std::size_t i = 0; i < result.areaCosts.size(); ++i) {
    out << "  area " << kFirstCostArea + i << " costs " << formatExact(result.areaCosts[i]) << "\n";
  }
  return 0;
}

}  // namespace navbake
