#include "plugins/generators/grid/lattice.h"

#include <algorithm>
#include <utility>

#include "bake/core/parallel.h"

namespace navbake {
namespace {

std::uint64_t blockOf(Square square) {
  return std::uint64_t{static_cast<std::uint32_t>(square.x) / 8} << 32U | static_cast<std::uint32_t>(square.y) / 8;
}

std::size_t slotOf(Square square) {
  return static_cast<std::uint32_t>(square.x) % 8 * 8 + static_cast<std::uint32_t>(square.y) % 8;
}

}  // namespace

GridLattice::GridLattice(const Surface& surface, double spacing, bool diagonals)
    : surface_(surface), spacing_(spacing), network_(surface), byCell_(surface.cells().size()) {
  placeNodes();
  linkNeighbours(diagonals);
}

Square GridLattice::squareOf(Vec2 p) const {
  return {static_cast<std::int32_t>(std::lround(p.x / spacing_)),
          static_cast<std::int32_t>(std::lround(p.y / spacing_))};
}

NodeId GridLattice::add(const Spot& spot) {
  const NodeId node = network_.add(spot);
  byCell_[spot.cell].push_back(node);
  earlierInSquare_.resize(node + 1, kNoNode);
  const Square square = squareOf(plan(spot.position));
  const auto [block, isNew] = blocks_.try_emplace(blockOf(square));
  if (isNew) block->second.fill(kNoNode);
  earlierInSquare_[node] = std::exchange(block->second[slotOf(square)], node);
  return node;
}

template <class Visit>
void GridLattice::forEachNodeIn(Square square, Visit visit) const {
  const auto found = blocks_.find(blockOf(square));
  if (found == blocks_.end()) return;
  for (NodeId node = found->second[slotOf(square)]; node != kNoNode; node = earlierInSquare_[node]) visit(node);
}

bool GridLattice::hasNode(Square square, CellId cell) const {
  bool found = false;
  forEachNodeIn(square, [&](NodeId node) { found = found || spot(node).cell == cell; });
  return found;
}

bool GridLattice::hasNodeWithin(CellId cell, Vec2 p, double reach) const {
  const Spot from{atHeight(p, 0), cell};
  const Square middle = squareOf(p);
  bool found = false;
  // From the middle outward, since nearly always one of the first will do.
  for (int ring = 0; ring <= static_cast<int>(std::ceil(reach / spacing_)) && !found; ++ring) {
    for (int y = -ring; y <= ring; ++y) {
      for (int x = -ring; x <= ring && !found; x += std::abs(y) == ring ? 1 : 2 * ring) {
        forEachNodeIn({middle.x + x, middle.y + y}, [&](NodeId node) {
          found = found || (distance(plan(spot(node).position), p) < reach && surface_.walksStraight(from, spot(node)));
        });
      }
    }
  }
  return found;
}

std::vector<NodeId> GridLattice::nodesAround(Vec3 p, int rings) const {
  const Square middle = squareOf(plan(p));
  std::vector<NodeId> nodes;
  for (int y = -rings; y <= rings; ++y) {
    for (int x = -rings; x <= rings; ++x) {
      forEachNodeIn({middle.x + x, middle.y + y}, [&](NodeId node) { nodes.push_back(node); });
    }
  }
  std::ranges::sort(
      nodes, {}, [&](NodeId node) { return std::pair(dot(spot(node).position - p, spot(node).position - p), node); });
  return nodes;
}

void GridLattice::placeNodes() {
  // A point on a side between two cells is found in both, and kept once.
  const auto places =
      parallelCollect<std::pair<Square, CellId>>(surface_.cells().size(), [&](std::size_t cell, auto& out) {
        forEachSquareNear(surface_.cells()[cell], spacing_, 1e-8,
                          [&](Square square) { out.emplace_back(square, static_cast<CellId>(cell)); });
      });
  const auto spots = parallelMap(
      places.size(), [&](std::size_t i) { return surface_.spotIn(places[i].second, centreOf(places[i].first)); });
  for (std::size_t i = 0; i < spots.size(); ++i) {
    bool known = false;
    forEachNodeIn(places[i].first, [&](NodeId node) {
      known = known || std::abs(spot(node).position.z - spots[i].position.z) < sameFloorGap(surface_.agent());
    });
    if (!known) add(spots[i]);
  }
  regularCount_ = network_.spots().size();
}

NodeId GridLattice::neighbourOf(NodeId node, Square step) const {
  const Square own = squareOf(plan(spot(node).position));
  const Square square{own.x + step.x, own.y + step.y};
  NodeId found = kNoNode;
  forEachNodeIn(square, [&](NodeId other) {
    if (spot(other).cell == spot(node).cell) found = other;
  });
  if (const auto cell = found == kNoNode ? surface_.trace(spot(node), centreOf(square)) : std::nullopt) {
    forEachNodeIn(square, [&](NodeId other) {
      if (surface_.isIn(*cell, spot(other))) found = other;
    });
  }
  return found;
}

void GridLattice::linkNeighbours(bool diagonals) {
  const auto sides = parallelMap(regularCount_, [&](std::size_t i) {
    return std::pair(neighbourOf(static_cast<NodeId>(i), {1, 0}), neighbourOf(static_cast<NodeId>(i), {0, 1}));
  });
  const auto links = parallelCollect<std::pair<NodeId, NodeId>>(regularCount_, [&](std::size_t i, auto& out) {
    const auto node = static_cast<NodeId>(i);
    const auto [east, north] = sides[node];
    if (east != kNoNode) out.emplace_back(node, east);
    if (north != kNoNode) out.emplace_back(node, north);
    if (!diagonals || east == kNoNode || north == kNoNode) return;
    const NodeId far = sides[east].second;
    if (far == kNoNode || far != sides[north].first) return;
    if (surface_.walksStraight(spot(node), spot(far))) out.emplace_back(node, far);
    if (surface_.walksStraight(spot(east), spot(north))) out.emplace_back(east, north);
  });
  for (const auto& [a, b] : links) network_.link(a, b);
}

}  // namespace navbake
