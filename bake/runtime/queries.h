// Questions about the ground near a point. Positions and lengths are in the level's own axes and units.
//
// The ground is where the actor's centre may be. So its edge lies a radius short of a wall, a ledge or an obstacle, and
// a locked door or ground that the actor may not enter counts as a wall. Any number of threads may ask at once. Each
// gives nothing if its first point is off the graph.
#pragma once

#include <functional>

#include "bake/runtime/nav_graph.h"

namespace navbake {

struct GroundHit {
  bool blocked = false;
  Location place;       ///< where the walk ends
  double fraction = 1;  ///< of the way there, seen from above
  Vec3 normal;          ///< of the edge that blocks it: level, of length 1, and toward the ground
};

/// Walks straight toward a point, over the ground and whatever the point's height.
std::optional<GroundHit> raycast(const NavGraph& graph, const PathEnd& from, Vec3 to, const Actor& actor = {});

/// The same, but slides along what is in the way. It is meant for the short moves of one frame.
std::optional<Location> moveAlongGround(const NavGraph& graph, const PathEnd& from, Vec3 to, const Actor& actor = {});

struct WallHit {
  Vec3 position;
  Vec3 normal;  ///< as GroundHit::normal
  double distance = 0;
};

/// The nearest point of the ground's edge, if any is within reach seen from above.
std::optional<WallHit> nearestWall(const NavGraph& graph, const PathEnd& point, double reach, const Actor& actor = {});

/// Any ground within reach, seen from above, that the actor can walk to without leaving that circle, with equal chance.
std::optional<Location> randomLocationNear(const NavGraph& graph, const PathEnd& point, double reach,
                                           SeededRandom& random, const Actor& actor = {});

/// The ground straight under a point, up to the agent's height below it or a step above. Obstacles do not count.
std::optional<Location> groundUnder(const NavGraph& graph, const PathEnd& point);

/// It is valid only during the call that it is given to.
struct GroundPolygon {
  std::span<const Vec3> corners;  ///< convex, and counter-clockwise seen from above
  NodeId node = kNoNode;          ///< whose polygon it is or is a part of, on a `polygon` graph
  EdgeType ground = EdgeType::kWalk;
  double cost = 1;  ///< of a unit of length, to the actor; infinite if it may not enter
  std::string_view area;
  std::string_view sector;
};

/// Visits each polygon whose bounds touch a box, as the actor's size and the obstacles have cut it.
void forEachPolygonIn(const NavGraph& graph, const Box3& box, const Actor& actor,
                      const std::function<void(const GroundPolygon&)>& visit);

struct DebugVertex {
  Vec3 position;
  std::uint32_t colour = 0;  ///< 0xRRGGBB
};

struct DebugDrawing {
  std::vector<DebugVertex> triangles;  ///< three for each: the ground
  std::vector<DebugVertex> lines;      ///< two for each: the ground's edge, the links and the obstacles
};

/// Replaces the drawing by what lies in a box, and keeps its memory. What the actor cannot use is grey.
void drawGround(const NavGraph& graph, const Box3& box, const Actor& actor, DebugDrawing& drawing);

}  // namespace navbake
