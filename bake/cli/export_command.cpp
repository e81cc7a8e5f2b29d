#include "bake/cli/chosen_graph.h"
#include "bake/cli/commands.h"
#include "bake/core/error.h"
#include "bake/core/text.h"
#include "bake/runtime/load.h"
#include "bake/tools/export/detour_export.h"
#include "bake/tools/export/engines/mesh_files.h"
#include "formats/map/map_file.h"

namespace navbake {
namespace {

struct Exported {
  std::string bytes;
  std::string summary;
  std::vector<std::string> warnings;
};

/// Unless another method is asked for, the polygons are taken wherever they stand in the file.
std::vector<Graph> polygonSectors(const Arguments& arguments) {
  if (arguments.has("--method")) return chosenSectors(arguments);
  auto sectors = chooseGraphs(readGraphsOfMap(arguments.value("GRAPH")), {"polygon", arguments.value("--agent")});
  return sectors ? *std::move(sectors) : chosenSectors(arguments);
}

OutputKind formAskedFor(const Arguments& arguments) {
  if (arguments.has("--detour")) return kNavmeshFile;
  if (arguments.has("--tile-size")) throw InputError("--tile-size: only --detour has tiles");
  const std::string ending = lowerCase(std::filesystem::path(arguments.value("--output")).extension().string());
  if (ending == ".obj") return kObjMeshFile;
  if (ending == ".glb") return kGlbFile;
  if (ending == ".tscn") return kGodotSceneFile;
  throw InputError("say which form to write: -o with a name that ends in .obj, .glb or .tscn, or --detour");
}

Exported forDetour(const NavGraph& graph, double tileSize) {
  DetourExport result = exportToDetour(graph, tileSize);
  std::string summary = countOf(result.polygons, "polygon") + " and " +
                        countOf(result.connections, "off-mesh connection") + " in " + countOf(result.tiles, "tile");
  for (std::size_t i = 0; i < result.areaCosts.size(); ++i) {
    summary += "\n  area " + std::to_string(kFirstCostArea + i) + " costs " + formatExact(result.areaCosts[i]);
  }
  return {std::move(result.bytes), summary, result.warnings};
}

Exported forEngine(const NavGraph& graph, const OutputKind& form) {
  const ConformingMesh mesh = conformingMeshOf(graph);
  Exported result{
      {}, countOf(mesh.triangles.size(), "triangle") + " and " + countOf(mesh.links.size(), "link"), mesh.warnings};
  if (form == kObjMeshFile) result.bytes = meshAsObj(mesh, graph.frame());
  if (form == kGlbFile) result.bytes = meshAsGlb(mesh);
  if (form == kGodotSceneFile) result.bytes = meshAsGodotScene(mesh, graph.agent());
  return result;
}

}  // namespace

int exportCommand(Words words, const Console& console) {
  Arguments arguments("bake export", "Writes a polygon graph as a navmesh for an engine, or for Detour.");
  addGraphArguments(arguments);
  arguments.addValue("-o,--output", "FILE",
                     "A .glb, an .obj or a Godot 4 .tscn; with --detour, any name [GRAPH's with .navmesh]");
  arguments.addSwitch("--detour", "As a Detour navmesh, with the links as off-mesh connections");
  arguments.addValue("--tile-size", "N", "The width of Detour's tiles, in metres [as few tiles as Detour allows]");
  if (!arguments.parse(words, console.out)) return 0;

  const OutputKind form = formAskedFor(arguments);
  const std::string input = arguments.value("GRAPH");
  const double tileSize = numberFrom(arguments, "--tile-size", 1, 100000, 0);
  std::filesystem::path output = arguments.value("--output");
  if (form == kNavmeshFile) {
    output = outputBeside(arguments, input, ".navmesh", form);
  } else {
    requireReplaceable(output, form);
  }
  const NavGraph graph = searchable(polygonSectors(arguments), input);
  const Exported result =
      withPlace(input, [&] { return form == kNavmeshFile ? forDetour(graph, tileSize) : forEngine(graph, form); });
  for (const std::string& warning : result.warnings) console.err << "warning: " << warning << "\n";
  AtomicFile file(output);
  file.write(result.bytes);
  file.commit();
  (file.isStream() ? console.err : console.out) << "Wrote " << output.string() << ": " << result.summary << "\n";
  return 0;
}

}  // namespace navbake
