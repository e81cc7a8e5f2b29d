// Questions to a graph, and their answers. Positions, lengths and costs are in the level's own axes and units.
#pragma once

#include <string>
#include <vector>

#include "bake/runtime/actor.h"

namespace navbake {

/// An index into the edges of a NavGraph.
using EdgeId = std::uint32_t;
inline constexpr EdgeId kNoEdge = ~0U;

/// A stretch of a path that takes more than walking.
struct PathStep {
  const Edge* edge = nullptr;  ///< its type and its action's data; it lives while its tile is loaded
  std::size_t first = 0;       ///< indices into Path::points
  std::size_t last = 0;
};

/// A stretch of a path that follows an edge off the ground's polygons, so an agent must keep to its points.
struct PathLink {
  std::size_t first = 0;  ///< indices into Path::points
  std::size_t last = 0;
  EdgeId edge = 0;
};

struct Path {
  std::vector<Vec3> points;
  std::vector<PathStep> steps;
  double cost = 0;    ///< to the actor that asked
  double length = 0;  ///< less any leap of the points from one space to another, at a warp
  std::vector<std::pair<std::size_t, std::string>> sectors;  ///< each that it enters, with its first point there
  std::vector<NodeId> nodes;                                 ///< that the search went through, before any smoothing
  std::vector<PathLink> links;
};

/// A point, and the sector that it is in if that must be said; or else a node.
struct PathEnd {
  Vec3 point;
  std::string sector;
  NodeId node = kNoNode;
  std::uint32_t hint =
      ~0U;  ///< from a Location nearby. It saves looking for the ground, and does no harm if it is wrong

  static PathEnd at(NodeId node) { return {{}, {}, node}; }
};

enum class Search : std::uint8_t {
  kShortest,  ///< the best that the graph's method allows: on polygons, the shortest path at any angle
  kQuick,     ///< on polygons, A* and a funnel; on other graphs, as kShortest
  kAStar,     ///< this and the rest go from node to node, on any graph
  kDijkstra,
  kBreadthFirst,  ///< the fewest edges
  kDepthFirst,
};

struct PathRequest {
  PathEnd from;
  PathEnd to;
  Actor actor;
  Search search = Search::kShortest;
  bool smooth = true;    ///< pulls a path from node to node tight
  bool partial = false;  ///< with no route, gives the path to the nearest point that can be reached
  bool coarse = false;   ///< plans over clusters first: quicker on a large graph, but the path may be longer
  /// On a graph with sight, an edge's cost grows by this many times itself times its exposure. The path then goes
  /// from node to node, unsmoothed.
  double stealth = 0;
  NodeId watcher = kNoNode;  ///< if given, only being seen by this node counts as exposure
};

enum class PathStatus : std::uint8_t {
  kFound,
  kPartial,
  kNoRoute,
  kStartOffGraph,
  kGoalOffGraph,
  kSearching,  ///< call Planner::advance again
};

}  // namespace navbake
