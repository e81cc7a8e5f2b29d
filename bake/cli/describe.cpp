#include "bake/cli/describe.h"

#include <set>

#include "bake/core/error.h"
#include "bake/core/text.h"
#include "bake/model/graph_faults.h"

namespace navbake {

std::map<Tag, std::vector<std::string>> taggedNames(const Scene& scene) {
  std::map<Tag, std::vector<std::string>> names;
  std::set<std::pair<Tag, std::string>> seen;
  const auto add = [&](Tag tag, const std::string& name) {
    if (tag != Tag::kNone && seen.emplace(tag, name).second) names[tag].push_back(name);
  };
  for (const Sector& sector : scene.sectors) {
    for (const Object& object : sector.objects) add(object.tag, object.name.empty() ? object.material : object.name);
    for (const Marker& marker : sector.markers) add(marker.tag, marker.name);
  }
  return names;
}

std::map<EdgeType, std::size_t> edgesByType(const Graph& graph) {
  std::map<EdgeType, std::size_t> counts;
  for (const Node& node : graph.nodes) {
    for (const Edge& edge : node.edges) ++counts[edge.type];
  }
  return counts;
}

std::size_t triangleCount(const Scene& scene) {
  std::size_t count = 0;
  for (const Sector& sector : scene.sectors) {
    for (const Triangle& triangle : sector.triangles) count += sector.objects[triangle.object].tessellated ? 0U : 1U;
  }
  return count;
}

std::size_t sectorCount(const Scene& scene) {
  std::size_t count = 0;
  for (const Sector& sector : scene.sectors) count += std::max<std::size_t>(sector.subsectors.size(), 2) - 1;
  return count;
}

std::size_t portalCount(const Scene& scene) {
  std::size_t count = 0;
  for (const Sector& sector : scene.sectors) count += sector.portals.size();
  return count;
}

std::string describe(const Frame& frame) {
  return "up axis " + std::string(nameOf(frame.up)) + ", " + formatExact(frame.unitsPerMetre) +
         (frame.unitsPerMetre == 1 ? " unit a metre" : " units a metre");
}

std::string describe(const Scene& scene) {
  std::size_t objects = 0;
  for (const Sector& sector : scene.sectors) objects += sector.objects.size();
  return countOf(triangleCount(scene), "triangle") + " in " + countOf(objects, "object") +
         (sectorCount(scene) > 1
              ? ", " + countOf(sectorCount(scene), "sector") + ", " + countOf(portalCount(scene), "portal")
              : "") +
         "; " + describe(scene.frame);
}

std::string describe(const Graph& graph) {
  std::vector<std::string> types;
  for (const auto& [type, count] : edgesByType(graph)) {
    types.push_back(std::to_string(count) + " " + std::string(nameOf(type)));
  }
  const auto inAir = static_cast<std::size_t>(std::ranges::count(graph.nodes, true, &Node::inAir));
  return countOf(graph.nodes.size(), "node") + (inAir > 0 ? " (" + std::to_string(inAir) + " in the air), " : ", ") +
         countOf(edgeCount(graph), "edge") + (types.empty() ? "" : " (" + joined(types) + ")") + ", " +
         countOf(componentsOf(graph).size(), "component");
}

std::string describe(std::span<const Graph> sectors) {
  if (sectors.size() == 1) return describe(sectors[0]);
  const auto used = std::ranges::count_if(sectors, [](const Graph& graph) { return !graph.nodes.empty(); });
  if (const auto fault = faultIn(sectors)) throw InputError(*fault);
  return describe(joinedGraph(sectors)) + " in " + std::to_string(used) + " of " + countOf(sectors.size(), "sector");
}

std::size_t sightLineCount(const Graph& graph) {
  std::size_t count = 0;
  for (const Node& node : graph.nodes) {
    for (const NodeRun& run : node.sees) count += run.count;
  }
  return count;
}

std::string describeTactics(std::span<const Graph> sectors) {
  std::array<std::size_t, 2> cover{};
  std::size_t lines = 0;
  for (const Graph& graph : sectors) {
    for (const Cover& spot : graph.cover) ++cover.at(static_cast<std::size_t>(spot.height));
    lines += sightLineCount(graph);
  }
  std::string text;
  if (cover[0] + cover[1] > 0) {
    text = "  cover: " + std::to_string(cover[0]) + " low, " + std::to_string(cover[1]) + " full\n";
  }
  return text + (lines > 0 ? "  sight: " + countOf(lines, "pair") + " of nodes\n" : "");
}

std::string describeTags(const Scene& scene, std::size_t mostNames) {
  std::string text;
  for (const auto& [tag, names] : taggedNames(scene)) {
    std::vector<std::string> shown;
    for (std::size_t i = 0; i < names.size() && i < mostNames; ++i) shown.push_back(inQuotes(names[i]));
    if (names.size() > mostNames) {
      shown.push_back("and " + std::to_string(names.size() - mostNames) + " more, which 'bake inspect' lists");
    }
    text += "  " + std::string(nameOf(tag)) + ": " + joined(shown) + "\n";
  }
  return text;
}

}  // namespace navbake
