// A baked graph, ready for a game to search. Positions, lengths and costs are in the level's own axes and units.
#pragma once

#include <memory>
#include <span>

#include "bake/runtime/path.h"
#include "bake/runtime/random.h"
#include "bake/runtime/result.h"

namespace navbake {

namespace runtime {
struct Store;
}

struct EdgeState {
  NodeId from = kNoNode;
  NodeId to = kNoNode;
  EdgeType type = EdgeType::kWalk;
  double length = 0;
  double size = 0;
  double bakedCost = 0;
  double multiplier = 1;
  double dynamicCost = 0;  ///< from cost areas. A search pays bakedCost * multiplier + dynamicCost
  bool open = true;
  const Edge* details = nullptr;  ///< as baked, if it takes more than walking
};

/// A point where the graph's agent can stand.
struct Location {
  Vec3 position;
  std::string sector;
  std::uint32_t hint = ~0U;

  operator PathEnd() const { return {position, sector, kNoNode, hint}; }
};

using CostAreaId = std::uint32_t;

/// The sectors of one level, for one method and agent. Nodes are numbered through all of them, in order.
///
/// Any number of threads may call const functions and search at once. A change needs the graph to itself. No function
/// throws but for want of memory, and an id that is not there gives false or nothing.
class NavGraph {
 public:
  /// Fails for a damaged graph, naming the sector and the node.
  static Result<NavGraph> of(std::span<const Graph> sectors);
  static Result<NavGraph> of(const Graph& graph) { return of(std::span(&graph, 1)); }

  NavGraph(NavGraph&& other) noexcept;
  NavGraph& operator=(NavGraph&& other) noexcept;
  ~NavGraph();

  [[nodiscard]] const std::string& method() const;
  [[nodiscard]] const AgentProfile& agent() const;
  [[nodiscard]] const Frame& frame() const;
  [[nodiscard]] std::size_t nodeCount() const;
  [[nodiscard]] std::size_t edgeCount() const;

  /// The number here of a node of one section.
  [[nodiscard]] std::optional<NodeId> nodeIn(std::string_view sector, NodeId id) const;
  /// The first node that was made from a designer's point of this name.
  [[nodiscard]] std::optional<NodeId> nodeNamed(std::string_view name) const;
  /// The name, action and properties of a node that was made from a designer's point; otherwise null.
  [[nodiscard]] const Node* markerOf(NodeId node) const;
  [[nodiscard]] std::optional<Location> locationOf(NodeId node) const;
  [[nodiscard]] std::vector<EdgeId> edgesFrom(NodeId node) const;
  [[nodiscard]] std::optional<EdgeState> edge(EdgeId edge) const;

  /// The ground at a point, which may be anywhere in the agent's body, in the air, or too near to a wall or a ledge.
  [[nodiscard]] std::optional<Location> locate(const PathEnd& point, const Actor& actor = {}) const;
  /// The closest node that has a straight walk from there, through no door; failing that, one round a few corners.
  [[nodiscard]] std::optional<NodeId> closestNode(const PathEnd& point, const Actor& actor = {}) const;

  /// Whether the actor can walk from one point to the other in a straight line, through no door.
  [[nodiscard]] bool walksStraight(const PathEnd& from, const PathEnd& to, const Actor& actor = {}) const;

  /// Anywhere on the ground with equal chance. A graph with no polygons or surface gives a node's place.
  [[nodiscard]] std::optional<Location> randomLocation(SeededRandom& random) const;

  bool setOpen(EdgeId edge, bool open);
  /// Opens or closes the edges that name a door, a ladder or any other object, and returns their number. An edge is
  /// open only if it and all of its objects are.
  std::size_t setObjectOpen(std::string_view name, bool open);
  /// From 0.001 to 1e6.
  bool setMultiplier(EdgeId edge, double multiplier);

  /// By default in the sector whose ground is there. On the ground it gets walks to and from the nearest few nodes.
  Result<NodeId> addNode(const PathEnd& point);
  /// One way, to the node `edge.to` of this graph. It is taken on trust. A length of 0 is measured, and a cost of 0 is
  /// the length.
  Result<EdgeId> addEdge(NodeId from, Edge edge);

  /// Each unit of length travelled in the box costs `surcharge` more, until the area is removed.
  Result<CostAreaId> addCostArea(const Box3& box, double surcharge, std::string_view sector = {});
  /// The same within `radius` of a point seen from above, and the agent's height above and below it.
  Result<CostAreaId> addCostArea(const PathEnd& centre, double radius, double surcharge);
  bool removeCostArea(CostAreaId area);

  /// For the library's own use.
  [[nodiscard]] const runtime::Store& store() const { return *store_; }

 private:
  explicit NavGraph(std::unique_ptr<runtime::Store> store);

  std::unique_ptr<runtime::Store> store_;
};

}  // namespace navbake
