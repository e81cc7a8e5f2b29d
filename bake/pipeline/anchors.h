#pragma once

#include <vector>

#include "bake/core/parallel.h"
#include "bake/pipeline/plugin.h"

namespace navbake {

/// The cell that each node stands in, or kNoCell if it is in the air or off the surface.
template <class Nodes>
std::vector<CellId> cellsOfNodes(const Nodes& nodes, const Surface& surface) {
  return parallelCollect<CellId>(nodes.size(), [&](std::size_t i, std::vector<CellId>& cells) {
    const Vec3 feet = nodes[i].position;
    const CellId last = cells.empty() ? kNoCell : cells.back();
    if (nodes[i].inAir) {
      cells.push_back(kNoCell);
    } else if (last != kNoCell && surface.isWellIn(last, feet)) {
      cells.push_back(last);  // as is common, and spares the search
    } else {
      cells.push_back(surface.cellAt(feet).value_or(kNoCell));
    }
  });
}

/// Joins new nodes to a graph by walks over a surface.
class Anchors {
 public:
  /// New nodes and edges go into `additions`, which may be taken at any time and added to the graph.
  template <class AnyGraph>
  Anchors(const AnyGraph& graph, const Surface& surface, Candidates& additions)
      : surface_(surface), additions_(additions), latest_(surface.cells().size(), kNoNode) {
    for (const CellId cell : cellsOfNodes(graph.nodes, surface)) add({graph.nodes[anchors_.size()].position, cell});
  }

  /// A node at the spot: one that is there already, or a new one with walks both ways to the nearest few. It is left
  /// alone only if there is no node on its island.
  NodeId nodeAt(const Spot& spot);

  /// A node that gets no walks, and that no other is joined to.
  NodeId addApart(Vec3 position);

  [[nodiscard]] bool hasNodeIn(CellId cell) const { return latest_[cell] != kNoNode; }

 private:
  struct Anchor {
    Vec3 position;
    CellId cell = 0;
    NodeId earlier = kNoNode;  // in the same cell

    [[nodiscard]] Spot spot() const { return {position, cell}; }
  };

  void add(const Spot& spot);
  /// Appends the nearest few nodes of a cell, nearest first.
  void appendNearestIn(CellId cell, Vec3 position, std::vector<NodeId>& nodes) const;
  void join(NodeId node, const Spot& spot);

  const Surface& surface_;
  Candidates& additions_;
  std::vector<Anchor> anchors_;  // one for each node
  std::vector<NodeId> latest_;   // of each cell's nodes
};

}  // namespace navbake
