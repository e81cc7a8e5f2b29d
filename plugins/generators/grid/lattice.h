#pragma once

#include <cstdint>
#include <unordered_map>
#include <vector>

#include "bake/pipeline/network.h"

namespace navbake {

/// The square round a lattice point, which lies at `spacing` times its two numbers.
struct Square {
  std::int32_t x = 0;
  std::int32_t y = 0;

  friend auto operator<=>(const Square&, const Square&) = default;
};

/// A network whose nodes can be looked up by square and by cell of the surface.
class GridLattice {
 public:
  /// Puts a node on each lattice point of each floor, and links neighbours between which the agent can walk straight.
  /// A diagonal also needs all four sides of its square, so it cuts no corner.
  GridLattice(const Surface& surface, double spacing, bool diagonals);

  Network& network() { return network_; }
  [[nodiscard]] const Spot& spot(NodeId node) const { return network_.spots()[node]; }
  [[nodiscard]] double spacing() const { return spacing_; }
  /// Nodes with lower numbers than this are on lattice points.
  [[nodiscard]] std::size_t regularCount() const { return regularCount_; }

  [[nodiscard]] Square squareOf(Vec2 p) const;
  [[nodiscard]] Vec2 centreOf(Square square) const { return Vec2{1.0 * square.x, 1.0 * square.y} * spacing_; }

  NodeId add(const Spot& spot);
  [[nodiscard]] const std::vector<NodeId>& nodesIn(CellId cell) const { return byCell_[cell]; }
  [[nodiscard]] bool hasNode(Square square, CellId cell) const;
  /// The nodes of the squares up to `rings` away from p's, on any floor, nearest first.
  [[nodiscard]] std::vector<NodeId> nodesAround(Vec3 p, int rings) const;

  /// Whether a node is within `reach` of a point of a cell, seen from above, and has a straight walk to it.
  [[nodiscard]] bool hasNodeWithin(CellId cell, Vec2 p, double reach) const;

 private:
  /// The last node of each square of a block, 8 squares wide.
  using Block = std::array<NodeId, 64>;

  template <class Visit>
  void forEachNodeIn(Square square, Visit visit) const;
  void placeNodes();
  [[nodiscard]] NodeId neighbourOf(NodeId node, Square step) const;
  void linkNeighbours(bool diagonals);

  const Surface& surface_;
  double spacing_;
  Network network_;
  std::size_t regularCount_ = 0;
  std::vector<std::vector<NodeId>> byCell_;
  std::unordered_map<std::uint64_t, Block> blocks_;
  std::vector<NodeId> earlierInSquare_;  // for each node: a list through those of its square
};

/// Calls visit(square) for each square whose centre is within `margin` of a convex cell along both axes.
template <class Visit>
void forEachSquareNear(const Cell& cell, double spacing, double margin, Visit visit) {
  const auto firstAbove = [&](double value) {
    return static_cast<std::int32_t>(std::ceil((value - margin) / spacing));
  };
  const Box3 bounds = boxAround(cell.corners);
  for (std::int32_t y = firstAbove(bounds.lo.y); y * spacing <= bounds.hi.y + margin; ++y) {
    const Box2 row{{bounds.lo.x - 1, y * spacing - margin}, {bounds.hi.x + 1, y * spacing + margin}};
    Box2 reached;
    for (std::size_t i = 0; i < cell.corners.size(); ++i) {
      const Vec2 a = plan(cell.corners[i]);
      const Vec2 b = plan(cell.corners[nextIndex(i, cell.corners.size())]);
      const Interval span = spanInside(row, a, b);
      if (span.empty()) continue;
      reached.add(mix(a, b, span.lo));
      reached.add(mix(a, b, span.hi));
    }
    if (reached.empty()) continue;
    for (std::int32_t x = firstAbove(reached.lo.x); x * spacing <= reached.hi.x + margin; ++x) visit(Square{x, y});
  }
}

}  // namespace navbake
