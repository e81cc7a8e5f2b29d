// A start drops to the first solid face below it, from an eighth of the agent's height above, since markers often sink
// a little into the ground. If the agent cannot stand there, it moves to the nearest standable place in sight.
#include "bake/pipeline/starts.h"

#include "bake/core/lists.h"

namespace navbake {

std::optional<Vec3> dropToGround(Vec3 point, const Collision& collision, const AgentProfile& agent) {
  const Vec3 origin = raised(point, sinkAllowance(agent));
  const auto hit = collision.castRay(origin, {0, 0, -1});
  if (!hit) return std::nullopt;
  return raised(origin, -hit->distance);
}

std::optional<Spot> nearestStandable(Vec3 ground, const Surface& surface, const Collision& collision, double reach) {
  const AgentProfile& agent = surface.agent();
  if (const auto spot = surface.locate(ground); spot && std::abs(spot->position.z - ground.z) <= agent.step) {
    return spot;
  }
  const std::vector<Spot> spots = surface.spotsNear(ground, reach);
  const auto inSight = [&](const Spot& spot, double eye) {
    const Vec3 way = spot.position - ground;
    return !collision.castRay(raised(ground, eye), normalized(way), length(way));
  };
  // At the knee first, so that a low wall is not crossed while there is room on this side of it.
  for (const double eye : {mix(agent.step, agent.height, 0.05), agent.height * 0.9}) {
    for (const Spot& spot : spots) {
      if (inSight(spot, eye)) return spot;
    }
  }
  return std::nullopt;
}

std::vector<bool> cellsReachedFrom(std::span<const Spot> starts, const Surface& surface,
                                   const std::function<bool(const Cell&, const Cell&)>& allows) {
  std::vector<bool> reached(surface.cells().size());
  auto waiting = listOf(starts, &Spot::cell);
  while (!waiting.empty()) {
    const CellId cell = waiting.back();
    waiting.pop_back();
    if (reached[cell]) continue;
    reached[cell] = true;
    for (const Passage& passage : surface.cells()[cell].passages) {
      if (!allows || allows(surface.cells()[cell], surface.cells()[passage.to])) waiting.push_back(passage.to);
    }
  }
  return reached;
}

}  // namespace navbake
