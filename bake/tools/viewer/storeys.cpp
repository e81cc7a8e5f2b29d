#include "bake/tools/viewer/storeys.h"

#include <algorithm>

#include "bake/core/lists.h"
#include "bake/core/ring.h"
#include "bake/core/text.h"
#include "bake/tools/viewer/floors.h"

namespace navbake {
namespace {

/// Methods share their ground, so one graph can stand for each sector. One that has no nodes in any is left out.
Sectors oneOfEachSector(std::span<const Graph> graphs, const std::string& agent) {
  Sectors sectors;
  std::set<std::string> seen;
  for (const Graph& graph : graphs) {
    if (graph.agent.name == agent && !graph.nodes.empty() && seen.insert(graph.sector).second) {
      sectors.push_back(&graph);
    }
  }
  return sectors;
}

/// Round all that any method draws on a storey.
Box2 areaOf(const Storey& storey, std::span<const Graph> graphs, const std::string& agent) {
  Box2 area;
  const auto add = [&](std::span<const Vec3> points, double height) {
    if (!storey.holds(height)) return;
    for (const Vec3 point : points) area.add(plan(point));
  };
  for (const Graph& graph : graphs) {
    if (graph.agent.name != agent || !storey.sectors.contains(graph.sector)) continue;
    for (const Node& node : graph.nodes) {
      add({&node.position, 1}, node.position.z);
      add(node.polygon, node.position.z);
      add(node.domain, node.position.z);
    }
    for (const SurfaceCell& cell : graph.surface) add(cell.corners, meanCorner(cell.corners).z);
    for (const Border& border : graph.boundary) add(std::array{border.from, border.to}, border.from.z);
  }
  if (area.empty()) area.add(Vec2{});
  return area;
}

/// Parts sectors that lie further apart than they are wide, since a plan of both would be nearly all blank.
std::vector<Sectors> neighbourhoodsOf(const Sectors& sectors) {
  struct Neighbourhood {
    Sectors sectors;
    Box2 box;
  };
  const auto reachOf = [](const Box2& box) { return box.grown(std::max(box.size().x, box.size().y)); };
  std::vector<Neighbourhood> found;
  for (const Graph* graph : sectors) {
    Neighbourhood own{{graph}, plan(boundsOf(*graph))};
    for (const Border& border : graph->boundary) own.box.add(plan(border.from));
    const auto isNear = [&](const Neighbourhood& other) {
      return reachOf(own.box).touches(other.box) || reachOf(other.box).touches(own.box);
    };
    for (auto other = std::ranges::find_if(found, isNear); other != found.end();
         other = std::ranges::find_if(found, isNear)) {
      own.sectors.insert(own.sectors.begin(), other->sectors.begin(), other->sectors.end());
      for (const Vec2 corner : {other->box.lo, other->box.hi}) own.box.add(corner);
      found.erase(other);
    }
    found.push_back(std::move(own));
  }
  return listOf(found, &Neighbourhood::sectors);
}

std::string nameOfSpace(const Sectors& space) {
  const std::string first = "sector " + inQuotes(space[0]->sector);
  return space.size() == 1 ? first : first + " and " + countOf(space.size() - 1, "other");
}

std::string nameOfFloor(std::size_t index, const Storey& storey, const Frame& frame) {
  const std::string name = "floor " + std::to_string(index + 1);
  if (index == 0) return name + " (under " + formatHeight(storey.top, frame) + ")";
  return name + " (from " + formatHeight(storey.bottom, frame) + ")";
}

}  // namespace

std::vector<Storey> storeysOf(std::span<const Graph> graphs, const std::string& agent, const Frame& frame,
                              Floors floors) {
  // In metres. An upper floor has more room round it, for its links to the floor below.
  constexpr double kLeastRoom = 0.5;
  constexpr double kSurroundings = 4;
  std::vector<Sectors> spaces;
  for (const Sectors& space : spacesOf(oneOfEachSector(graphs, agent))) append(spaces, neighbourhoodsOf(space));
  if (spaces.empty()) spaces.emplace_back();  // an empty graph still gets its title
  std::vector<Storey> storeys;
  for (const Sectors& space : spaces) {
    Storey whole;
    for (const Graph* graph : space) whole.sectors.insert(graph->sector);
    whole.space = areaOf(whole, graphs, agent).grown(kLeastRoom);
    const std::vector<double> cuts = floors == Floors::kApart ? heightsBetweenFloors(space) : std::vector<double>();
    for (std::size_t i = 0; i <= cuts.size(); ++i) {
      Storey& storey = storeys.emplace_back(whole);
      if (i > 0) storey.bottom = cuts[i - 1];
      if (i < cuts.size()) storey.top = cuts[i];
      storey.area = areaOf(storey, graphs, agent).grown(kSurroundings).within(whole.space);
      if (storey.area.size().x <= 0 || storey.area.size().y <= 0) storey.area = whole.space;
      std::vector<std::string> names;
      if (spaces.size() > 1) names.push_back(nameOfSpace(space));
      if (!cuts.empty()) names.push_back(nameOfFloor(i, storey, frame));
      storey.name = joined(names);
    }
  }
  return storeys;
}

std::string formatHeight(double height, const Frame& frame) {
  const Vec3 point = frame.toFile({0, 0, height});
  return formatNumber(point.x + point.y + point.z, 2);
}

}  // namespace navbake
