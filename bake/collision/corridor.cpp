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
  // A long corridor that runs aslant is covered by a chain of boxes.
  constexpr double kWidestBox = 3;  // metres
  const Vec2 extent = boxAround(corridor.from, corridor.to).size();
  const int links = static_cast<int>(std::clamp(std::ceil(std::min(extent.x, extent.y) / kWidestBox), 1.0, 1024.0));
  const std::function<void(const Triangle&)> test = [&](const Triangle& triangle) {
    if (const Convex3 part = partIn(corridor, triangle); !part.empty()) visit(part);
  };
  const auto at = [&](double link) { return mix(corridor.from, corridor.to, link / links); };
  for (int link = 0; link < links; ++link) {
    collision.forEachIn(
        column(boxAround(at(link), at(link + 1)).grown(corridor.halfWidth), corridor.heights.lo, corridor.heights.hi),
        test);
  }
}

}  // namespace navbake
