
#include "bake/runtime/search/slide.h"

namespace navbake::runtime {
namespace {

/// One move looks at no more, which is enough for the slivers round a corner.
constexpr std::size_t kMostPolygons = 32;

}  // namespace

/// Mesh::placeIn keeps inside the line of every side, and rounding may turn that of a tiny side across the polygon.
Place standingAt(const Mesh& mesh, PolygonId polygon, Vec2 point) {
  const Place inside = mesh.placeIn(polygon, point);
  if (distance(plan(inside.position), point) < 3 * kFileRounding) return inside;
  return {atHeight(point, fanHeight(mesh.ring(polygon), point)), polygon};
}

/// The point nearest to the target in any polygon that is joined to the first within the circle about the move. Paths
/// run along walls and through corners, where asking which side a line leaves by would hang on rounding.
Place slide(const QueryFilter& filter, const Place& from, Vec2 shift) {
  const Mesh& mesh = filter.mesh();
  const Vec2 target = plan(from.position) + shift;
  const Vec2 middle = target - shift * 0.5;
  const double reach = length(shift) / 2 + kFileRounding;
  std::array<PolygonId, kMostPolygons> found;  // NOLINT(*-member-init): only the first `count` are read
  found[0] = from.polygon;
  std::size_t count = 1;
  PolygonId bestPolygon = from.polygon;
  Vec2 best = plan(from.position);
  for (std::size_t i = 0; i < count; ++i) {
    const Vec2 nearest = mesh.nearestIn(found[i], target);
    if (nearest == target) return standingAt(mesh, found[i], target);
    if (dot(nearest - target, nearest - target) < dot(best - target, best - target)) {
      best = nearest;
      bestPolygon = found[i];
    }
    const MeshFace& face = mesh.polygons[found[i]];
    for (SideId side = face.firstSide; side < face.endSide && count < found.size(); ++side) {
      const PolygonId beyond = mesh.sides[side].beyond;
      if (beyond == kNone || std::ranges::count(std::span(found).first(count), beyond) > 0) continue;
      const Vec2 way = nearestOnSegment(middle, mesh.rightOf(side), mesh.leftOf(side)) - middle;
      if (dot(way, way) <= reach * reach && filter.letsThrough(side)) found[count++] = beyond;
    }
  }
  return standingAt(mesh, bestPolygon, best);
}

bool canWalkTo(const QueryFilter& filter, const Place& from, Vec3 point) {
  const PolygonId last = filter.mesh().trace(from, plan(point), [&](SideId side) { return filter.letsThrough(side); });
  return last != kNone &&
         std::abs(filter.mesh().placeIn(last, plan(point)).position.z - point.z) < floorGapOf(filter.store().agent);
}

}  // namespace navbake::runtime
