// Where an agent's centre may be, as convex polygons that know their neighbours. In the working frame.
#pragma once

#include <span>
#include <vector>

#include "bake/core/ring.h"
#include "bake/runtime/collections.h"
#include "bake/runtime/path.h"

namespace navbake::runtime {

using PolygonId = std::uint32_t;
using SideId = std::uint32_t;
/// An index into Directory::areaNames. 0 is ground with no name.
using AreaId = std::uint16_t;

/// In place of a side's edge: it is crossed with no edge, or not at all.
inline constexpr EdgeId kFreeSide = kNoEdge - 1;
inline constexpr EdgeId kBarredSide = kNoEdge;

/// A point of a mesh. Where there is no mesh, a bare point.
struct Place {
  Vec3 position;
  PolygonId polygon = kNone;
};

/// A place in the mesh that is not in use has no sides.
struct MeshFace {
  NodeId node = kNoNode;     ///< whose polygon it is, or is a part of
  PolygonId origin = kNone;  ///< what it is, or is a part of, in the mesh as baked
  std::uint32_t sector = 0;
  AreaId area = 0;
  EdgeType ground = EdgeType::kWalk;
  bool level = true;
  bool folded = false;  ///< the triangles of its fan are far from one plane
  double multiplier = 1;
  double surcharge = 0;  ///< for each metre, from cost areas
  SideId firstSide = 0;
  SideId endSide = 0;
};

/// Runs counter-clockwise from its corner to the next, and has one polygon beyond all of it, or none.
struct MeshSide {
  SideId next = 0;
  SideId twin = kNone;
  PolygonId polygon = 0;
  PolygonId beyond = kNone;
  EdgeId edge = kBarredSide;
  SideId vertex = 0;      ///< the same one for all the sides that begin where this does
  bool juts = false;      ///< the open ground round its corner is more than a half turn, and less than a whole one
  bool atStep = false;    ///< its corner juts sharply, and the ground's edge climbs or falls there
  bool inserted = false;  ///< its corner is there only because a neighbour begins or ends there
};

/// Where a straight walk ends.
struct Cast {
  PolygonId polygon = kNone;  ///< the last that it is in
  SideId stop = kNone;        ///< the side that it cannot cross
  bool arrives = false;
};

struct Mesh {
  std::vector<MeshFace> polygons;
  std::vector<MeshSide> sides;
  std::vector<Vec3> corners;  ///< one for each side
  Runs polygonRuns;           ///< mesh_edits.h keeps these
  Runs sideRuns;

  [[nodiscard]] std::span<const Vec3> ring(PolygonId id) const {
    return {corners.data() + polygons[id].firstSide, corners.data() + polygons[id].endSide};
  }
  [[nodiscard]] PolygonId polygonOf(SideId side) const { return sides[side].polygon; }
  [[nodiscard]] SideId previousOf(SideId side) const {
    const MeshFace& face = polygons[sides[side].polygon];
    return (side == face.firstSide ? face.endSide : side) - 1;
  }
  /// The side that leads to the next polygon round the corner at which `corner` begins.
  [[nodiscard]] SideId sideRound(SideId corner, bool leftward) const { return leftward ? previousOf(corner) : corner; }
  /// That polygon's own side that begins there, or kNone.
  [[nodiscard]] SideId cornerRound(SideId corner, bool leftward) const {
    const SideId twin = sides[sideRound(corner, leftward)].twin;
    return leftward || twin == kNone ? twin : sides[twin].next;
  }
  [[nodiscard]] Vec2 rightOf(SideId side) const { return plan(corners[side]); }  ///< as seen when leaving
  [[nodiscard]] Vec2 leftOf(SideId side) const { return plan(corners[sides[side].next]); }

  /// The point of a polygon that is nearest to p. It is strictly inside, so every side has it on one hand.
  [[nodiscard]] Vec2 pointIn(PolygonId id, Vec2 p) const;
  [[nodiscard]] Place placeIn(PolygonId id, Vec2 p) const {
    p = pointIn(id, p);
    return {atHeight(p, polygons[id].level ? ring(id)[0].z : fanHeight(ring(id), p)), id};
  }

  /// The point of a polygon that is nearest to p. A graph file's rounding may have left it not quite convex.
  [[nodiscard]] Vec2 nearestIn(PolygonId id, Vec2 p) const;

  /// Walks straight on while `crosses(side)` agrees, which is asked only of sides that have a polygon beyond.
  template <class Crosses>
  [[nodiscard]] Cast cast(const Place& from, Vec2 to, Crosses crosses) const {
    PolygonId polygon = from.polygon;
    // A hand-edited mesh may fold back on itself.
    for (std::size_t left = polygons.size(); left > 0 && polygon != kNone; --left) {
      const SideId exit = exitOf(polygon, plan(from.position), to);
      if (exit == kNone || exit == kAstray) return {polygon, kNone, exit == kNone};
      if (sides[exit].beyond == kNone || !crosses(exit)) return {polygon, exit};
      polygon = sides[exit].beyond;
    }
    return {polygon};
  }
  /// The polygon in which that walk ends, or kNone if it is stopped.
  template <class Crosses>
  [[nodiscard]] PolygonId trace(const Place& from, Vec2 to, Crosses crosses) const {
    const Cast end = cast(from, to, crosses);
    return end.arrives ? end.polygon : kNone;
  }

  /// How far along a side the way from `from` to `to` is shortest, as a fraction.
  [[nodiscard]] double bestCrossing(SideId side, Vec2 from, Vec2 to) const {
    const Vec2 along = leftOf(side) - rightOf(side);
    from = from - rightOf(side);
    to = to - rightOf(side);
    // Mirroring `to`, if it is on the near hand, changes nothing.
    const double before = std::abs(cross(along, from));
    const double after = std::abs(cross(along, to)) + 1e-100;
    const double weight = (before + after) * dot(along, along);
    return weight > 0 ? std::clamp((dot(from, along) * after + dot(to, along) * before) / weight, 0.0, 1.0) : 0;
  }
  [[nodiscard]] Vec3 pointOn(SideId side, double fraction) const {
    return mix(corners[side], corners[sides[side].next], fraction);
  }

 private:
  static constexpr SideId kAstray = kNone - 1;
  /// The side by which the line leaves a polygon: kNone if it ends there, and kAstray if it misses the polygon.
  [[nodiscard]] SideId exitOf(PolygonId id, Vec2 from, Vec2 to) const;
};

/// Narrows the view through a side, given as the directions to its ends, to what is within two bounds. A bound of zero
/// is none. Returns whether the side faces the eye and any of it is left.
constexpr bool narrow(Vec2& right, Vec2& left, Vec2 rightBound, Vec2 leftBound) {
  if (cross(right, left) <= 0 || cross(rightBound, left) < 0 || cross(right, leftBound) < 0) return false;
  if (cross(rightBound, right) < 0) right = rightBound;
  if (cross(left, leftBound) < 0) left = leftBound;
  // A wedge as thin as rounding could go round and round a corner.
  return cross(right, left) > 1e-11 * dot(right, left) && cross(right, left) > 0;
}

/// Floors that are further apart than this are different ones.
constexpr double floorGapOf(const AgentProfile& agent) { return (agent.step + agent.height) / 2; }

/// More than the rounding of a graph file, in metres.
inline constexpr double kFileRounding = 0.0003;

}  // namespace navbake::runtime
