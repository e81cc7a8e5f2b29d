#include "bake/runtime/ground/mesh.h"

namespace navbake::runtime {

Vec2 Mesh::pointIn(PolygonId id, Vec2 p) const {
  const std::span<const Vec3> outline = ring(id);
  const auto isInside = [&](Vec2 q) {
    for (SideId side = polygons[id].firstSide; side < polygons[id].endSide; ++side) {
      const Vec2 along = leftOf(side) - rightOf(side);
      const double inset = cross(along, q - rightOf(side));
      if (inset <= 0 || inset * inset < 1e-18 * dot(along, along)) return false;
    }
    return true;
  };
  if (!isInside(p)) {
    const Vec2 nearest = nearestIn(id, p);
    const Vec2 middle = plan(meanCorner(outline));
    const double room = distance(nearest, middle);
    p = nearest;
    for (double shift = 1e-8; !isInside(p) && p != middle;) {
      p = shift < room ? mix(nearest, middle, shift / room) : middle;
      shift *= 4;
    }
  }
  return p;
}

Vec2 Mesh::nearestIn(PolygonId id, Vec2 p) const {
  if (encloses(ring(id), p)) return p;
  Vec2 best = p;
  double least = kInfinity;
  for (SideId side = polygons[id].firstSide; side < polygons[id].endSide; ++side) {
    const Vec2 nearest = nearestOnSegment(p, rightOf(side), leftOf(side));
    if (const double squared = dot(nearest - p, nearest - p); squared < least) {
      best = nearest;
      least = squared;
    }
  }
  return least < 1e-18 ? p : best;
}

SideId Mesh::exitOf(PolygonId id, Vec2 from, Vec2 to) const {
  const Vec2 heading = to - from;
  // A line that grazes the outline by less than the file's rounding goes on.
  const double graze = kFileRounding * length(heading);
  SideId exit = kNone;
  double best = kInfinity;
  for (SideId side = polygons[id].firstSide; side < polygons[id].endSide; ++side) {
    const Vec2 right = rightOf(side);
    const Vec2 left = leftOf(side);
    const double miss = std::max({cross(heading, right - from), cross(left - from, heading), 0.0});
    if (miss > graze || cross(heading, left - right) <= 0) continue;
    const bool wall = sides[side].beyond == kNone;
    const double past = -cross(left - right, to - right);
    if (past <= (wall ? kFileRounding * distance(right, left) : 0)) {
      if (miss == 0 && past <= 0) return kNone;
      continue;
    }
    const double rank = wall ? graze + miss : miss;
    if (rank >= best) continue;
    best = rank;
    exit = side;
  }
  return exit != kNone || distance(nearestIn(id, to), to) <= 2 * kFileRounding ? exit : kAstray;
}

}  // namespace navbake::runtime
