#include <set>

#include "bake/cli/commands.h"
#include "bake/cli/describe.h"
#include "bake/cli/load_options.h"
#include "bake/core/error.h"
#include "bake/core/ring.h"
#include "bake/core/text.h"
#include "bake/core/unicode.h"
#include "bake/platform/read_file.h"
#include "bake/tools/compare/graph_listing.h"
#include "formats/file/container.h"
#include "formats/file/json.h"
#include "formats/graph/pack_header.h"
#include "formats/map/map_file.h"
#include "plugins/built_in.h"

namespace navbake {
namespace {

std::string textOf(const Box3& box) {
  return box.empty() ? "none" : formatPoint(box.lo) + " to " + formatPoint(box.hi);
}

struct LevelFacts {
  double area = 0;  // square metres
  Box3 bounds;      // in the file's frame
  std::set<std::string> materials;
  std::size_t tessellated = 0;
  Json sectors = Json::array();
  Json objects = Json::array();
  Json markers = Json::array();
};

LevelFacts factsOf(const Scene& scene) {
  LevelFacts facts;
  for (const Sector& sector : scene.sectors) {
    std::vector<std::size_t> counts(sector.objects.size());
    for (const Triangle& triangle : sector.triangles) {
      ++counts[triangle.object];
      if (sector.objects[triangle.object].tessellated) {
        ++facts.tessellated;
        continue;
      }
      facts.area += length(triangle.areaNormal()) / 2;
      for (const Vec3 corner : {triangle.a, triangle.b, triangle.c}) facts.bounds.add(scene.frame.toFile(corner));
    }
    const auto targets = listOf(sector.portals, &Portal::target);
    if (sector.subsectors.empty()) {
      facts.sectors.push_back({{"name", sector.name}, {"triangles", sector.triangles.size()}, {"portals_to", targets}});
    }
    for (std::size_t i = 1; i < sector.subsectors.size(); ++i) {
      facts.sectors.push_back({{"name", sector.subsectors[i]}});
    }
    for (std::size_t i = 0; i < counts.size(); ++i) {
      const Object& object = sector.objects[i];
      if (!object.material.empty()) facts.materials.insert(object.material);
      facts.objects.push_back({{"name", object.name},
                               {"sector", sector.name},
                               {"material", object.material},
                               {"tag", nameOf(object.tag)},
                               {"triangles", counts[i]},
                               {"properties", object.properties}});
    }
    for (const Marker& marker : sector.markers) {
      facts.markers.push_back({{"name", marker.name},
                               {"tag", nameOf(marker.tag)},
                               {"position", jsonOf(scene.frame.toFile(marker.position))},
                               {"properties", marker.properties}});
    }
  }
  return facts;
}

void inspectLevel(const Scene& scene, const Json& sections, bool asJson, std::ostream& out) {
  const LevelFacts facts = factsOf(scene);
  if (!asJson) {
    out << scene.source << ": a level of " << describe(scene) << "\n"
        << "  " << countOf(facts.materials.size(), "material") << ", " << countOf(facts.markers.size(), "marker")
        << "\n"
        << "  area: " << formatNumber(facts.area, 2) << " square metres\n"
        << "  bounds: " << textOf(facts.bounds) << "\n"
        << describeTags(scene, std::numeric_limits<std::size_t>::max());
    if (!sections.empty()) out << "  " << countOf(sections.size(), "graph section") << ", which --graphs lists\n";
    return;
  }
  Json tags = Json::object();
  for (const auto& [tag, names] : taggedNames(scene)) tags[std::string(nameOf(tag))] = names;
  print({{"kind", "level"},
         {"triangles", triangleCount(scene)},
         {"tessellated_triangles", facts.tessellated},
         {"sectors", sectorCount(scene)},
         {"portals", portalCount(scene)},
         {"area", rounded(facts.area)},
         {"up", nameOf(scene.frame.up)},
         {"units_per_metre", scene.frame.unitsPerMetre},
         {"bounds", jsonOf(facts.bounds)},
         {"materials", facts.materials},
         {"tags", tags},
         {"sector_list", facts.sectors},
         {"objects", facts.objects},
         {"markers", facts.markers},
         {"warnings", scene.warnings},
         {"graphs", sections}},
        out);
}

/// Of its polygons or domains seen from above, in square metres.
double areaOf(const Graph& graph) {
  double area = 0;
  for (const Node& node : graph.nodes) {
    std::vector<Vec3> corners = node.polygon.empty() ? node.domain : node.polygon;
    for (Vec3& corner : corners) corner = graph.frame.toWorking(corner);
    area += std::abs(signedArea(corners));
  }
  return area;
}

Json jsonOfGraph(const Graph& graph) {
  const GraphCounts counts(graph);
  Json types = Json::object();
  for (const auto& [type, count] : counts.edges) types[std::string(nameOf(type))] = count;
  Json profile;
  for (const AgentField& field : agentFields()) profile[std::string(field.name)] = graph.agent.*field.member;
  profile["gap"] = graph.agent.widestGap();
  Json abilities;
  for (const AgentAbility& ability : agentAbilities()) {
    abilities[std::string(ability.name)] = graph.agent.*ability.member;
  }
  return {{"sector", graph.sector},
          {"method", graph.method},
          {"agent", graph.agent.name},
          {"nodes", graph.nodes.size()},
          {"edges", edgeCount(graph)},
          {"edge_types", types},
          {"air_nodes", std::ranges::count(graph.nodes, true, &Node::inAir)},
          {"cover",
           {{"low", std::ranges::count(graph.cover, CoverHeight::kLow, &Cover::height)},
            {"full", std::ranges::count(graph.cover, CoverHeight::kFull, &Cover::height)}}},
          {"sight_pairs", counts.sightPairs},
          {"components", counts.components},
          {"area", rounded(areaOf(graph))},
          {"bounds", jsonOf(boundsOf(graph))},
          {"up", nameOf(graph.frame.up)},
          {"units_per_metre", graph.frame.unitsPerMetre},
          {"hash", graph.hash},
          {"profile", profile},
          {"abilities", abilities},
          {"settings", graph.settings}};
}

void inspectGraphs(const std::string& source, const std::vector<Graph>& graphs, bool asJson, std::ostream& out) {
  if (asJson) {
    std::size_t edges = 0;
    for (const Graph& graph : graphs) edges += edgeCount(graph);
    const std::size_t nodes = totalSize(graphs, &Graph::nodes);
    print({{"kind", "graph"}, {"nodes", nodes}, {"edges", edges}, {"graphs", listOf(graphs, jsonOfGraph)}}, out);
    return;
  }
  out << source << ": " << countOf(graphs.size(), "graph section") << "\n";
  for (const Graph& graph : graphs) {
    const GraphCounts counts(graph);
    out << "method " << inQuotes(graph.method) << ", sector " << inQuotes(graph.sector) << ", agent "
        << inQuotes(graph.agent.name) << "\n  " << describe(counts) << "\n"
        << describeTactics(counts);
    if (const double area = areaOf(graph); area > 0) out << "  area: " << formatNumber(area, 2) << " square metres\n";
    out << "  bounds: " << textOf(boundsOf(graph)) << "; " << describe(graph.frame) << "\n  hash: " << graph.hash
        << "\n";
  }
}

/// XML that is no level is a file of graphs, or a map.
bool isGraphFile(const std::filesystem::path& path) {
  if (holdsMesh(path) || fileOfMap(path) != path) return false;
  requireReadable(path);
  constexpr std::size_t kStart = 4096;
  const std::string start = readStartOf(path, kStart);
  return isPack(start) || (trimmed(decodeText(start)).starts_with('<') && !openMap(path).isWorld());
}

/// The graphs that a world holds already.
Json sectionsIn(const std::filesystem::path& world) {
  if (!openMap(world).hasSections()) return Json::array();
  return listOf(readGraphsOfMap(world), jsonOfGraph);
}

}  // namespace

int inspectCommand(Words words, const Console& console) {
  Arguments arguments("bake inspect", "Says what a level or a baked file holds.");
  arguments.addValue("FILE", "", "A level, a graph file, or a map with graphs in it");
  arguments.addSwitch("--json", "Print JSON");
  arguments.addSwitch("--list", "Print a sorted line for each thing in the graphs, with no ids");
  arguments.addSwitch("--graphs", "Of a level that has graphs in it, inspect the graphs");
  arguments.addSwitch("--colliding", "Count what is left by the rules for what collides, and not all that is read");
  arguments.addOptions(builtInPlugins().infos(), OptionScope::kLevel);
  if (!arguments.parse(words, console.out)) return 0;

  const std::string file = arguments.value("FILE");
  const bool asJson = arguments.has("--json");
  if (arguments.has("--list")) {
    if (asJson) throw InputError("--list prints text, and so does not go with --json");
    for (const std::string& line : listingOf(readGraphsOfMap(file))) console.out << line << '\n';
    return 0;
  }
  if (arguments.has("--graphs") || isGraphFile(file)) {
    inspectGraphs(file, readGraphsOfMap(file), asJson, console.out);
    return 0;
  }
  ImportOptions options = loadOptions(arguments, file, UnknownTables::kSkip).import;
  options.asRead = !arguments.has("--colliding");
  options.allowsUnread = true;
  const Scene scene = importScene(file, options);
  ConsoleReporter reporter(console);
  for (const std::string& warning : scene.warnings) reporter.warn(warning);
  inspectLevel(scene, holdsMesh(file) ? Json::array() : sectionsIn(file), asJson, console.out);
  return 0;
}

}  // namespace navbake
