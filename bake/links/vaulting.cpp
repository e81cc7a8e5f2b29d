#include "bake/links/vaulting.h"

#include "bake/collision/corridor.h"
#include "bake/links/ballistics.h"
#include "bake/links/link_check.h"

namespace navbake {

std::optional<double> clearingHeight(Vec2 from, Vec2 to, double lowest, double highest, const Arena& arena) {
  const Capsule capsule = wholeCapsuleOf(arena.agent);
  const Vec2 end = normalized(to - from) * capsule.radius;
  const Corridor corridor{from - end, to + end, capsule.radius, {-kInfinity, kInfinity}};
  // The highest thing that is touched lifts the feet to its top.
  for (double height = lowest + kFootClearance; height <= highest + 1.1 * kFootClearance;) {
    const Vec3 feet = atHeight(from, height);
    const Capsule placed = capsule.moved(feet);
    double top = -kInfinity;
    double candidate = 0;
    const auto isHigher = [&](const Triangle& triangle) {
      if (triangle.bounds().hi.z <= top) return false;
      candidate = std::max(boxAround(partIn(corridor, triangle)).hi.z, height);
      return candidate > top;
    };
    while (top <= highest && arena.collision.touches(placed, atHeight(to - from, 0), isHigher)) top = candidate;
    if (top == -kInfinity) return height;
    height = top + kFootClearance;
  }
  return std::nullopt;
}

std::vector<Vec3> routeOver(Vec3 from, double top, Vec3 to) {
  std::vector<Vec3> route{from};
  for (const Vec3 end : {from, to}) {
    if (top - end.z > 2 * kFootClearance) route.push_back(atHeight(plan(end), top));
  }
  route.push_back(to);
  return route;
}

std::optional<Link> vaultBetween(Vec3 from, Vec3 to, const Arena& arena) {
  const AgentProfile& agent = arena.agent;
  const auto clear = clearingHeight(plan(from), plan(to), std::max(from.z, to.z), from.z + highestClimb(agent), arena);
  const double top = clear.value_or(from.z) - kFootClearance;
  if (!clear || top - from.z <= agent.step) return std::nullopt;
  const bool onto = top - to.z <= agent.step && to.z - from.z > agent.step;
  const bool mantles = top - from.z > (agent.vaults ? agent.vaultHeight + 1e-3 : 0) && agent.mantleHeight > 0;
  if (mantles && (!onto || (agent.jumps && top - from.z <= agent.jumpHeight))) return std::nullopt;
  Box3 obstacle;
  const Corridor line{plan(from), plan(to), agent.radius / 10, {from.z + agent.step, top + kFootClearance}};
  forEachPartIn(line, arena.collision, [&](const Convex3& part) {
    for (const Vec3 corner : part) obstacle.add(corner);
  });
  if (obstacle.empty()) return std::nullopt;  // only the capsule's side would touch
  const char* kind = onto ? "onto" : "over";
  return Link{EdgeType::kVault,
              routeOver(from, *clear, to),
              {.kind = mantles ? "mantle" : kind, .height = top - from.z, .depth = obstacle.size().x}};
}

}  // namespace navbake
