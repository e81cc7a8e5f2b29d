#include "plugins/annotators/climb/zip_line.h"

#include "bake/links/scout.h"

namespace navbake {
namespace {

/// The underside of a rope at even steps from one end to the other, seen from above. It may sag.
std::vector<Vec3> lineOf(const Prop& rope, Vec3 top, Vec3 bottom, double spacing) {
  const Vec2 way = normalized(plan(bottom - top));
  const auto along = [&](Vec3 p) { return dot(plan(p - top), way) / spacing; };
  std::vector<Box3> slices(static_cast<std::size_t>(along(bottom)) + 1);
  for (std::size_t i = 0; i < rope.points.size(); ++i) {
    const auto [a, b] = std::minmax({rope.points[i], rope.points[i % 3 == 2 ? i - 2 : i + 1]},
                                    [&](Vec3 p, Vec3 q) { return along(p) < along(q); });
    for (auto k = static_cast<std::size_t>(std::max(0.0, std::ceil(along(a))));
         k < slices.size() && static_cast<double>(k) < along(b); ++k) {
      slices[k].add(mix(a, b, (static_cast<double>(k) - along(a)) / (along(b) - along(a))));
    }
  }
  std::vector<Vec3> line;
  for (const Box3& slice : slices) {
    if (!slice.empty()) line.push_back(atHeight(plan(mix(slice.lo, slice.hi, 0.5)), slice.lo.z));
  }
  return line;
}

}  // namespace

std::optional<Link> zipLineOf(const Prop& rope, const Arena& arena) {
  const AgentProfile& agent = arena.agent;
  const Vec3 top = std::ranges::max(rope.points, {}, &Vec3::z);
  const Vec3 bottom = std::ranges::max(rope.points, {}, [&](Vec3 p) { return distance(plan(p), plan(top)); });
  const double span = distance(plan(top), plan(bottom));
  if (top.z - bottom.z > span || top.z - bottom.z < std::max(agent.step, span / 50)) return std::nullopt;

  std::vector<Vec3> feet = lineOf(rope, top, bottom, std::max(agent.radius / 2, span / 500));
  std::vector<std::pair<std::size_t, Vec3>> stands;  // under the line, within a short hop of it
  for (std::size_t i = 0; i < feet.size(); ++i) {
    const auto below =
        arena.collision.castRay(feet[i], {0, 0, -1}, agent.height + std::max(agent.step, agent.jumpHeight));
    const auto spot = below ? arena.surface.locate(raised(feet[i], -below->distance)) : std::nullopt;
    feet[i].z -= agent.height;
    if (spot && spot->position.z <= feet[i].z) stands.emplace_back(i, spot->position);
  }
  // The longest stretch with nothing to stand on is the ride.
  std::size_t last = 0;
  for (std::size_t i = 1; i < stands.size(); ++i) {
    if (last == 0 || stands[i].first - stands[i - 1].first > stands[last].first - stands[last - 1].first) last = i;
  }
  if (last == 0 || stands[last].first - stands[last - 1].first < 2) return std::nullopt;
  const auto [on, start] = stands[last - 1];
  const auto [off, end] = stands[last];
  Link link{EdgeType::kRope,
            {start, feet[on]},
            {.kind = "zip", .object = rope.name(), .properties = ownProperties(rope.object->properties)}};
  for (std::size_t i = on + 1; i < off; ++i) {
    if (distance(feet[i], nearestOnSegment(feet[i], link.route.back(), feet[i + 1])) > 0.01) {
      link.route.push_back(feet[i]);
    }
  }
  link.route.insert(link.route.end(), {feet[off], end});
  return tryLink(link, arena) ? std::optional(link) : std::nullopt;
}

}  // namespace navbake
