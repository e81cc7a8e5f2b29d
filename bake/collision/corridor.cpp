#include "bake/collision/corridor.h"

namespace navbake {

Convex3 partIn(const Corridor& corridor, const Triangle& triangle) {
  const double size = distance(corridor.from, corridor.to);
  const Vec2 along = size > 0 ? (corridor.to - corridor.from) * (1 / size) : Vec2{1, 0};
  Convex3 part;
  for (const Vec3 corner : {triangle.a, triangle.b, triangle.c}) {
    const Vec2 offset = plan(corner) - corridor.from;
    part.push_back({dot(offset, along), cross(along, offset), corner.z});
  }
  // Each clip leaves nothing if it fails.
  static_cast<void>(clip(part, [&](Vec3 p) { return corridor.halfWidth - p.y; }) &&
                    clipToBox(part, {{0, -corridor.halfWidth}, {size, kInfinity}}) &&
                    clip(part, [&](Vec3 p) { return p.z - corridor.heights.lo; }) &&
                    clip(part, [&](Vec3 p) { return corridor.heights.hi - p.z; }));
  return part;
}

void forEachPartIn(const Corridor& corridor, const Collision& collision,
                   const std::function<void(const Convex3&)>& visit) {
  // Triangles are found by spheres, so a long corridor is covered by a chain of them.
  const double size = distance(corridor.from, corridor.to);
  const int links = static_cast<int>(std::clamp(std::ceil(size / std::max(corridor.heights.size(), 1.0)), 1.0, 1024.0));
  const double radius = length(Vec3{size / links / 2, corridor.halfWidth, corridor.heights.size() / 2});
  const Box3 bounds =
      column(boxAround(corridor.from, corridor.to).grown(corridor.halfWidth), corridor.heights.lo, corridor.heights.hi);
  const std::function<void(const Triangle&)> test = [&](const Triangle& triangle) {
    if (!bounds.touches(triangle.bounds())) return;
    if (const Convex3 part = partIn(corridor, triangle); !part.empty()) visit(part);
  };
  for (int link = 0; link < links; ++link) {
    collision.forEachNear(
        {atHeight(mix(corridor.from, corridor.to, (link + 0.5) / links), corridor.heights.middle()), radius}, test);
  }
}

}  // namespace navbake
