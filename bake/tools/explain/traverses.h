// Short ways between pieces of ground that a polygon graph does not join. In the working frame.
#pragma once

#include "bake/runtime/collections.h"
#include "bake/runtime/nav_graph.h"

namespace navbake {

struct Traverse {
  NodeId from = 0;
  NodeId to = 0;
  std::vector<Vec3> way;  ///< of the feet, from the ground of one to that of the other
  std::string sector;
};

/// A graph in which one node does not lead to another.
class BrokenGraph {
 public:
  /// The graph must outlive this. The ends are the points that were asked about.
  BrokenGraph(const NavGraph& graph, NodeId start, NodeId goal, const std::array<Vec3, 2>& ends);

  /// Whether nothing lies between two points of a sector.
  using IsClear = std::function<bool(const std::string&, Vec3, Vec3)>;
  /// Straight ones, from along each edge of the ground to the nearest point of each other piece within 10 m. Only those
  /// that could help: they end where the start does not lead, and begin where no route leads to the goal.
  [[nodiscard]] std::vector<Traverse> straightTraverses(const IsClear& isClear) const;
  /// The stretches of a route, in the level's axes and units, that leave the graph and come back to it.
  [[nodiscard]] std::vector<Traverse> traversesOf(std::span<const Vec3> route) const;

  /// How many times further it is from the start to the goal by way of a traverse, all in straight lines.
  [[nodiscard]] double detourBy(const Traverse& traverse) const;
  /// Whether there is ground well within a straight traverse, which is then really two in a row.
  [[nodiscard]] bool passesOverGround(const Traverse& traverse) const;

  [[nodiscard]] std::span<const NodeId> after(NodeId node) const { return next_[node]; }
  [[nodiscard]] bool isReached(NodeId node) const { return reached_[node]; }
  [[nodiscard]] bool leadsToGoal(NodeId node) const { return leadsToGoal_[node]; }
  [[nodiscard]] std::size_t nodeCount() const { return reached_.size(); }
  [[nodiscard]] NodeId start() const { return start_; }

 private:
  class Finder;
  [[nodiscard]] bool couldHelp(NodeId from, NodeId to) const { return !reached_[to] && !leadsToGoal_[from]; }

  const runtime::Store& store_;
  NodeId start_;
  std::array<Vec3, 2> ends_;
  runtime::Groups<NodeId> next_;
  std::vector<bool> reached_;
  std::vector<bool> leadsToGoal_;
};

/// The point of a graph's ground that is nearest to one of the working frame, within 10 m.
std::optional<Traverse> traverseTo(const NavGraph& graph, Vec3 point);

}  // namespace navbake
