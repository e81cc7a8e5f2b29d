#include "bake/core/text.h"
#include "bake/runtime/ground/locate.h"
#include "bake/runtime/ground/mesh_builder.h"
#include "bake/runtime/store.h"

namespace navbake::runtime {
namespace {

class StoreBuilder {
 public:
  StoreBuilder(std::span<const Graph> sectors, Store& store) : sectors_(sectors), store_(store) {}

  void run() {
    store_.frame = sectors_[0].frame;
    store_.agent = sectors_[0].agent;
    store_.method = sectors_[0].method;
    store_.routing = routingOf(sectors_[0]);
    for (std::size_t type = 0; type < kEdgeTypeCount; ++type) store_.bareEdges.at(type).type = EdgeType(type);
    for (const Graph& graph : sectors_) addNodes(graph);
    store_.firstNodes.push_back(static_cast<NodeId>(store_.nodes.size()));
    addEdges();
    addTactics();
    addForbiddenPairs();
    if (!store_.nodesArePolygons) addSurfaces();
    // Polygons cannot be joined until it is known which nodes stand on them.
    store_.mesh = std::make_shared<Mesh>(MeshBuilder(builder_).finish());
    placeNodes();
    if (!store_.nodesArePolygons) return;
    joinPolygons();
    store_.mesh = std::make_shared<Mesh>(std::move(builder_).finish());
  }

 private:
  PolygonId addPolygon(const std::vector<Vec3>& corners, MeshFace face) {
    ring_.clear();
    for (const Vec3 corner : corners) ring_.push_back(store_.frame.toWorking(corner));
    if (signedArea(ring_) < 0) std::ranges::reverse(ring_);
    store_.areaUpTo.push_back((store_.areaUpTo.empty() ? 0 : store_.areaUpTo.back()) + signedArea(ring_));
    face.origin = polygonCount_++;
    store_.leastRate = std::min(store_.leastRate, face.multiplier);
    return builder_.add(ring_, face);
  }

  void addNodes(const Graph& graph) {
    const auto sector = static_cast<std::uint32_t>(store_.sectorNames.size());
    store_.sectorNames.push_back(graph.sector);
    store_.firstNodes.push_back(static_cast<NodeId>(store_.nodes.size()));
    numbers_.emplace(graph.sector, sector);
    std::vector<Border> borders = graph.boundary;
    for (Border& border : borders) {
      border = {store_.frame.toWorking(border.from), store_.frame.toWorking(border.to), border.kind};
    }
    store_.walls.emplace_back(std::move(borders), store_.agent);
    for (const SurfaceCell& cell : graph.surface) store_.leastRate = std::min(store_.leastRate, cell.multiplier);
    for (const Node& node : graph.nodes) {
      const auto id = static_cast<NodeId>(store_.nodes.size());
      store_.positions.push_back(store_.frame.toWorking(node.position));
      StoredNode& stored =
          store_.nodes.emplace_back(StoredNode{.sector = sector,
                                               .hasAction = !node.action.empty(),
                                               .inAir = node.inAir,
                                               .exposure = static_cast<float>(node.exposure.value_or(0))});
      store_.leastRate = std::min(store_.leastRate, node.multiplier);
      sources_.push_back(&node);
      if (!node.name.empty() || !node.action.empty() || !node.properties.empty()) {
        store_.markers.emplace(id, node).first->second.edges.clear();
      }
      if (node.polygon.empty()) continue;
      store_.nodesArePolygons = true;
      stored.polygon = addPolygon(node.polygon,
                                  {.node = id, .sector = sector, .ground = node.ground, .multiplier = node.multiplier});
    }
  }

