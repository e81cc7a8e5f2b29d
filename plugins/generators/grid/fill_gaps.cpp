// Nudged nodes are added where ground would have no straight walk to a node, is more than one and a half spacings from
// one, or has a passage that falls between lattice points.
#include "plugins/generators/grid/fill_gaps.h"

#include <algorithm>
#include <optional>

#include "bake/core/parallel.h"
#include "bake/core/union_find.h"
#include "bake/surface/sight.h"

namespace navbake {
namespace {

/// A nudged node is not put nearer than this to another, in spacings.
constexpr double kNear = 0.75;

class GapFiller {
 public:
  GapFiller(GridLattice& lattice, const Surface& surface)
      : lattice_(lattice), network_(lattice.network()), surface_(surface), watchers_(surface.cells().size()) {}

  void run() {
    fillCorridors();
    coverEmptyCells();
    for (CellId cell = 0; cell < watchers_.size(); ++cell) joinWithin(cell);
    for (CellId cell = 0; cell < watchers_.size(); ++cell) {
      for (const Passage& passage : surface_.cells()[cell].passages) {
        if (passage.to < cell) continue;
        const Spot gate{surface_.cells()[cell].lift(mix(passage.right, passage.left, 0.5)), cell};
        joinUnlessNear(nodeServing(cell, gate.position), gate, nodeServing(passage.to, gate.position));
      }
    }
  }

 private:
  [[nodiscard]] Vec2 at(NodeId node) const { return plan(lattice_.spot(node).position); }

  [[nodiscard]] std::optional<NodeId> findWatcher(CellId cell) const {
    constexpr std::size_t kMostTries = 12;
    std::vector<NodeId> nodes = lattice_.nodesAround(centroid(surface_.cells()[cell].corners), 2);
    nodes.resize(std::min(nodes.size(), kMostTries));
    const auto found =
        std::ranges::find_if(nodes, [&](NodeId node) { return seesWholeCell(lattice_.spot(node), cell, surface_); });
    return found != nodes.end() ? std::optional(*found) : std::nullopt;
  }

  /// A cell with a node in it is served, being convex. Any other needs a node nearby that sees all of it.
  void coverEmptyCells() {
    const auto found = parallelMap(watchers_.size(), [&](std::size_t i) {
      const auto cell = static_cast<CellId>(i);
      return lattice_.nodesIn(cell).empty() ? findWatcher(cell) : lattice_.nodesIn(cell)[0];
    });
    std::vector<std::pair<double, CellId>> unseen;  // largest first
    for (CellId cell = 0; cell < watchers_.size(); ++cell) {
      watchers_[cell] = found[cell].value_or(0);
      if (!found[cell]) unseen.emplace_back(-signedArea(surface_.cells()[cell].corners), cell);
    }
    std::ranges::sort(unseen);
    for (const auto& [area, cell] : unseen) {
      const auto watcher = findWatcher(cell);
      watchers_[cell] = watcher ? *watcher : nudgeInto(cell);
    }
  }

  /// Appends the middle of each square's part of a cell that has no node within that many spacings.
  void findBareSquares(CellId cell, double spacings, std::vector<Spot>& spots) const {
    const double half = lattice_.spacing() / 2;
    forEachSquareNear(surface_.cells()[cell], lattice_.spacing(), half, [&](Square square) {
      const auto hasNodeAt = [&](Square step) {
        return lattice_.hasNode({square.x + step.x, square.y + step.y}, cell);
      };
      // The cell is convex, so the middle of its part is within 1.3 spacings of its lattice point in the next square.
      constexpr std::array<Square, 4> kSteps{{{1, 0}, {-1, 0}, {0, 1}, {0, -1}}};
      if (hasNodeAt({}) || (spacings > 1.3 && std::ranges::any_of(kSteps, hasNodeAt))) return;
      InlineVector<Vec2, kMostCellCorners + 16> part;  // with room for four cuts
      for (const Vec3 corner : surface_.cells()[cell].corners) part.push_back(plan(corner));
      const Vec2 centre = lattice_.centreOf(square);
      if (!clipToBox(part, Box2{centre, centre}.grown(half)) || signedArea(part) <= 0) return;
      const Vec2 middle = centroid(part);
      if (!lattice_.hasNodeWithin(cell, middle, spacings * lattice_.spacing())) {
        spots.push_back(surface_.spotIn(cell, middle));
      }
    });
  }

  void nudgeTo(const std::vector<Spot>& spots) {
    for (const Spot& spot : spots) {
      if (!lattice_.hasNodeWithin(spot.cell, plan(spot.position), kNear * lattice_.spacing())) addLinked(spot);
    }
  }

