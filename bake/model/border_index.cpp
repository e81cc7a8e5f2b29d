#include "bake/model/border_index.h"

#include <array>

namespace navbake {

Pinch pinchBetween(Vec3 from, Vec3 to, const Border& border) {
  const Vec2 p = plan(from);
  const Vec2 q = plan(to);
  const Vec2 a = plan(border.from);
  const Vec2 b = plan(border.to);
  const auto pinchAt = [&](double onLeg, double onBorder) {
    return Pinch{distance(mix(p, q, onLeg), mix(a, b, onBorder)), mix(from, to, onLeg),
                 mix(border.from, border.to, onBorder)};
  };
  if (p == q) return pinchAt(0, nearestFraction(p, a, b));
  if (cross(q - p, a - p) * cross(q - p, b - p) < 0 && cross(b - a, p - a) * cross(b - a, q - a) < 0) {
    return pinchAt(cross(a - p, b - a) / cross(q - p, b - a), cross(a - p, q - p) / cross(q - p, b - a));
  }
  // As fractions of the leg and of the border.
  const std::array<Vec2, 4> pairs{{{0, nearestFraction(p, a, b)},
                                   {1, nearestFraction(q, a, b)},
                                   {nearestFraction(a, p, q), 0},
                                   {nearestFraction(b, p, q), 1}}};
  Vec2 nearest;
  double least = kInfinity;
  for (const Vec2 pair : pairs) {
    const Vec2 gap = mix(p, q, pair.x) - mix(a, b, pair.y);
    if (dot(gap, gap) >= least) continue;
    least = dot(gap, gap);
    nearest = pair;
  }
  return pinchAt(nearest.x, nearest.y);
}

}  // namespace navbake