  void addEdges() {
    std::size_t count = 0;
    for (const Graph& graph : sectors_) count += edgeCount(graph);
    store_.edges.reserve(count);
    store_.arcs.reserve(count);
    for (NodeId id = 0; id < store_.nodes.size(); ++id) {
      StoredNode& node = store_.nodes[id];
      node.firstEdge = static_cast<EdgeId>(store_.edges.size());
      for (const Edge& edge : sources_[id]->edges) {
        const NodeId to = store_.firstNodes[edge.leavesSector() ? numbers_.at(edge.sector) : node.sector] + edge.to;
        StoredEdge& stored = store_.edges[store_.appendEdge(id, to, edge)];
        const auto [cheaper, dearer] = std::minmax(sources_[id]->multiplier, sources_[to]->multiplier);
        // A route may dip a little into the ground beside its own.
        const double give = 0.02 * stored.length + kFileRounding;
        const double ground = std::clamp(stored.cost, cheaper * stored.length, dearer * stored.length);
        if (std::abs(ground - stored.cost) <= give) continue;
        stored.groundCost = ground;
        store_.arcs.back().costsItsGround = false;
      }
      node.endEdge = static_cast<EdgeId>(store_.edges.size());
    }
  }

  void addTactics() {
    std::vector<std::pair<NodeId, NodeRun>> runs;
    for (NodeId id = 0; id < store_.nodes.size(); ++id) {
      const NodeId own = store_.firstNodes[store_.nodes[id].sector];
      for (const auto [first, count] : sources_[id]->sees) runs.emplace_back(id, NodeRun{own + first, count});
      store_.hasSight = store_.hasSight || sources_[id]->exposure;
    }
    store_.sight = {store_.nodes.size(), runs};
    for (std::uint32_t sector = 0; sector < sectors_.size(); ++sector) {
      store_.cover.insert(store_.cover.end(), sectors_[sector].cover.begin(), sectors_[sector].cover.end());
      store_.coverSectors.resize(store_.cover.size(), sector);
    }
    store_.coverTree = BoxTree::of(store_.cover, [&](const Cover& cover) {
      return boxAround(std::array{store_.frame.toWorking(cover.position)});
    });
    const auto blast = sectors_[0].settings.find("grenade.blast");
    if (blast != sectors_[0].settings.end()) store_.blast = parseNumber(blast->second).value_or(0);
  }

  void addForbiddenPairs() {
    std::multimap<std::string_view, NodeId> named;
    for (const auto& [id, marker] : store_.markers) named.emplace(marker.name, id);
    for (const auto& [id, marker] : store_.markers) {
      const std::string names = propertyOf(marker.properties, "no-link").value_or("");
      for (std::string_view rest = names; !rest.empty();) {
        const std::string_view name = rest.substr(0, rest.find(','));
        rest.remove_prefix(std::min(rest.size(), name.size() + 1));
        for (auto [other, end] = named.equal_range(trimmed(name)); other != end; ++other) {
          if (other->second != id) store_.forbidden.insert(std::minmax(id, other->second));
        }
      }
    }
  }

  /// A section lists only the joins between its own cells. Those of two sections are joined where they meet, if edges
  /// on foot lead from each section to the other.
  void joinSurfaces(const std::vector<MeshFace>& faces, const std::vector<std::vector<Vec3>>& rings) {
    std::set<std::pair<std::uint32_t, std::uint32_t>> walks;
    for (EdgeId id = 0; id < store_.edges.size(); ++id) {
      const std::pair sectors(store_.nodes[store_.edges[id].from].sector, store_.nodes[store_.arcs[id].to].sector);
      if (sectors.first != sectors.second && isOnFoot(store_.arcs[id].type) && !store_.edges[id].warps) {
        walks.insert(sectors);
      }
    }
    if (walks.empty()) return;
    const BoxTree tree = BoxTree::of(rings, [](const std::vector<Vec3>& ring) { return boxAround(ring); });
    for (PolygonId a = 0; a < faces.size(); ++a) {
      const Box3 box = boxAround(rings[a]);
      const double step = store_.agent.step + kFileRounding;
      for (const PolygonId b :
           tree.touching(column(plan(box).grown(kFileRounding), box.lo.z - step, box.hi.z + step))) {
        if (b < a || !walks.contains({faces[a].sector, faces[b].sector}) ||
            !walks.contains({faces[b].sector, faces[a].sector})) {
          continue;
        }
        const Vec2 near = nearestInConvex(rings[a], nearestInConvex(rings[b], plan(meanCorner(rings[a]))));
        if (std::abs(fanHeight(rings[a], near) - fanHeight(rings[b], near)) > floorGapOf(store_.agent)) continue;
        const EdgeId way =
            faces[a].ground == EdgeType::kDoor || faces[b].ground == EdgeType::kDoor ? kBarredSide : kFreeSide;
        builder_.join(a, b, way, way);
      }
    }
  }

