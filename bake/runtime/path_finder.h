#pragma once

#include <deque>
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
  double length = 0;  ///< less any leap of the points from one space to another, at a warp
  std::vector<std::pair<std::size_t, std::string>> sectors;  ///< each that it enters, with its first point there
};

/// A point, and the sector that it is in if that must be said.
struct PathEnd {
  Vec3 point;
  std::string sector;
};

/// The cheapest paths along the edges of a level's graphs, for an agent of one radius. They are not smoothed.
class PathFinder {
 public:
  /// `radius` is in metres. One below the graph's own counts as that. Throws InputError for an edge that leads nowhere.
  PathFinder(std::span<const Graph> sectors, double radius);
  PathFinder(const Graph& graph, double radius) : PathFinder(std::span(&graph, 1), radius) {}
  PathFinder(const PathFinder&) = delete;
  PathFinder& operator=(const PathFinder&) = delete;
  ~PathFinder() = default;

  /// Nothing if there is no way, or if either point is off the graph.
  [[nodiscard]] std::optional<Path> find(const PathEnd& from, const PathEnd& to) const;
  [[nodiscard]] std::optional<Path> find(Vec3 from, Vec3 to) const { return find(PathEnd{from, {}}, PathEnd{to, {}}); }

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
    std::uint32_t sector = 0;
  };
  /// A query's point, and the vertices that it has a straight walk to or from.
  struct End {
    Vec3 position;
    NodeId polygon = kNoNode;
    std::vector<std::uint32_t> vertices;
  };

  [[nodiscard]] double clearance(Vec3 from, Vec3 to, std::uint32_t sector) const;
  /// The highest within `depth` under a point, of one sector or of any.
  [[nodiscard]] NodeId polygonAt(Vec3 feet, double depth, std::optional<std::uint32_t> sector) const;
  [[nodiscard]] std::vector<Vec3> gatesBetween(const Node& from, const Node& to, std::uint32_t sector) const;
  void addGates();
  [[nodiscard]] bool isClear(Vec3 point, std::uint32_t vertex) const;
  [[nodiscard]] End endNear(Vec3 point, double depth, std::optional<std::uint32_t> sector,
                            const std::vector<std::vector<std::uint32_t>>& byPolygon) const;
  [[nodiscard]] End endAt(const PathEnd& place, const std::vector<std::vector<std::uint32_t>>& byPolygon) const;
  [[nodiscard]] double costOfWalk(Vec3 from, Vec3 to, NodeId polygon) const;
  [[nodiscard]] Path pathAlong(const End& start, std::uint32_t first, const std::vector<const Arc*>& arcs,
                               const End& goal) const;

  Frame frame_;
  Graph graph_;  // of all sectors, in the working frame
  std::vector<std::string> sectorNames_;
  std::deque<std::vector<Border>> boundaries_;
  double radius_;
  std::vector<BorderIndex> borders_;  // for each sector
  BoxTree polygons_;
  bool hasPolygons_;
  std::vector<Vertex> vertices_;                      // the nodes come first
  std::vector<std::vector<std::uint32_t>> arrivals_;  // for each polygon, the vertices that lead into it
  std::vector<std::vector<std::uint32_t>> departures_;
};

}  // namespace navbake
