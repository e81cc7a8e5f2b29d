#pragma once

#include <optional>
#include <vector>

#include "bake/model/border_index.h"

namespace navbake {

/// A stretch of a path that follows an edge which takes more than walking.
struct PathStep {
  const Edge* edge = nullptr;  ///< in the finder's own copy of the graph
  std::size_t first = 0;       ///< indices into Path::points
  std::size_t last = 0;
};

/// In the graph's own axes and units.
struct Path {
  std::vector<Vec3> points;
  std::vector<PathStep> steps;
  double cost = 0;
};

/// The cheapest paths along the edges of one graph, for an agent of one radius. They are not smoothed.
class PathFinder {
 public:
  /// `radius` is in metres. One below the graph's own counts as that.
  PathFinder(const Graph& graph, double radius);
  PathFinder(const PathFinder&) = delete;
  PathFinder& operator=(const PathFinder&) = delete;
  ~PathFinder() = default;

  /// Nothing if there is no way, or if either point is off the graph.
  [[nodiscard]] std::optional<Path> find(Vec3 from, Vec3 to) const;

 private:
  struct Arc {
    std::uint32_t to = 0;
    double cost = 0;
    const Edge* edge = nullptr;  // that it follows, or whose side it crosses
    bool followsEdge = false;
  };
  /// A node, or for a wide agent a point where it can pass from one polygon to the next.
  struct Vertex {
    Vec3 position;
    std::vector<Arc> arcs;
  };
  /// A query's point, and the vertices that it has a straight walk to or from.
  struct End {
    Vec3 position;
    NodeId polygon = kNoNode;
    std::vector<std::uint32_t> vertices;
  };

  [[nodiscard]] double clearance(Vec3 from, Vec3 to) const;
  [[nodiscard]] NodeId polygonAt(Vec3 feet) const;
  [[nodiscard]] std::vector<Vec3> gatesBetween(const Node& from, const Node& to) const;
  void addGates();
  [[nodiscard]] End endAt(Vec3 point, const std::vector<std::vector<std::uint32_t>>& byPolygon) const;
  [[nodiscard]] double costOfWalk(Vec3 from, Vec3 to, NodeId polygon) const;
  [[nodiscard]] Path pathAlong(const End& start, std::uint32_t first, const std::vector<const Arc*>& arcs,
                               const End& goal) const;

  Frame frame_;
  Graph graph_;  // in the working frame
  double radius_;
  BorderIndex borders_;
  BoxTree polygons_;
  bool hasPolygons_;
  std::vector<Vertex> vertices_;                      // the nodes come first
  std::vector<std::vector<std::uint32_t>> arrivals_;  // for each polygon, the vertices that lead into it
  std::vector<std::vector<std::uint32_t>> departures_;
};

}  // namespace navbake
