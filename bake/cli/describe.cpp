#include "bake/cli/describe.h"

#include <set>

#include "bake/core/lists.h"
#include "bake/core/text.h"
#include "bake/core/union_find.h"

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

GraphCounts::GraphCounts(std::span<const CompactGraph> graphs) : sectors(graphs.size()) {
  std::map<std::string, NodeId> firsts;
  for (const CompactGraph& graph : graphs) {
    firsts.try_emplace(graph.head.sector, static_cast<NodeId>(nodes));
    nodes += graph.nodes.size();
    usedSectors += graph.nodes.empty() ? 0U : 1U;
    for (const RecordId id : graph.cover) ++cover.at(static_cast<std::size_t>(graph.coverAt(id).height));
    for (NodeId id = 0; id < graph.nodes.size(); ++id) {
      inAir += graph.nodes[id].inAir ? 1U : 0U;
      if (!graph.nodes[id].hasSight) continue;
      for (const NodeRun run : graph.nodeLessEdges(id).sees) sightPairs += run.count;
    }
  }
  components = nodes;
  UnionFind joined(nodes);
  std::array<std::size_t, 256> byType{};
  for (NodeId own = 0; const CompactGraph& graph : graphs) {
    for (const auto& edge : graph.edges) {
      ++byType[static_cast<std::size_t>(edge.type)];
      if (!carriesAgent(edge.type) || (edge.leavesSector && sectors == 1)) continue;
      const NodeId first = edge.leavesSector ? firsts.at(graph.edge(edge).sector) : own;
      if (joined.join(own + edge.from, first + edge.to)) --components;
    }
    own += static_cast<NodeId>(graph.nodes.size());
  }
  for (std::size_t type = 0; type < byType.size(); ++type) {
    if (byType[type] > 0) edges[static_cast<EdgeType>(type)] = byType[type];
  }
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

std::size_t portalCount(const Scene& scene) { return totalSize(scene.sectors, &Sector::portals); }

std::string describe(const Frame& frame) {
  return "up axis " + std::string(nameOf(frame.up)) + ", " + formatExact(frame.unitsPerMetre) +
         (frame.unitsPerMetre == 1 ? " unit a metre" : " units a metre");
}

std::string describe(const Scene& scene) {
  return countOf(triangleCount(scene), "triangle") + " in " +
         countOf(totalSize(scene.sectors, &Sector::objects), "object") +
         (sectorCount(scene) > 1
              ? ", " + countOf(sectorCount(scene), "sector") + ", " + countOf(portalCount(scene), "portal")
              : "") +
         "; " + describe(scene.frame);
}

std::string describe(const GraphCounts& counts) {
  std::vector<std::string> types;
  std::size_t edges = 0;
  for (const auto& [type, count] : counts.edges) {
    types.push_back(std::to_string(count) + " " + std::string(nameOf(type)));
    edges += count;
  }
  return countOf(counts.nodes, "node") +
         (counts.inAir > 0 ? " (" + std::to_string(counts.inAir) + " in the air), " : ", ") + countOf(edges, "edge") +
         (types.empty() ? "" : " (" + joined(types) + ")") + ", " + countOf(counts.components, "component") +
         (counts.sectors == 1
              ? ""
              : " in " + std::to_string(counts.usedSectors) + " of " + countOf(counts.sectors, "sector"));
}

std::string describeTactics(const GraphCounts& counts) {
  const auto [low, full] = counts.cover;
  return (low + full > 0 ? "  cover: " + std::to_string(low) + " low, " + std::to_string(full) + " full\n" : "") +
         (counts.sightPairs > 0 ? "  sight: " + countOf(counts.sightPairs, "pair") + " of nodes\n" : "");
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
