#pragma once

#include "bake/runtime/search/route.h"
#include "bake/runtime/search/scratch.h"

namespace navbake::runtime {

/// A* over the polygons of a mesh and the links between them. A polygon is entered once, where the way to the goal
/// would cross its side. So it is quick and minds the cost of the ground, but may miss the best row of polygons.
class CorridorSearch {
 public:
  /// The query must outlive the search.
  void begin(const Query& query);
  /// Takes one from `budget` for each polygon or node that it expands. Returns whether it is done.
  bool advance(std::size_t& budget);
  /// Returns false if there is neither a route nor a partial one that was asked for.
  bool take(Route& route);

 private:
  /// Of a polygon, or of a node, whose number comes after those of the polygons.
  struct Label {
    Vec3 at;
    double cost = kInfinity;
    double whole = kInfinity;  // with the estimate
    std::uint32_t before = kNone;
    Hop by;
    bool closed = false;
  };

  void reach(std::uint32_t item, Vec3 at, double cost, std::uint32_t before, Hop by);
  void finishFrom(std::uint32_t item);
  /// Whether nothing with this estimate or more can beat the best route, but for the rounding of the open list.
  [[nodiscard]] bool isSettled(double estimate) const { return estimate >= bestCost_ * (1 - 1e-6); }
  void expandPolygon(PolygonId polygon);
  void expandNode(NodeId node);

  const Query* query_ = nullptr;
  std::uint32_t polygonCount_ = 0;
  Labels<Label> labels_;
  OpenList open_;
  double bestCost_ = kInfinity;
  std::uint32_t last_ = kNone;  // of the best route, or else of the one that comes nearest
  Vec3 nearest_;
};

/// The nodes whose polygons a route passes, and those at the ends of its links.
void listNodes(const Query& query, Route& route);

}  // namespace navbake::runtime
