// All that a NavGraph holds: the directory, the tiles that are loaded, and what the game has changed.
#pragma once

#include <deque>
#include <functional>
#include <memory>
#include <mutex>
#include <set>

#include "bake/runtime/ground/footprint.h"
#include "bake/runtime/tiles/tile.h"

namespace navbake::runtime {

class Layout;
struct Clusters;

/// What the game has set on an edge. It is kept while the edge's tile is not loaded.
struct EdgeSetting {
  bool closed = false;
  double multiplier = 1;
};

/// Where the graph has changed, so that agents know whether to plan again.
struct Change {
  enum class Kind : std::uint8_t { kHinders, kEases, kDrops };

  Box3 box;
  Kind kind = Kind::kHinders;
};

#ifdef __wasi__
/// WebAssembly has no threads here, and so no std::mutex.
struct Mutex {
  void lock() {}
  void unlock() {}
};
#else
using Mutex = std::mutex;
#endif

struct Store : Directory {
  explicit Store(Directory directory);

  std::vector<Tile> tiles;
  BoxTree tileTree;  ///< of their reach
  /// Gives the bytes of a tile that is not loaded, or fewer if it cannot. It is empty unless a pack was opened.
  std::function<std::string(const TileEntry&)> bytesOfTile;
  std::string source;  ///< the pack's name, for messages

  ById<StoredNode> nodes;
  ById<StoredEdge> edges;
  Mesh mesh;       ///< as baked
  Chains nodesOn;  ///< each of its polygons
  RunTree coverTree;
  /// For a step over wet or low ground that follows no edge.
  std::array<Edge, kEdgeTypeCount> bareEdges;

  std::deque<StoredNode> addedNodes;
  std::deque<StoredEdge> addedEdges;
  Tile added;  ///< holds only their bends and details
  std::map<NodeId, std::vector<EdgeId>> addedFrom;
  std::map<EdgeId, EdgeSetting> settings;
  std::set<std::string, std::less<>> closedObjects;
  std::set<AreaId> closedAreas;
  /// For each cell of a surface, the edges over it that are closed or repriced. No path cuts across such a cell.
  std::vector<std::uint32_t> changesOver;
  std::multiset<double> discounts;  ///< the multipliers under 1
  /// These two are in the order of their ids, which are not used again.
  std::vector<std::pair<std::uint32_t, Footprint>> costAreas;
  std::vector<std::pair<std::uint32_t, Prism>> obstacles;
  std::uint32_t shapesAdded = 0;
  bool defersCutting = false;

  std::uint64_t revision = 0;  ///< rises with every change
  std::deque<Change> changes;  ///< the latest, one for each revision
  std::uint64_t lastDrop = 0;  ///< the revision at which a tile last went
  void note(const Change& change);

  template <class Visit>
  void forEachEdge(NodeId node, Visit visit) const {
    const StoredNode& from = nodes[node];
    for (EdgeId edge = from.firstEdge; edge < from.endEdge; ++edge) visit(edge);
    if (!from.hasAddedEdges) return;
    for (const EdgeId edge : addedFrom.find(node)->second) visit(edge);
  }

  /// Whether an edge and both of its ends are loaded.
  [[nodiscard]] bool isWhole(EdgeId id) const {
    return edges.has(id) && nodes.has(edges[id].from) && nodes.has(edges[id].to);
  }

  /// Calls visit(from, to) for each straight leg of an edge that is whole, in the space of its start.
  template <class Visit>
  void forEachLeg(EdgeId id, Visit visit) const {
    const StoredEdge& edge = edges[id];
    const Vec3 start = nodes[edge.from].position;
    Vec3 from = start;
    const std::vector<Offset>& bends = id < bakedEdges ? tiles[nodes[edge.from].tile].bends : added.bends;
    for (std::uint32_t i = edge.firstBend; i < edge.endBend; ++i) {
      const Vec3 to = start + bends[i].value();
      visit(std::exchange(from, to), to);
    }
    if (!edge.warps) visit(from, nodes[edge.to].position);
  }
  /// Round those legs and both ends.
  [[nodiscard]] Box3 boundsOf(EdgeId id) const;

  /// Calls visit(tile) for each loaded one that may reach into a box. A sector of kNone stands for any.
  template <class Visit>
  void forEachTile(const Box3& box, std::uint32_t sector, Visit visit) const {
    tileTree.forEach(box, [&](std::uint32_t i) {
      if (tiles[i].loaded && (sector == kNone || entries[i].sector == sector)) visit(tiles[i]);
    });
  }
  /// The same for the polygons of the mesh as baked.
  template <class Visit>
  void forEachPolygon(const Box3& box, std::uint32_t sector, Visit visit) const {
    forEachTile(box, sector, [&](const Tile& tile) {
      if (tile.bounds.touches(box)) {
        tile.polygonTree.forEach(box, [&](std::uint32_t i) { visit(tile.firstPolygon + i); });
      }
    });
  }
  /// The same for the edges that are whole.
  void forEachEdgeNear(const Box3& box, const std::function<void(EdgeId)>& visit) const;

  /// Of the polygons that are loaded, seen from above.
  [[nodiscard]] double groundArea() const;
  /// kNone for no name, and a number past the last sector for one that is not there.
  [[nodiscard]] std::uint32_t sectorNamed(std::string_view name) const;
  [[nodiscard]] bool forbids(NodeId a, NodeId b) const {
    return std::ranges::binary_search(forbidden, std::pair<NodeId, NodeId>(std::minmax(a, b)));
  }
  [[nodiscard]] bool sees(NodeId a, NodeId b) const;

  /// These are made when first asked for. A layout is then kept in step with changes.
  [[nodiscard]] std::shared_ptr<const Layout> layoutFor(double radius) const;
  [[nodiscard]] std::shared_ptr<const Clusters> clusters() const;
  /// Only for a change, which has the store to itself.
  [[nodiscard]] std::span<const std::shared_ptr<Layout>> layouts() { return layouts_; }
  void forgetClusters() { clusters_.reset(); }
  /// Cuts up to so many of the polygons that wait, in all layouts together. Returns whether none is left.
  bool cut(std::size_t budget);
  void cutUnlessDeferred();
  /// So that the mesh need not grow by doubling.
  void reserveForAllTiles();

 private:
  std::size_t turns_ = 0;  // that layouts have had at cutting
  mutable Mutex mutex_;
  mutable std::vector<std::shared_ptr<Layout>> layouts_;  // the latest used is last
  mutable std::shared_ptr<const Clusters> clusters_;
};

// tiles/streaming.cpp
/// Returns false, and changes nothing, if the tile claims a node or an edge that another has.
bool installTile(Store& store, std::uint32_t number, Tile tile);
void dropTile(Store& store, std::uint32_t number);

// prices.cpp
/// Works out an edge's price again from what the game has set.
void reprice(Store& store, EdgeId id);
/// Counts Store::changesOver again, after tiles have come or gone.
void countChangesOver(Store& store);

}  // namespace navbake::runtime
