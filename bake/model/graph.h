// A navigation graph: what one <graph> section holds.
#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "bake/core/indirect.h"
#include "bake/core/vec.h"
#include "bake/model/agent.h"
#include "bake/model/edge_types.h"
#include "bake/model/frame.h"
#include "bake/model/scene.h"

namespace navbake {

inline constexpr int kGraphVersion = 1;

/// An index into Graph::nodes.
using NodeId = std::uint32_t;
inline constexpr NodeId kNoNode = ~0U;

/// The start of a ballistic arc.
struct Launch {
  Vec3 velocity;
  double time = 0;  ///< in the air, in seconds

  friend bool operator==(const Launch&, const Launch&) = default;
};

/// A door or another movable object in the way of an edge.
struct Obstacle {
  std::string object;
  bool open = false;  ///< when the level starts
  bool oneWay = false;
  std::optional<Vec3> move;  ///< the shift of the object that clears the way
  Properties properties;
  bool movable = false;  ///< a crate or a sliding wall, and not a door

  friend bool operator==(const Obstacle&, const Obstacle&) = default;
};

/// What an edge takes besides its route.
struct Action {
  /// Which variety of its type: "over", "onto", "climb", "rappel", "pad" or "lift". On foot, the other types that the
  /// edge has too, between spaces: a door in a flooded passage has "wade".
  std::string kind;
  std::string object;            ///< the ladder, rope, water, volume or declared link; failing that, the first obstacle
  std::optional<Launch> launch;  ///< of the last leg
  std::optional<double> height;  ///< of what is vaulted, over the start
  std::optional<double> depth;   ///< of what is vaulted, along the route
  Properties properties;         ///< of the object, unless it is an obstacle
  std::vector<Obstacle> obstacles;
  /// From the space of the edge's node and vias to that of its target, if a portal between them warps.
  std::optional<Transform> warp;
  /// A grenade's flight after it rebounds at the last via. `launch` is then that from the via before.
  std::optional<Launch> bounce;
  /// Of a jump or a drop: how far the body may stray, and still get there.
  std::optional<double> margin;
  /// Half of its width: the whole route may be moved along its ledge by up to this, either way.
  std::optional<Vec3> slide;

  friend bool operator==(const Action&, const Action&) = default;
};

inline constexpr std::string_view kPadKind = "pad";
inline constexpr std::string_view kLiftKind = "lift";
/// Of a teleport: the level carries the agent there, by several triggers or along walls, in no one arc.
inline constexpr std::string_view kChainKind = "chain";

/// One way only. Its route is its node's position, each via, then the target's position.
struct Edge {
  NodeId to = 0;
  EdgeType type = EdgeType::kWalk;
  std::string sector;  ///< where `to` is, if not in this graph
  std::vector<Vec3> vias;
  double length = 0;
  double cost = 0;
  std::optional<double> size;      ///< the least sideways clearance along the route
  std::optional<double> headroom;  ///< the least free height along it
  Indirect<Action> action;
  std::optional<double> exposure;  ///< as Node::exposure, along the route

  [[nodiscard]] bool leavesSector() const { return !sector.empty(); }
  /// Whether it is a teleport that passes nothing on its way, as all but a lift do.
  [[nodiscard]] bool vanishes() const { return type == EdgeType::kTeleport && (!action || action->kind != kLiftKind); }
  friend bool operator==(const Edge&, const Edge&) = default;
};

/// A grid node's place. Its lattice point is `column` and `row` times the spacing along the level file's two level
/// axes.
struct GridCell {
  std::int32_t column = 0;
  std::int32_t row = 0;
  std::uint32_t layer = 0;  ///< tells apart the nodes of one cell
  bool nudged = false;      ///< the node is in the square round the lattice point, but not on it

  friend bool operator==(const GridCell&, const GridCell&) = default;
};

/// Nodes whose numbers follow each other.
struct NodeRun {
  NodeId first = 0;
  NodeId count = 0;

  friend bool operator==(const NodeRun&, const NodeRun&) = default;
};

struct Node {
  Vec3 position;              ///< of the feet
  std::vector<Vec3> polygon;  ///< convex and counter-clockwise seen from above; may be empty
  std::vector<Edge> edges;
  std::vector<Vec3> domain;  ///< the outline of the ground that it owns, counter-clockwise from above; may be empty
  std::optional<GridCell> cell;
  std::string name;  ///< this and the rest come from a designer's marker
  std::string action;
  Properties properties;
  std::optional<double> size;         ///< the distance to the nearest wall or ledge
  std::string area;                   ///< the name of the ground that it stands on, if that has one
  double multiplier = 1;              ///< the cost of a unit of length on that ground
  EdgeType ground = EdgeType::kWalk;  ///< how all of its polygon is crossed: walk, wade, crouch or door
  bool inAir = false;                 ///< only flights lead to it
  std::optional<double> exposure;     ///< the share of the nodes within sight range that see it, from 0 to 1
  std::vector<NodeRun> sees;          ///< the later nodes of its section that it sees and is seen by, in order

  friend bool operator==(const Node&, const Node&) = default;
};

enum class BorderKind : std::uint8_t { kWall, kLedge };

std::string_view nameOf(BorderKind kind);

/// A straight stretch of the edge of open ground, which lies to its left seen from above.
struct Border {
  Vec3 from;
  Vec3 to;
  BorderKind kind = BorderKind::kWall;

