#include <set>

#include "bake/runtime/tiles/tile.h"

namespace navbake::runtime {
namespace {

/// So few that an estimate stays quick.
constexpr std::size_t kMostShortcutBoxes = 8;

void addToBoxes(std::vector<Box3>& boxes, Vec3 point) {
  const auto gap = [&](const Box3& box) { return distance(point, nearestIn(box, point)); };
  const auto nearest = std::ranges::min_element(boxes, {}, gap);
  if (boxes.empty() || (boxes.size() < kMostShortcutBoxes && gap(*nearest) > 2)) {
    boxes.push_back({point, point});
  } else {
    nearest->add(point);
  }
}

void appendBends(const Edge& edge, Vec3 start, Vec3 end, const Directory& directory, std::vector<Offset>& bends) {
  const Frame& frame = directory.frame;
  const auto add = [&](Vec3 point) { bends.push_back(Offset::of(frame.toWorking(point) - start)); };
  if (edge.action && edge.action->launch) {
    std::vector<Vec3> route = edge.vias;
    route.insert(route.begin(), frame.toFile(start));
    route.push_back(frame.toFile(end));
    route = travelledBy(edge, std::move(route), frame.toFile({0, 0, -directory.agent.gravity}));
    for (const Vec3 point : std::span(route).subspan(1, route.size() - 2)) add(point);
  } else {
    for (const Vec3 via : edge.vias) add(via);
  }
  if (!edge.action) return;
  if (const auto& warp = edge.action->warp) add(warp->inverse()(frame.toFile(end)));
}

}  // namespace

void Shortcuts::add(Vec3 from, Vec3 to) {
  addToBoxes(entrances, from);
  addToBoxes(exits, to);
}

StoredEdge storeEdge(const Edge& edge, EdgeId id, Vec3 start, Vec3 end, Directory& directory, Tile& tile) {
  const double units = directory.frame.unitsPerMetre;
  StoredEdge stored{.size = static_cast<float>(edge.size ? *edge.size / units : directory.agent.radius),
                    .type = edge.type,
                    .firstBend = static_cast<std::uint32_t>(tile.bends.size()),
                    .warps = edge.action && edge.action->warp,
                    .hasDetails = edge.action || !isPlain(edge.type),
                    .exposure = static_cast<float>(edge.exposure.value_or(0)),
                    .length = edge.length / units,
                    .cost = edge.cost / units};
  appendBends(edge, start, end, directory, tile.bends);
  stored.endBend = static_cast<std::uint32_t>(tile.bends.size());
  if (stored.hasDetails) stored.details = &*tile.details.emplace_back(edge);
  if (edge.action) {
    std::set<std::string> names{edge.action->object};
    for (const Obstacle& obstacle : edge.action->obstacles) names.insert(obstacle.object);
    names.erase("");
    for (const std::string& name : names) directory.objects[name].push_back(id);
    for (unsigned type = 0; isOnFoot(edge.type) && isOnFoot(EdgeType(type)); ++type) {
      if (edge.action->kind.find(nameOf(EdgeType(type))) != std::string::npos) {
        stored.otherTypes |= static_cast<std::uint8_t>(1U << type);
      }
    }
  }
  const double least = directory.leastRate * distance(start, end);
  if (stored.cost >= least - kFileRounding) {
    stored.cost = std::max(stored.cost, least);
  } else if (carriesAgent(edge.type)) {
    directory.shortcuts.add(start, end);
  }
  directory.warps = directory.warps || stored.warps;
  if (edge.type == EdgeType::kGrenade) directory.throws.push_back(id);
  return stored;
}

}  // namespace navbake::runtime
