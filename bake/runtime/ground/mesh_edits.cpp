#include "bake/runtime/ground/mesh_edits.h"

#include <numbers>

namespace navbake::runtime {
namespace {

/// Sets what follows from where a polygon's sides lie.
void chainSides(Mesh& mesh, PolygonId polygon) {
  const MeshFace& face = mesh.polygons[polygon];
  for (SideId id = face.firstSide; id < face.endSide; ++id) {
    MeshSide& side = mesh.sides[id];
    side.next = id + 1 == face.endSide ? face.firstSide : id + 1;
    side.polygon = polygon;
    side.vertex = id;
    if (side.twin != kNone) mesh.sides[side.twin].twin = id;
  }
}

/// Divides a side that has no neighbour, where it comes nearest to a point. `offset` counts from the first side.
void divideSide(Mesh& mesh, PolygonId polygon, std::uint32_t offset, Vec2 point) {
  const SideId old = mesh.polygons[polygon].firstSide;
  const std::uint32_t count = mesh.polygons[polygon].endSide - old;
  const Vec3 corner =
      mesh.pointOn(old + offset, nearestFraction(point, mesh.rightOf(old + offset), mesh.leftOf(old + offset)));
  const SideId first = takeSides(mesh, count + 1);
  for (std::uint32_t i = 0; i < count; ++i) {
    const SideId moved = first + i + (i > offset ? 1 : 0);
    mesh.sides[moved] = mesh.sides[old + i];
    mesh.corners[moved] = mesh.corners[old + i];
  }
  mesh.sides[first + offset + 1] = {.inserted = true};
  mesh.corners[first + offset + 1] = corner;
  mesh.sideRuns.giveBack(old, count);
  mesh.polygons[polygon].firstSide = first;
  mesh.polygons[polygon].endSide = first + count + 1;
  chainSides(mesh, polygon);
}

/// Makes a stretch of a side into a side of its own, and returns that.
SideId isolate(Mesh& mesh, PolygonId polygon, std::uint32_t offset, Vec2 from, Vec2 to, double tolerance) {
  const SideId side = mesh.polygons[polygon].firstSide + offset;
  const Vec2 start = mesh.rightOf(side);
  const Vec2 end = mesh.leftOf(side);
  const Vec2 along = normalized(end - start);
  if (dot(end - to, along) > tolerance) divideSide(mesh, polygon, offset, to);
  if (dot(from - start, along) > tolerance) divideSide(mesh, polygon, offset++, from);
  return mesh.polygons[polygon].firstSide + offset;
}

/// The stretch that the side from a to b shares with the one from c to d, which runs the other way.
std::optional<std::pair<Vec2, Vec2>> sharedStretch(Vec2 a, Vec2 b, Vec2 c, Vec2 d, double tolerance) {
  if (a == d && b == c) return std::pair(a, b);
  if (dot(b - a, c - d) <= 0 || !boxAround(a, b).grown(tolerance).touches(boxAround(c, d))) return std::nullopt;
  const Vec2 along = normalized(b - a + c - d);
  const Vec2 from = dot(d - a, along) > 0 ? d : a;
  const Vec2 to = dot(b - c, along) > 0 ? c : b;
  const auto isOnBoth = [&](Vec2 p) {
    return distance(p, nearestOnSegment(p, a, b)) <= tolerance && distance(p, nearestOnSegment(p, c, d)) <= tolerance;
  };
  if (dot(to - from, along) <= tolerance || !isOnBoth(from) || !isOnBoth(to)) return std::nullopt;
  return std::pair(from, to);
}

double angleAt(const Mesh& mesh, SideId corner) {
  const Vec2 before = mesh.rightOf(corner) - mesh.rightOf(mesh.previousOf(corner));
  const Vec2 after = mesh.leftOf(corner) - mesh.rightOf(corner);
  const double turn = std::atan2(cross(before, after), dot(before, after));
  // The tip of a sliver may round to a turn the other way.
  return turn < -3 ? 0 : std::numbers::pi - turn;
}

/// Whether the edge of the ground climbs or falls at a corner, which is given by the outermost sides that begin there.
/// The polygons are not asked, since a path must not depend on how the ground is cut.
bool outlineRisesAt(const Mesh& mesh, SideId rightmost, SideId leftmost) {
  const auto rises = [&](SideId from, SideId to) {
    const Vec3 along = mesh.corners[to] - mesh.corners[from];
    return std::abs(along.z) > std::max(0.05, 0.15 * length(plan(along)));
  };
  return rises(mesh.previousOf(leftmost), leftmost) || rises(leftmost, rightmost) ||
         rises(rightmost, mesh.sides[rightmost].next);
}

}  // namespace

PolygonId takePolygons(Mesh& mesh, std::uint32_t count) {
  const PolygonId first = mesh.polygonRuns.take(count);
  if (mesh.polygons.size() < first + count) mesh.polygons.resize(first + count);
  return first;
}

SideId takeSides(Mesh& mesh, std::uint32_t count) {
  const SideId first = mesh.sideRuns.take(count);
  if (mesh.sides.size() < first + count) {
    mesh.sides.resize(first + count);
    mesh.corners.resize(first + count);
  }
  return first;
}

PolygonId addPolygon(Mesh& mesh, std::span<const Vec3> ring, MeshFace face) {
  const auto room = static_cast<std::uint32_t>(ring.size());
  face.firstSide = face.endSide = takeSides(mesh, room);
  for (std::size_t i = 0; i < ring.size(); ++i) {
    const bool isNeeded = i + 1 == ring.size() && face.endSide == face.firstSide;
    if (plan(ring[i]) == plan(ring[nextIndex(i, ring.size())]) && !isNeeded) continue;
    mesh.sides[face.endSide] = {};
    mesh.corners[face.endSide++] = ring[i];
  }
  mesh.sideRuns.giveBack(face.endSide, face.firstSide + room - face.endSide);
  face.level = boxAround(ring).size().z < kFileRounding;
  const Vec3 normal = areaNormalOf(ring);
  face.folded = !face.level && std::ranges::any_of(ring, [&](Vec3 corner) {
    return std::abs(dot(corner - ring[0], normal)) > 0.01 * normal.z;
  });
  const PolygonId polygon = takePolygons(mesh, 1);
  mesh.polygons[polygon] = face;
  chainSides(mesh, polygon);
  return polygon;
}

void removePolygon(Mesh& mesh, PolygonId polygon, std::vector<PolygonId>& bared) {
  const MeshFace face = std::exchange(mesh.polygons[polygon], {});
  for (SideId side = face.firstSide; side < face.endSide; ++side) {
    if (mesh.sides[side].twin == kNone) continue;
    MeshSide& twin = mesh.sides[mesh.sides[side].twin];
    bared.push_back(twin.polygon);
    twin.twin = twin.beyond = kNone;
    twin.edge = kBarredSide;
  }
  mesh.sideRuns.giveBack(face.firstSide, face.endSide - face.firstSide);
  mesh.polygonRuns.giveBack(polygon, 1);
}

void linkSides(Mesh& mesh, SideId a, SideId b, EdgeId there, EdgeId back) {
  const auto lead = [&](SideId from, SideId to, EdgeId edge) {
    mesh.sides[from].twin = to;
    mesh.sides[from].beyond = mesh.sides[to].polygon;
    mesh.sides[from].edge = edge;
  };
  lead(a, b, there);
  lead(b, a, back);
}

bool joinPolygons(Mesh& mesh, PolygonId a, PolygonId b, EdgeId there, EdgeId back, double tolerance) {
  const Box2 reach = plan(boxAround(mesh.ring(b))).grown(tolerance);
  const auto joinsSide = [&](std::uint32_t offset) {
    const SideId own = mesh.polygons[a].firstSide + offset;
    if (mesh.sides[own].twin != kNone || !boxAround(mesh.rightOf(own), mesh.leftOf(own)).touches(reach)) return false;
    for (SideId other = mesh.polygons[b].firstSide; other < mesh.polygons[b].endSide; ++other) {
      if (mesh.sides[other].twin != kNone) continue;
      const auto shared =
          sharedStretch(mesh.rightOf(own), mesh.leftOf(own), mesh.rightOf(other), mesh.leftOf(other), tolerance);
      if (!shared) continue;
      const SideId twin =
          isolate(mesh, b, other - mesh.polygons[b].firstSide, shared->second, shared->first, tolerance);
      linkSides(mesh, isolate(mesh, a, offset, shared->first, shared->second, tolerance), twin, there, back);
      return true;
    }
    return false;
  };
  bool joined = false;
  for (std::uint32_t offset = 0; a != b && offset < mesh.ring(a).size(); ++offset) {
    while (joinsSide(offset)) joined = true;
  }
  return joined;
}

void healSides(Mesh& mesh, PolygonId polygon) {
  MeshFace& face = mesh.polygons[polygon];
  if (face.firstSide == face.endSide) return;
  SideId end = face.firstSide + 1;
  for (SideId side = end; side < face.endSide; ++side) {
    if (mesh.sides[side].inserted && mesh.sides[side].twin == kNone && mesh.sides[end - 1].twin == kNone) continue;
    mesh.sides[end] = mesh.sides[side];
    mesh.corners[end++] = mesh.corners[side];
  }
  mesh.sideRuns.giveBack(end, face.endSide - end);
  face.endSide = end;
  chainSides(mesh, polygon);
}

void weldCorner(Mesh& mesh, SideId corner) {
  SideId rightmost = corner;
  SideId next = mesh.cornerRound(corner, false);
  for (; next != kNone && next != corner; next = mesh.cornerRound(next, false)) rightmost = next;
  const bool isAtWall = next == kNone;
  const auto forEachCorner = [&](auto visit) {
    for (SideId at = rightmost; at != kNone;) {
      visit(at);
      at = mesh.cornerRound(at, true);
      if (at == rightmost) break;
    }
  };
  SideId vertex = corner;
  forEachCorner([&](SideId at) {
    if (std::pair(mesh.sides[at].inserted, at) < std::pair(mesh.sides[vertex].inserted, vertex)) vertex = at;
  });
  double angle = 0;
  SideId leftmost = rightmost;
  forEachCorner([&](SideId at) {
    leftmost = at;
    mesh.corners[at] = atHeight(mesh.rightOf(vertex), mesh.corners[at].z);
    if (isAtWall) angle += angleAt(mesh, at);
  });
  // The corner of a wall is bevelled in turns of 45 degrees. What turns by under 36 is round, and catches nobody.
  const bool atStep = angle > 1.2 * std::numbers::pi && outlineRisesAt(mesh, rightmost, leftmost);
  forEachCorner([&](SideId at) {
    mesh.sides[at].atStep = atStep;
    mesh.sides[at].vertex = vertex;
    mesh.sides[at].juts = angle > std::numbers::pi - 1e-9;
  });
}

void weld(Mesh& mesh, PolygonId polygon) {
  for (SideId side = mesh.polygons[polygon].firstSide; side < mesh.polygons[polygon].endSide; ++side) {
    weldCorner(mesh, side);
  }
}

}  // namespace navbake::runtime