  void addSurfaces() {
    std::vector<MeshFace> faces;
    std::vector<std::vector<Vec3>> rings;
    for (std::uint32_t sector = 0; sector < sectors_.size(); ++sector) {
      const std::vector<SurfaceCell>& cells = sectors_[sector].surface;
      const PolygonId first = polygonCount_;
      std::set<std::pair<std::uint32_t, std::uint32_t>> pairs;
      for (std::uint32_t i = 0; i < cells.size(); ++i) {
        faces.push_back({.sector = sector, .ground = cells[i].ground, .multiplier = cells[i].multiplier});
        addPolygon(cells[i].corners, faces.back());
        if (sectors_.size() > 1) rings.push_back(ring_);
        for (const std::uint32_t other : cells[i].joins) pairs.insert(std::minmax(i, other));
      }
      for (const auto& [a, b] : pairs) {
        // Only its edges know who may pass a door.
        const bool sill = (cells[a].ground == EdgeType::kDoor) != (cells[b].ground == EdgeType::kDoor);
        builder_.join(first + a, first + b, sill ? kBarredSide : kFreeSide, sill ? kBarredSide : kFreeSide);
      }
    }
    joinSurfaces(faces, rings);
    store_.changesOver.resize(polygonCount_);
  }

  void placeNodes() {
    for (NodeId id = 0; id < store_.nodes.size(); ++id) {
      StoredNode& node = store_.nodes[id];
      if (node.polygon == kNone && !node.inAir) {
        node.polygon = polygonUnderNode(store_, store_.positions[id], node.sector);
      }
    }
  }

  /// Polygons are joined by the edges between their nodes, and through portals by those between nodes on them.
  void joinPolygons() {
    // Those within a sector come first.
    std::map<std::tuple<bool, PolygonId, PolygonId>, std::array<EdgeId, 2>> ways;
    for (EdgeId id = 0; id < store_.edges.size(); ++id) {
      const StoredEdge& edge = store_.edges[id];
      const StoredNode& from = store_.nodes[edge.from];
      const StoredNode& to = store_.nodes[store_.arcs[id].to];
      if (!isOnFoot(store_.arcs[id].type) || edge.warps || from.polygon == kNone || to.polygon == kNone ||
          (!joinsPolygons(id) && from.sector == to.sector)) {
        continue;
      }
      const auto pair = ways.try_emplace(
          {from.sector != to.sector, std::min(from.polygon, to.polygon), std::max(from.polygon, to.polygon)},
          std::array{kBarredSide, kBarredSide});
      EdgeId& way = pair.first->second.at(from.polygon < to.polygon ? 0 : 1);
      if (way == kBarredSide || (joinsPolygons(id) && !joinsPolygons(way))) way = id;
    }
    for (const auto& [polygons, edges] : ways) {
      if (!builder_.join(std::get<1>(polygons), std::get<2>(polygons), edges[0], edges[1])) continue;
      for (const EdgeId edge : edges) {
        if (edge != kBarredSide) store_.edges[edge].onSide = true;
      }
    }
  }

  [[nodiscard]] bool joinsPolygons(EdgeId edge) const {
    return !sources_[store_.edges[edge].from]->polygon.empty() && !sources_[store_.arcs[edge].to]->polygon.empty();
  }

  std::span<const Graph> sectors_;
  Store& store_;
  MeshBuilder builder_{kFileRounding};
  PolygonId polygonCount_ = 0;
  std::vector<const Node*> sources_;
  std::map<std::string, std::uint32_t> numbers_;  // of the sectors
  std::vector<Vec3> ring_;
};

}  // namespace

std::unique_ptr<Store> buildStore(std::span<const Graph> sectors) {
  auto store = std::make_unique<Store>();
  StoreBuilder(sectors, *store).run();
  return store;
}

}  // namespace navbake::runtime
