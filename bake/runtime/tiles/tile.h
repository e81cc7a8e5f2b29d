// A graph as the runtime holds it: a directory that is always in memory, and tiles that may come and go. A tile is all
// that lies in one square of one sector. Nodes and edges have the same ids whichever tiles are loaded. Everything here
// is in the working frame, but for the copies of Edge, Node and Cover.
#pragma once

#include <map>

#include "bake/core/box_tree.h"
#include "bake/runtime/ground/mesh.h"

namespace navbake::runtime {

/// The tile of a node that the game has added.
inline constexpr std::uint32_t kAddedTile = kNone - 1;

struct StoredNode {
  Vec3 position;
  EdgeId firstEdge = 0;
  EdgeId endEdge = 0;
  std::uint32_t tile = kNone;  ///< kNone if it is not loaded
  std::uint32_t sector = 0;
  PolygonId polygon = kNone;  ///< of the mesh as baked
  float exposure = 0;
  std::uint16_t reach = 0;  ///< no point of its baked edges is further from it, in metres; or kAnyReach
  AreaId area = 0;
  bool hasAction = false;  ///< a designer wants it visited, so smoothing does not pass it by
  bool startsLink = false;
  bool hasAddedEdges = false;

  static constexpr std::uint16_t kAnyReach = 0xFFFF;
};

/// The default is an edge that is not loaded, which no search follows.
struct StoredEdge {
  NodeId to = 0;
  float price = std::numeric_limits<float>::infinity();  ///< with all changes; infinite if it is closed
  float size = 0;
  EdgeType type = EdgeType::kGrenade;
  std::uint8_t otherTypes = 0;  ///< on foot, a bit for each that `type` hides
  bool costsItsGround = false;  ///< and is open
  bool isLink = false;          ///< it leads where crossing the sides of polygons does not
  NodeId from = 0;
  std::uint32_t firstBend = 0;  ///< into Tile::bends
  std::uint32_t endBend = 0;
  bool warps = false;  ///< its last bend is its end, in the space of its start
  bool hasDetails = false;
  float extraCost = 0;  ///< the part of `cost` that its polygons' multipliers do not account for
  float exposure = 0;
  float multiplier = 1;
  float dynamicCost = 0;
  double length = 0;
  double cost = 0;
  const Edge* details = nullptr;

  [[nodiscard]] bool isOpen() const { return price < std::numeric_limits<float>::infinity(); }
};

/// From one point to another nearby. Floats are exact to 0.01 mm over 100 m.
struct Offset {
  float x = 0;
  float y = 0;
  float z = 0;

  static Offset of(Vec3 way) {
    return {static_cast<float>(way.x), static_cast<float>(way.y), static_cast<float>(way.z)};
  }
  [[nodiscard]] Vec3 value() const { return {x, y, z}; }
};

struct StoredBorder {
  Vec3 from;
  Offset along;

  [[nodiscard]] Border whole() const { return {from, from + along.value()}; }
};

/// A side that has its twin in another tile. Sides count from their tile's first.
struct Seam {
  SideId side = 0;
  std::uint32_t tile = 0;
  SideId twin = 0;
  EdgeId there = kBarredSide;
  EdgeId back = kBarredSide;
};

struct Tile {
  std::vector<NodeId> nodeIds;  ///< in order
  std::vector<StoredNode> nodes;
  std::vector<StoredEdge> edges;            ///< those of one node after another
  std::vector<Indirect<Edge>> details;      ///< of the edges that have any
  std::vector<Offset> bends;                ///< of routes and arcs, from the start of their edges
  std::vector<std::vector<NodeRun>> sight;  ///< for each node, the later ones that it sees; none without sight
  std::vector<StoredBorder> borders;        ///< those near its polygons, which another tile may hold too
  /// Its polygons and sides count from 0 here, until loading moves them into the store's mesh.
  Mesh mesh;
  std::vector<Seam> seams;

  // Set by loading.
  bool loaded = false;
  Box3 bounds;
  PolygonId firstPolygon = 0;
  PolygonId endPolygon = 0;
  SideId firstSide = 0;
  SideId endSide = 0;
  BoxTree polygonTree;
  RunTree borderTree;
  std::vector<double> areaUpTo;  ///< each polygon, with it
};

struct TileEntry {
  std::uint32_t sector = 0;
  Box3 bounds;  ///< of its polygons and nodes
  Box3 reach;   ///< of its edges and borders too
  std::uint32_t polygonCount = 0;
  std::uint32_t sideCount = 0;
  std::uint64_t offset = 0;  ///< of its bytes in a pack
  std::uint32_t size = 0;
  std::uint32_t checksum = 0;
};

/// Where edges begin and end that cost less than the distance between their ends would suggest.
struct Shortcuts {
  std::vector<Box3> entrances;
  std::vector<Box3> exits;

  void add(Vec3 from, Vec3 to);
};

struct Directory {
  Frame frame;
  AgentProfile agent;
  std::string method;
  Routing routing = Routing::kOverGround;
  std::vector<std::string> sectorNames;
  std::vector<std::string> areaNames;  ///< the first is empty
  std::vector<Box3> areaBounds;
  std::vector<NodeId> firstNodes;  ///< of each sector, and then the number that were baked
  EdgeId bakedEdges = 0;
  std::vector<TileEntry> entries;

  bool nodesArePolygons = false;
  bool hasGround = false;  ///< polygons or a surface
  bool isPlain = true;     ///< all ground is walked on, and costs its length
  bool warps = false;      ///< some edge does, so sectors may overlap
  bool hasSight = false;
  double leastRate = 1;  ///< no edge but a shortcut costs less than this for each metre between its ends
  Shortcuts shortcuts;

  std::map<NodeId, Node> markers;
  std::vector<std::pair<NodeId, NodeId>> forbidden;    ///< waypoints that no path goes straight between, sorted
  std::map<std::string, std::vector<EdgeId>> objects;  ///< the edges that name each
  std::vector<Cover> cover;
  std::vector<std::uint32_t> coverSectors;
  std::vector<EdgeId> throws;
  double blast = 0;  ///< of a grenade
};

struct TiledGraph {
  Directory directory;
  std::vector<Tile> tiles;
};

/// The width of a tile unless another is asked for, in metres.
inline constexpr double kUsualTileWidth = 32;

/// The graphs must have passed faultIn.
TiledGraph makeTiles(std::span<const Graph> sectors, double width = kUsualTileWidth);

/// Turns an edge in the file's frame into the stored form. It notes the edge in the directory, and appends its bends
/// and details to the tile.
StoredEdge storeEdge(const Edge& edge, EdgeId id, Vec3 start, Vec3 end, Directory& directory, Tile& tile);

}  // namespace navbake::runtime