  /// A corridor between two rows gets a node in each square. The strip along an ordinary wall needs none.
  void fillCorridors() {
    nudgeTo(parallelCollect<Spot>(watchers_.size(), [&](std::size_t cell, std::vector<Spot>& spots) {
      findBareSquares(static_cast<CellId>(cell), 2 * kNear, spots);
    }));
  }

  /// Gives a node to each square that the cell crosses and that has none near, or else one to the cell's middle.
  NodeId nudgeInto(CellId cell) {
    std::vector<Spot> spots;
    findBareSquares(cell, kNear, spots);
    nudgeTo(spots);
    if (lattice_.nodesIn(cell).empty()) {
      addLinked(surface_.spotIn(cell, plan(centroid(surface_.cells()[cell].corners))));
    }
    return lattice_.nodesIn(cell)[0];
  }

  /// Links a new node to the nearest few around it, one in each direction.
  void addLinked(const Spot& spot) {
    const std::vector<NodeId> around = lattice_.nodesAround(spot.position, 1);
    const NodeId node = lattice_.add(spot);
    for (const NodeId other : around) {
      const auto sameWay = [&](NodeId linked) {
        return dot(normalized(at(linked) - at(node)), normalized(at(other) - at(node))) > 0.5;
      };
      if (std::ranges::none_of(network_.neighbours(node), sameWay) &&
          surface_.walksStraight(lattice_.spot(other), spot)) {
        network_.link(node, other);
      }
    }
  }

  /// In a thin, slanting cell, lattice points may be too far apart to be neighbours.
  void joinWithin(CellId cell) {
    const std::vector<NodeId>& nodes = lattice_.nodesIn(cell);
    if (nodes.size() < 2) return;
    UnionFind groups(nodes.size());
    for (std::uint32_t i = 0; i < nodes.size(); ++i) {
      for (const NodeId other : network_.neighbours(nodes[i])) {
        if (lattice_.spot(other).cell != cell) continue;
        const auto found = std::ranges::lower_bound(nodes, other);
        if (found != nodes.end() && *found == other) groups.join(i, static_cast<std::uint32_t>(found - nodes.begin()));
      }
    }
    // The groups lie in a row along the cell, so each is joined to the one before it.
    const Vec2 size = plan(boxAround(surface_.cells()[cell].corners).size());
    const auto axis = size.x > size.y ? &Vec2::x : &Vec2::y;
    auto sets = groups.sets();
    for (auto& set : sets) std::ranges::stable_sort(set, {}, [&](std::uint32_t i) { return at(nodes[i]).*axis; });
    std::ranges::stable_sort(sets, {}, [&](const auto& set) { return at(nodes[set[0]]).*axis; });
    for (std::size_t k = 1; k < sets.size(); ++k) {
      const NodeId first = nodes[sets[k][0]];
      const std::uint32_t nearest =
          std::ranges::min(sets[k - 1], {}, [&](std::uint32_t i) { return distance(at(nodes[i]), at(first)); });
      joinUnlessNear(nodes[nearest], lattice_.spot(first), first);
    }
  }

  /// The node nearest to p that has a straight walk to all of the cell.
  [[nodiscard]] NodeId nodeServing(CellId cell, Vec3 p) const {
    const std::vector<NodeId>& own = lattice_.nodesIn(cell);
    if (own.empty()) return watchers_[cell];
    if (own.size() > 100) {
      for (const NodeId node : lattice_.nodesAround(p, 2)) {
        if (lattice_.spot(node).cell == cell) return node;
      }
    }
    return std::ranges::min(own, {}, [&](NodeId node) { return distance(at(node), plan(p)); });
  }

  /// Both nodes have a straight walk to the gate, whose height may be rough.
  void joinUnlessNear(NodeId a, Spot gate, NodeId b) {
    // A way over four neighbours is up to 1.41 times the straight one, and may have to step aside and back.
    const double limit =
        1.5 * (distance(at(a), plan(gate.position)) + distance(plan(gate.position), at(b))) + 2 * lattice_.spacing();
    if (std::ranges::count(network_.neighbours(a), b) > 0 || network_.hasPathWithin(a, b, limit)) return;
    // Two nodes on lattice points get a nudged one between them, so that their own edges keep the lattice's rules.
    const bool regular = std::max(a, b) < lattice_.regularCount() && at(a) != at(b);
    network_.linkThrough(a, surface_.spotIn(gate.cell, plan(gate.position)), b,
                         std::min(1.5 * lattice_.spacing(), regular ? 0.9 * distance(at(a), at(b)) : kInfinity));
  }

  GridLattice& lattice_;
  Network& network_;
  const Surface& surface_;
  std::vector<NodeId> watchers_;  // for each cell, a node that has a straight walk to all of it
};

}  // namespace

void fillGaps(GridLattice& lattice, const Surface& surface) { GapFiller(lattice, surface).run(); }

}  // namespace navbake
