#include "bake/pipeline/placement.h"

#include "bake/core/text.h"
#include "bake/pipeline/starts.h"

namespace navbake {

std::vector<std::size_t> areasUnder(Vec3 point, std::span<const Area> areas) {
  std::vector<double> heights;
  heights.reserve(areas.size());
  for (const Area& area : areas) {
    const auto ground = dropToGround(point, area.collision, area.surface.agent());
    heights.push_back(ground && !area.zones.at(*ground).beyond ? ground->z : -kInfinity);
  }
  const double highest = std::ranges::max(heights);
  std::vector<std::size_t> found;
  for (std::size_t i = 0; i < areas.size(); ++i) {
    // Strictly above, so that an area with no ground fails even when none has any.
    if (heights[i] > highest - areas[i].surface.agent().step - 0.001) found.push_back(i);
  }
  return found;
}

std::optional<std::string> placeStart(const std::string& name, Vec3 position, std::span<Area> areas,
                                      const Frame& frame) {
  const std::vector<std::size_t> under = areasUnder(position, areas);
  bool placed = false;
  for (const std::size_t index : under) {
    Area& area = areas[index];
    const AgentProfile& agent = area.surface.agent();
    const Vec3 ground = dropToGround(position, area.collision, agent).value_or(position);
    const auto spot = nearestStandable(ground, area.surface, area.collision, 2 + 2 * agent.radius);
    if (spot) area.starts.push_back(*spot);
    placed = placed || spot;
  }
  if (placed) return std::nullopt;
  const std::string subject = name + " at " + formatPoint(frame.toFile(position));
  for (const Area& area : areas) {
    const Vec3 probe = raised(position, sinkAllowance(area.surface.agent()));
    const auto lid = area.collision.castRay(probe, {0, 0, 1});
    if (!lid || !area.collision.insideSolid(probe)) continue;
    return subject + " is inside the solid " +
           inQuotes(area.sector.objects[area.sector.triangles[lid->triangle].object].name) +
           ", which --flip would make a room";
  }
  return subject + (under.empty() ? " has no ground under it" : " has no ground near it that the agent can stand on");
}

}  // namespace navbake