  friend bool operator==(const Border&, const Border&) = default;
};

/// A convex area where the agent's centre may be, in a graph whose nodes have no polygons.
struct SurfaceCell {
  std::vector<Vec3> corners;         ///< as Node::polygon
  std::vector<std::uint32_t> joins;  ///< the later cells of the section that it shares a side with
  EdgeType ground = EdgeType::kWalk;
  double multiplier = 1;  ///< the cost of a unit of length
  std::string area;       ///< as Node::area

  friend bool operator==(const SurfaceCell&, const SurfaceCell&) = default;
};

enum class CoverHeight : std::uint8_t { kLow, kFull };

/// A place to stand that an obstacle shields from some directions.
struct Cover {
  Vec3 position;
  Vec3 facing;  ///< level and of length 1, toward the obstacle
  /// It is shielded from `right` degrees clockwise of that, seen from above, to `left` degrees counter-clockwise.
  double left = 0;
  double right = 0;
  CoverHeight height = CoverHeight::kLow;  ///< low shields a crouching agent only
  bool looksOver = false;
  std::optional<Vec3> lookLeft;  ///< where the feet go to look round the obstacle
  std::optional<Vec3> lookRight;

  friend bool operator==(const Cover&, const Cover&) = default;
};

struct Graph {
  std::string sector;
  std::string method;
  AgentProfile agent;
  Frame frame = kWorkingFrame;  ///< of every position and length below
  std::string hash;             ///< of the level and the settings that it was baked from
  Properties settings;          ///< of the plugins that made it, as "plugin.setting"
  std::vector<Node> nodes;
  std::vector<Border> boundary;
  std::vector<SurfaceCell> surface;
  std::vector<Cover> cover;
  Properties inputs;  ///< what else it was baked from, so that `verify` can say what has changed

  friend bool operator==(const Graph&, const Graph&) = default;
};

/// What a graph's method promises of its edges, and so how paths are searched for.
enum class Routing : std::uint8_t {
  kOverGround,  ///< any ground may be crossed, and the edges join near nodes
  kByCorners,   ///< the same, but shortest paths bend only at nodes, so an end is joined to every node in view
  kAlongEdges,  ///< only the edges say where the agent may go
};

/// It is kept among the graph's settings.
Routing routingOf(const Graph& graph);
void setRouting(Graph& graph, Routing routing);

/// The points of an edge of `from` that stays in the sector, all in the space of `from`.
std::vector<Vec3> routeOf(const Graph& graph, const Node& from, const Edge& edge);
/// The same, given the positions of its two nodes.
std::vector<Vec3> routeBetween(Vec3 from, const Edge& edge, Vec3 to);
/// The index, among the target's edges, of the one of the same type that follows the same route backward.
std::optional<std::size_t> reverseOf(const Graph& graph, NodeId from, const Edge& edge);
double lengthOf(std::span<const Vec3> route);

/// Where the feet are, `time` seconds after leaving `takeOff`. `fall` is the acceleration of gravity.
constexpr Vec3 pointInFlight(Vec3 takeOff, Vec3 velocity, Vec3 fall, double time) {
  return takeOff + velocity * time + fall * (time * time / 2);
}

/// The route as it is travelled: with a launch, its last leg becomes the chords of the arc.
std::vector<Vec3> travelled(std::vector<Vec3> route, const std::optional<Launch>& launch, Vec3 fall);
/// The same with the launch and any bounce of an edge.
std::vector<Vec3> travelledBy(const Edge& edge, std::vector<Vec3> route, Vec3 fall);
/// The same for an edge of `from` that stays in the sector.
std::vector<Vec3> travelled(const Graph& graph, const Node& from, const Edge& edge);

/// The same graph with its positions and lengths given in another frame.
Graph inFrame(Graph graph, const Frame& frame);
void changeFrame(Node& node, const Frame& from, const Frame& to);
void changeFrame(Edge& edge, const Frame& from, const Frame& to);

/// Each run of graphs with one method and agent: the sectors of one level.
std::vector<std::span<const Graph>> levelsOf(std::span<const Graph> graphs);

/// The same for items that each hold a graph.
template <class T, class GraphOf>
std::vector<std::span<const T>> levelsAmong(std::span<const T> items, GraphOf graphOf) {
  std::vector<std::span<const T>> levels;
  while (!items.empty()) {
    const Graph& first = std::invoke(graphOf, items[0]);
    const auto isOther = [&](const Graph& graph) {
      return graph.method != first.method || graph.agent.name != first.agent.name;
    };
    levels.emplace_back(items.begin(), std::ranges::find_if(items, isOther, graphOf));
    items = items.subspan(levels.back().size());
  }
  return levels;
}
/// The nodes of a level's sectors in one graph, in order, with no edge that leaves it, and no boundary or surface.
/// The sectors must have passed faultIn.
Graph joinedGraph(std::span<const Graph> sectors);

/// Of numbers that are in order.
std::vector<NodeRun> runsOf(std::span<const NodeId> nodes);
/// The sets of nodes that edges other than throws join, in either direction.
std::vector<std::vector<NodeId>> componentsOf(const Graph& graph);
Box3 boundsOf(const Graph& graph);
std::size_t edgeCount(const Graph& graph);

}  // namespace navbake
