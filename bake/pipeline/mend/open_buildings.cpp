// From within, a hut of single sheets that face outward looks like a solid. Only an open doorway tells them apart.
#include <algorithm>

#include "bake/core/box_tree.h"
#include "bake/core/parallel.h"
#include "bake/geometry/distance.h"
#include "bake/pipeline/mend/steps.h"
#include "bake/surface/body.h"

namespace navbake {
namespace {

/// The walls of an open shell, if they face outward and stand round a fair share of its bounds.
std::vector<std::uint32_t> outerWallsOf(const Shell& shell, const SolidMesh& mesh, const AgentProfile& agent) {
  constexpr double kLeastShare = 0.1;  // a long hall with a pitched roof, set aslant, has 0.15
  const Vec3 size = shell.bounds.size();
  if (shell.closed || shell.bottomless || size.z < agent.height || std::min(size.x, size.y) < 2 * agent.radius) {
    return {};
  }
  std::vector<std::uint32_t> walls;
  std::array<double, 2> volumes{};  // between the middle and the walls that face away from it, and the others
  for (const std::uint32_t i : shell.triangles) {
    const Triangle triangle = mesh.triangles[i];
    const Vec3 normal = triangle.areaNormal();
    if (normal.z * normal.z >= dot(normal, normal) / 2) continue;
    walls.push_back(i);
    const Vec3 outward =
        (triangle.a + triangle.b + triangle.c) * (1.0 / 3) - mix(shell.bounds.lo, shell.bounds.hi, 0.5);
    const double volume = dot(plan(normal), plan(outward)) / 4;
    volumes.at(volume > 0 ? 0 : 1) += std::abs(volume);
  }
  // Blocks and thick walls that are welded together have about as many that face each way.
  if (volumes[0] < std::max(kLeastShare * size.x * size.y * size.z, 4 * volumes[1])) walls.clear();
  return walls;
}

/// A steep side of a wall that no other wall of its shell shares.
struct Jamb {
  Vec3 from;
  Vec3 to;
  Vec2 inward;  // one unit past the side, and one behind the wall
  const Shell* shell = nullptr;

  [[nodiscard]] Box3 surroundings(const AgentProfile& agent) const {
    const Box3 box = boxAround(from, to);
    return column(plan(box).grown(3 * agent.radius), box.lo.z - agent.height / 2, box.hi.z + agent.radius);
  }

  /// Whether the agent's waist has room just inside it, over one of the triangles that are near.
  [[nodiscard]] bool isOpen(std::span<const Triangle> near, const AgentProfile& agent) const {
    const Vec2 middle = plan(mix(from, to, 0.5));
    const Vec2 offset = inward * (0.9 * agent.radius);
    return std::ranges::any_of(near, [&](const Triangle& floor) {
      const std::array corners{floor.a, floor.b, floor.c};
      if (!encloses(corners, middle + offset) || normalized(floor.areaNormal()).z < leastWalkableUpward(agent)) {
        return false;
      }
      const double share = (fanHeight(corners, middle + offset) + agent.height / 2 - from.z) / (to.z - from.z);
      const Vec3 waist = mix(from, to, share) + atHeight(offset, 0);
      return share >= 0 && share <= 1 && std::ranges::none_of(near, [&](const Triangle& each) {
               return nearestToTriangle(waist, waist, each.a, each.b, each.c).squaredGap() <
                      std::pow(std::min(agent.radius, agent.height / 3), 2);
             });
    });
  }
};

void addJambs(const Shell& shell, const SolidMesh& mesh, const AgentProfile& agent, std::vector<Jamb>& jambs) {
  const std::vector<std::uint32_t> walls = outerWallsOf(shell, mesh, agent);
  std::vector<std::uint64_t> sides;
  sides.reserve(3 * walls.size());
  for (const std::uint32_t i : walls) {
    const auto& [a, b, c] = mesh.shells.corners[i];
    sides.insert(sides.end(), {sideKey(a, b), sideKey(b, c), sideKey(c, a)});
  }
  std::ranges::sort(sides);
  for (const std::uint32_t i : walls) {
    const Triangle triangle = mesh.triangles[i];
    const std::array points{triangle.a, triangle.b, triangle.c, triangle.a};
    const auto& corners = mesh.shells.corners[i];
    for (std::size_t k = 0; k < 3; ++k) {
      const Vec3 along = points[k + 1] - points[k];
      if (std::abs(along.z) <= length(plan(along)) ||
          std::ranges::binary_search(sides, sideKey(corners[(k + 1) % 3], corners[k]))) {
        continue;
      }
      const Vec2 front = normalized(plan(triangle.areaNormal()));
      jambs.push_back({points[k], points[k + 1], leftOf(front) * std::copysign(1.0, along.z) - front, &shell});
    }
  }
}

}  // namespace

std::set<const Shell*> openBuildings(const Sector& sector, std::span<const SolidMesh> meshes,
                                     const AgentProfile& agent) {
  const auto jambs = parallelCollect<Jamb>(meshes.size(), [&](std::size_t i, std::vector<Jamb>& found) {
    for (const Shell& shell : meshes[i].shells.all) addJambs(shell, meshes[i], agent, found);
  });
  if (jambs.empty()) return {};
  const BoxTree tree = BoxTree::of(jambs, [&](const Jamb& jamb) { return jamb.surroundings(agent); });
  std::vector<std::vector<std::uint32_t>> near(jambs.size());
  for (const Triangle& triangle : sector.triangles) {
    if (!sector.blocks(triangle)) continue;
    tree.forEach(triangle.bounds(), [&](std::uint32_t jamb) { near[jamb].push_back(triangle.number); });
  }
  std::set<const Shell*> found;
  for (std::size_t i = 0; i < jambs.size(); ++i) {
    if (found.contains(jambs[i].shell)) continue;
    const auto triangles = listOf(near[i], [&](std::uint32_t k) { return sector.triangles[k]; });
    if (jambs[i].isOpen(triangles, agent)) found.insert(jambs[i].shell);
  }
  return found;
}

}  // namespace navbake
