// A graph in a quarter of a Graph's memory, which is how a bake holds one. Its shape is in two flat lists, and all else
// is in records that are decoded a node at a time.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "bake/core/records.h"
#include "bake/model/graph.h"
#include "bake/model/graph_fields.h"

namespace navbake {

/// The order of all that a graph lists by position.
inline auto ordered(Vec3 p) { return std::tuple(p.x, p.y, p.z); }

/// Moves each item to its place, with no second list. Those whose place is kNoNode come last.
template <class T>
void moveToPlaces(std::vector<T>& items, std::vector<std::uint32_t> places) {
  for (std::uint32_t i = 0; i < places.size(); ++i) {
    while (places[i] != kNoNode && places[i] != i) {
      std::swap(items[i], items[places[i]]);
      std::swap(places[i], places[places[i]]);
    }
  }
}

/// The fields of a node that no annotator of short reach changes, besides those of its entry.
template <class AnyNode>
auto bodyOfNode(AnyNode& node) {
  auto& [position, polygon, edges, domain, cell, name, action, properties, size, area, multiplier, ground, inAir,
         exposure, sees] = node;
  return std::tie(polygon, domain, cell, name, action, properties, sees);
}

/// Those that one may change.
template <class AnyNode>
auto measuresOfNode(AnyNode& node) {
  return std::tie(node.size, node.area, node.multiplier, node.exposure);
}

template <class AnyEdge>
auto bodyOfEdge(AnyEdge& edge) {
  auto& [to, type, sector, vias, length, cost, size, headroom, action, exposure] = edge;
  return std::tie(sector, vias, length, cost, size, headroom, action, exposure);
}

/// All positions are in the working frame.
struct CompactGraph {
  struct NodeEntry {
    Vec3 position;
    RecordId body;
    RecordId measures;
    std::uint32_t firstEdge = 0;  ///< once the edges are grouped
    EdgeType ground = EdgeType::kWalk;
    bool inAir = false;
    bool hasPolygon = false;
    bool hasSight = false;
  };

  struct EdgeEntry {
    NodeId from = 0;
    NodeId to = 0;
    RecordId body;
    EdgeType type = EdgeType::kWalk;
    bool leavesSector = false;
    bool isStraight = false;  ///< known to have no vias
  };

  Graph head;  ///< all but what follows
  std::vector<NodeEntry> nodes;
  std::vector<EdgeEntry> edges;
  std::vector<RecordId> cover;
  Records records;
  /// More of the boundary: these of a surface's borders, which are shared and not copied.
  std::shared_ptr<const std::vector<Border>> borders;
  std::vector<bool> keptBorders;

  CompactGraph() = default;
  explicit CompactGraph(const Graph& graph);

  static NodeEntry entryOf(const Node& node, RecordWriter& writer);
  static EdgeEntry entryOf(NodeId from, const Edge& edge, RecordWriter& writer);

  /// Puts the edges in the order of the nodes that they leave, and drops those that lead to kNoNode. Whatever reads a
  /// node's edges needs this after a change.
  void groupEdges();
  [[nodiscard]] std::span<const EdgeEntry> edgesOf(NodeId node) const;

  /// Frees the blocks that no entry refers to any longer.
  void dropUnusedRecords();

  [[nodiscard]] Node nodeLessEdges(NodeId id) const;
  [[nodiscard]] Edge edge(const EdgeEntry& entry) const;
  [[nodiscard]] Cover coverAt(RecordId id) const;

  [[nodiscard]] Graph lessNodes(const Frame& frame) const;
  [[nodiscard]] Graph whole(const Frame& frame = kWorkingFrame) const;
};

}  // namespace navbake
