// A baked graph, ready for a game to search. Positions, lengths and costs are in the level's own axes and units.
#pragma once

#include <functional>
#include <memory>
#include <span>

#include "bake/core/result.h"
#include "bake/runtime/block.h"
#include "bake/runtime/path.h"
#include "bake/runtime/random.h"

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
using ObstacleId = std::uint32_t;
/// From 0 to NavGraph::tileCount.
using TileId = std::uint32_t;

struct TileInfo {
  std::string_view sector;
  Box3 bounds;               ///< of its ground and nodes; those of neighbours overlap
  std::uint64_t offset = 0;  ///< of its bytes in the pack
  std::size_t size = 0;      ///< 0 unless it came from a pack with tiles
  bool loaded = false;
};

/// The sectors of one level, for one method and agent. Nodes are numbered through all of them, in order.
///
/// Any number of threads may call const functions and search at once. A change needs the graph to itself. No function
/// throws but for want of memory, and an id that is not there, or whose tile is not loaded, gives false or nothing.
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

  /// Anywhere on the open ground with equal chance. A graph with no polygons or surface gives a node's place.
  [[nodiscard]] std::optional<Location> randomLocation(SeededRandom& random) const;

  bool setOpen(EdgeId edge, bool open);
  /// Opens or closes the edges that name a door, a ladder or any other object, and returns their number. An edge is
  /// open only if it and all of its objects are.
  std::size_t setObjectOpen(std::string_view name, bool open);
  /// Closes or opens the ground that has this name, such as a bridge, for every actor. Those on it may still leave.
  bool setAreaOpen(std::string_view name, bool open);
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

  /// Cuts the ground round a shape for actors of every size, and closes the links that would touch it.
  Result<ObstacleId> addObstacle(const Block& block);
  bool moveObstacle(ObstacleId obstacle, const Block& block);
  bool removeObstacle(ObstacleId obstacle);

  /// While deferred, obstacles and cost areas change the edges at once, but the ground only in `cutGround`.
  void deferCutting(bool defers);
  /// Cuts at most so many of the polygons that wait. Returns whether none is left.
  bool cutGround(std::size_t mostPolygons);

  [[nodiscard]] std::size_t tileCount() const;
  [[nodiscard]] std::optional<TileInfo> tile(TileId tile) const;
  /// From the pack that `openPack` opened, or from the tile's bytes. Gives false if it was loaded already.
  Result<bool> loadTile(TileId tile);
  Result<bool> loadTile(TileId tile, std::string_view bytes);
  /// Only a tile that came from a pack can be dropped. What the game has closed or repriced in it is remembered.
  bool dropTile(TileId tile);
  /// Loads the tiles that are wanted and drops the others. These give the number that came or went.
  Result<std::size_t> setLoaded(const std::function<bool(const TileInfo&)>& wanted);
  Result<std::size_t> setSectorLoaded(std::string_view sector, bool loaded);

  /// These two are for the library's own use.
  explicit NavGraph(std::unique_ptr<runtime::Store> store);
  [[nodiscard]] const runtime::Store& store() const { return *store_; }

 private:
  [[nodiscard]] std::optional<Location> randomBakedLocation(SeededRandom& random) const;
  std::unique_ptr<runtime::Store> store_;
};

}  // namespace navbake
