// The arrays of a NavGraph. Everything here is in the working frame, but for the Edge and Node copies.
#pragma once

#include <deque>
#include <map>
#include <memory>
#include <mutex>
#include <set>

#include "bake/runtime/ground/footprint.h"
#include "bake/runtime/ground/groups.h"
#include "bake/runtime/ground/walls.h"

namespace navbake::runtime {

struct Layout;
struct Tiles;

struct StoredNode {
  EdgeId firstEdge = 0;
  EdgeId endEdge = 0;
  EdgeId lastAdded = kNoEdge;
  std::uint32_t sector = 0;
  PolygonId polygon = kNone;  ///< of the mesh as baked
  bool hasAction = false;     ///< a designer wants it visited, so smoothing does not pass it by
  bool inAir = false;
  float exposure = 0;
};

/// What a search reads of an edge.
struct Arc {
  NodeId to = 0;
  float cost = 0;  ///< with all changes; infinite if it is closed
  float size = 0;
  EdgeType type = EdgeType::kWalk;
  bool costsItsGround = true;   ///< and is open
  std::uint8_t otherTypes = 0;  ///< on foot, a bit for each that `type` hides
};

/// The rest.
struct StoredEdge {
  NodeId from = 0;
  EdgeId addedBefore = kNoEdge;  ///< to the same node
  std::uint32_t firstBend = 0;   ///< into Store::bends
  std::uint32_t endBend = 0;
  const Edge* details = nullptr;
  double length = 0;
  double cost = 0;
  double groundCost = 0;  ///< the part of `cost` that its polygons' multipliers account for
  double multiplier = 1;
  double dynamicCost = 0;
  float exposure = 0;
  std::uint32_t closedObjects = 0;
  bool closed = false;
  bool warps = false;   ///< its last bend is its end, in the space of its start
  bool onSide = false;  ///< it is the way across a side of the mesh, and no more
  bool added = false;   ///< by the game, so it may lead anywhere

  [[nodiscard]] bool isOpen() const { return !closed && closedObjects == 0; }
};

/// Where edges begin and end that cost less than the distance between their ends would suggest.
struct Shortcuts {
  std::vector<Box3> entrances;
  std::vector<Box3> exits;

  void add(Vec3 from, Vec3 to);
};

struct NamedObject {
  std::vector<EdgeId> edges;
  bool closed = false;
};

struct Store {
  Frame frame;
  AgentProfile agent;
  std::string method;
  Routing routing = Routing::kOverGround;
  std::vector<std::string> sectorNames;
  std::vector<NodeId> firstNodes;  ///< of each sector, and then the number that were baked
  std::vector<Walls> walls;        ///< for each sector

  std::vector<Vec3> positions;
  std::vector<StoredNode> nodes;
  std::vector<Arc> arcs;
  std::vector<StoredEdge> edges;
  std::vector<Vec3> bends;  ///< the points of routes between their ends, arcs included
  std::deque<Edge> details;
  std::map<NodeId, Node> markers;
  std::set<std::pair<NodeId, NodeId>> forbidden;  ///< waypoints that no path goes straight between, the lower first
  std::map<std::string, NamedObject, std::less<>> objects;
  /// For a step over wet or low ground that follows no edge.
  std::array<Edge, kEdgeTypeCount> bareEdges;

  std::vector<Cover> cover;  ///< in the file's frame
  std::vector<std::uint32_t> coverSectors;
  BoxTree coverTree;
  Groups<NodeRun> sight;  ///< of each node that was baked, to later ones
  bool hasSight = false;
  std::vector<EdgeId> throws;
  double blast = 0;  ///< of a grenade

  std::shared_ptr<const Mesh> mesh;  ///< with no polygons if the graph has neither them nor a surface
  std::vector<double> areaUpTo;      ///< each polygon, with it
  bool nodesArePolygons = false;
  /// For each cell of a surface, the edges over it that are closed or repriced. No path cuts across such a cell.
  std::vector<std::uint32_t> changesOver;

  double leastRate = 1;  ///< no edge but a shortcut costs less than this for each metre between its ends
  Shortcuts shortcuts;
  std::multiset<double> discounts;  ///< the multipliers under 1
  std::map<std::uint32_t, Footprint> costAreas;
  std::uint32_t costAreasAdded = 0;
  std::uint64_t revision = 0;  ///< rises with every change

  template <class Visit>
  void forEachEdge(NodeId node, Visit visit) const {
    const StoredNode& from = nodes[node];
    for (EdgeId edge = from.firstEdge; edge < from.endEdge; ++edge) visit(edge);
    for (EdgeId edge = from.lastAdded; edge != kNoEdge; edge = edges[edge].addedBefore) visit(edge);
  }

  /// Calls visit(from, to) for each straight leg of an edge, in the space of its start.
  template <class Visit>
  void forEachLeg(EdgeId id, Visit visit) const {
    const StoredEdge& edge = edges[id];
    Vec3 from = positions[edge.from];
    for (std::uint32_t i = edge.firstBend; i < edge.endBend; ++i) visit(std::exchange(from, bends[i]), bends[i]);
    if (!edge.warps) visit(from, positions[arcs[id].to]);
  }

  /// kNone for no name, and a number past the last sector for one that is not there.
  [[nodiscard]] std::uint32_t sectorNamed(std::string_view name) const;

  [[nodiscard]] bool forbids(NodeId a, NodeId b) const { return forbidden.contains(std::minmax(a, b)); }
  [[nodiscard]] bool sees(NodeId a, NodeId b) const;

  /// `edge` is in the file's frame. Its node's list of edges is left to the caller.
  EdgeId appendEdge(NodeId from, NodeId to, const Edge& edge);

  /// These are made when first asked for, and kept until a change outdates them.
  [[nodiscard]] std::shared_ptr<const Layout> layoutFor(double radius) const;
  [[nodiscard]] std::shared_ptr<const Tiles> tiles() const;
  void forgetLayouts();
  void forgetTiles() { tiles_.reset(); }

 private:
  mutable std::mutex mutex_;
  mutable std::vector<std::shared_ptr<const Layout>> layouts_;  // the latest used is last
  mutable std::shared_ptr<const Tiles> tiles_;
};

/// The graphs must have passed faultIn.
std::unique_ptr<Store> buildStore(std::span<const Graph> sectors);

}  // namespace navbake::runtime
