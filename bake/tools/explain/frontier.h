// The edge of the ground that can be reached from one place of a polygon graph. In the working frame.
#pragma once

#include "bake/runtime/nav_graph.h"

namespace navbake {

/// A short line from ground that is reached to ground that is not.
struct Span {
  Vec3 from;
  Vec3 to;
  std::string sector;
};

class Frontier {
 public:
  /// The graph must outlive this.
  Frontier(const NavGraph& graph, NodeId start, NodeId goal);

  /// The shortest first. They end on ground from which the goal can be reached, if any is near.
  [[nodiscard]] std::vector<Span> spans() const;

  /// The points, a few centimetres apart, of the first stretch of a route that leads off the graph and onto ground that
  /// is not reached.
  [[nodiscard]] std::vector<Vec3> crossingOf(std::span<const Vec3> route) const;
  /// Of the ground nearest to a point.
  [[nodiscard]] std::string sectorNear(Vec3 point) const;

 private:
  [[nodiscard]] std::vector<Span> spansTo(const std::vector<bool>& wanted, double pull) const;

  const NavGraph& graph_;
  Vec3 goal_;
  std::vector<bool> reached_;  // for each node
  std::vector<bool> leadsToGoal_;
};

}  // namespace navbake
