#include "bake/pipeline/sectors/placement.h"

#include "bake/core/text.h"
#include "bake/pipeline/starts.h"

namespace navbake {

std::vector<std::size_t> sectorsUnder(Vec3 point, std::span<const PreparedSector> sectors) {
  const auto heights = listOf(sectors, [&](const PreparedSector& prepared) {
    const auto ground = dropToGround(point, prepared.surface, prepared.collision);
    return ground && !prepared.zones.at(*ground).beyond ? ground->z : -kInfinity;
  });
  const double highest = std::ranges::max(heights);
  std::vector<std::size_t> found;
  for (std::size_t i = 0; i < sectors.size(); ++i) {
    // Strictly above, so that a sector with no ground fails even when none has any.
    if (heights[i] > highest - sectors[i].surface.agent().step - 0.001) found.push_back(i);
  }
  return found;
}

std::optional<std::string> placeStart(const std::string& name, Vec3 position, std::span<PreparedSector> sectors,
                                      const Frame& frame) {
  const std::vector<std::size_t> under = sectorsUnder(position, sectors);
  bool placed = false;
  for (const std::size_t index : under) {
    PreparedSector& prepared = sectors[index];
    const AgentProfile& agent = prepared.surface.agent();
    const Vec3 ground = dropToGround(position, prepared.surface, prepared.collision).value_or(position);
    const auto spot = nearestStandable(ground, prepared.surface, prepared.collision, 2 + 2 * agent.radius);
    if (spot) prepared.starts.push_back(*spot);
    placed = placed || spot;
  }
  if (placed) return std::nullopt;
  const std::string subject = name + " at " + formatPoint(frame.toFile(position));
  for (const PreparedSector& prepared : sectors) {
    const Vec3 probe = raised(position, sinkAllowance(prepared.surface.agent()));
    const auto lid = prepared.collision.castRay(probe, {0, 0, 1});
    if (!lid || !prepared.collision.insideSolid(probe)) continue;
    return subject + " is inside the solid " +
           inQuotes(prepared.sector.objects[prepared.sector.triangles[lid->triangle].object].name) +
           ", which --flip would make a room";
  }
  return subject + (under.empty() ? " has no ground under it" : " has no ground near it that the agent can stand on");
}

}  // namespace navbake
