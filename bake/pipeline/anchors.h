#pragma once

#include <vector>

#include "bake/pipeline/plugin.h"

namespace navbake {

/// Joins new nodes to a graph by walks over a surface.
class Anchors {
 public:
  /// What a new node gets walks to.
  enum class Joins : std::uint8_t { kAnyNodes, kOldNodes };

  /// New nodes and edges go into `additions`.
  Anchors(const Graph& graph, const Surface& surface, Candidates& additions, Joins joins = Joins::kAnyNodes);

  /// A node at the spot: one that is there already, or a new one with walks both ways to the nearest few. It is left
  /// alone only if there is no node on its island.
  NodeId nodeAt(const Spot& spot);

  [[nodiscard]] bool hasNodeIn(CellId cell) const { return !byCell_[cell].empty(); }

 private:
  struct Anchor {
    NodeId node = 0;
    Spot spot;
  };

  /// The nearest few nodes of a cell, nearest first.
  [[nodiscard]] std::vector<Anchor> nearestIn(CellId cell, Vec3 position, Joins among) const;
  void join(NodeId node, const Spot& spot);

  const Surface& surface_;
  Candidates& additions_;
  Joins joins_;
  NodeId oldCount_;
  std::vector<std::vector<Anchor>> byCell_;
};

/// Nodes and walks through each doorway, for a graph that was made on `shut`: the surface less its doors' zones.
Candidates crossDoorways(const Graph& graph, const Context& context, const Surface& shut);

/// A node on each patch of `shut` that has none and is not like the ground round it, so that edges lead into and out of
/// water, mud or a low passage however sparse the graph is.
Candidates markZones(const Graph& graph, const Surface& shut);

/// Nodes at the links' ends, the links between them, and walks on `shut` that join them to the rest.
Candidates attachLinks(const Graph& graph, const std::vector<Link>& links, const Surface& shut);

}  // namespace navbake
