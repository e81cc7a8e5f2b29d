// A start drops to the first ground below it, from an eighth of the agent's height above, since markers often sink
// a little into the ground. If the agent cannot stand there, it moves to the nearest standable place in sight.
#include "bake/pipeline/starts.h"

#include "bake/core/lists.h"
#include "bake/surface/tolerances.h"

namespace navbake {

std::optional<Vec3> dropToGround(Vec3 point, const Surface& surface, const Collision& collision) {
  const Vec3 origin = raised(point, sinkAllowance(surface.agent()));
  const auto hit = collision.castRay(origin, {0, 0, -1});
  double height = hit ? origin.z - hit->distance : -kInfinity;
  // The ray may have slipped between planks or through a grating.
  const Interval passed{height + surface.agent().step, origin.z};
  const Box2 under = Box2{plan(point), plan(point)}.grown(kShortest);
  surface.ground().tree().forEach(column(under, std::max(passed.lo, -kWorldLimit), passed.hi), [&](std::uint32_t i) {
    const Piece& piece = surface.ground().pieces()[i];
    const Vec3 nearest = piece.plane.lift(nearestInConvex(piece.outline, plan(point)));
    if (under.contains(plan(nearest)) && nearest.z > passed.lo && nearest.z <= passed.hi) {
      height = std::max(height, nearest.z);
    }
  });
  return height > -kInfinity ? std::optional(atHeight(plan(point), height)) : std::nullopt;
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
