#include "bake/runtime/tiles/stitch.h"

#include <set>

#include "bake/runtime/ground/locate.h"
#include "bake/runtime/ground/mesh_edits.h"

namespace navbake::runtime {
namespace {

bool walksInPlace(const Edge& edge) { return isOnFoot(edge.type) && !(edge.action && edge.action->warp); }

class Stitcher {
 public:
  Stitcher(std::span<const Graph> sectors, Directory& directory) : sectors_(sectors), directory_(directory) {}

  WholeLevel run() && {
    areaNamed("");
    for (const Graph& graph : sectors_) addNodes(graph);
    directory_.firstNodes.push_back(static_cast<NodeId>(level_.nodes.size()));
    addArcs();
    for (std::uint32_t sector = 0; sector < sectors_.size() && !directory_.nodesArePolygons; ++sector) {
      addSurface(sector);
    }
    const auto boxOf = [&](const MeshFace& face) { return boxAround(mesh_.ring(face.origin)); };
    level_.tree = BoxTree::of(mesh_.polygons, boxOf);
    placeNodes();
    directory_.nodesArePolygons ? joinByEdges() : joinSurfaces();
    for (PolygonId id = 0; id < mesh_.polygons.size(); ++id) weld(mesh_, id);
    return std::move(level_);
  }

 private:
  AreaId areaNamed(const std::string& name) {
    if (const auto known = areas_.find(name); known != areas_.end()) return known->second;
    if (areas_.size() > std::numeric_limits<AreaId>::max()) return 0;
    directory_.areaNames.push_back(name);
    directory_.areaBounds.emplace_back();
    return areas_[name] = static_cast<AreaId>(directory_.areaNames.size() - 1);
  }

  PolygonId addRing(const std::vector<Vec3>& corners, MeshFace face) {
    ring_.clear();
    for (const Vec3 corner : corners) ring_.push_back(directory_.frame.toWorking(corner));
    if (signedArea(ring_) < 0) std::ranges::reverse(ring_);
    for (const Vec3 corner : ring_) directory_.areaBounds[face.area].add(corner);
    face.origin = static_cast<PolygonId>(mesh_.polygons.size());
    directory_.hasGround = true;
    directory_.isPlain = directory_.isPlain && face.ground == EdgeType::kWalk && face.multiplier == 1;
    directory_.leastRate = std::min(directory_.leastRate, face.multiplier);
    return addPolygon(mesh_, ring_, face);
  }

  void addNodes(const Graph& graph) {
    const auto sector = static_cast<std::uint32_t>(directory_.sectorNames.size());
    directory_.sectorNames.push_back(graph.sector);
    directory_.firstNodes.push_back(static_cast<NodeId>(level_.nodes.size()));
    numbers_.emplace(graph.sector, sector);
    for (const Node& node : graph.nodes) {
      const auto id = static_cast<NodeId>(level_.nodes.size());
      StoredNode& stored =
          level_.nodes.emplace_back(StoredNode{.position = directory_.frame.toWorking(node.position),
                                               .sector = sector,
                                               .exposure = static_cast<float>(node.exposure.value_or(0)),
                                               .area = areaNamed(node.area),
                                               .hasAction = !node.action.empty()});
      directory_.leastRate = std::min(directory_.leastRate, node.multiplier);
      level_.sources.push_back(&node);
      if (node.polygon.empty()) continue;
      directory_.nodesArePolygons = true;
      stored.polygon = addRing(
          node.polygon,
          {.node = id, .sector = sector, .area = stored.area, .ground = node.ground, .multiplier = node.multiplier});
    }
  }

  void addArcs() {
    for (NodeId id = 0; id < level_.nodes.size(); ++id) {
      StoredNode& node = level_.nodes[id];
      node.firstEdge = static_cast<EdgeId>(level_.arcs.size());
      for (const Edge& edge : level_.sources[id]->edges) {
        level_.arcs.push_back(
            {id, directory_.firstNodes[edge.leavesSector() ? numbers_[edge.sector] : node.sector] + edge.to, &edge});
      }
      node.endEdge = static_cast<EdgeId>(level_.arcs.size());
    }
    directory_.bakedEdges = static_cast<EdgeId>(level_.arcs.size());
  }

  void addSurface(std::uint32_t sector) {
    const std::vector<SurfaceCell>& cells = sectors_[sector].surface;
    const auto first = static_cast<PolygonId>(mesh_.polygons.size());
    std::set<std::pair<std::uint32_t, std::uint32_t>> pairs;
    for (std::uint32_t i = 0; i < cells.size(); ++i) {
      const SurfaceCell& cell = cells[i];
      addRing(cell.corners,
              {.sector = sector, .area = areaNamed(cell.area), .ground = cell.ground, .multiplier = cell.multiplier});
      for (const std::uint32_t other : cell.joins) pairs.insert(std::minmax(i, other));
    }
    for (const auto& [a, b] : pairs) {
      // Only its edges know who may pass a door.
      const bool sill = (cells[a].ground == EdgeType::kDoor) != (cells[b].ground == EdgeType::kDoor);
      const EdgeId way = sill ? kBarredSide : kFreeSide;
      joinPolygons(mesh_, first + a, first + b, way, way, kFileRounding);
    }
  }

  /// A section lists only the joins between its own cells. Those of two sections are joined where they meet, if edges
  /// on foot lead from each section to the other.
  void joinSurfaces() {
    std::set<std::pair<std::uint32_t, std::uint32_t>> walks;
    for (const WholeLevel::Arc& arc : level_.arcs) {
      const std::pair sectors(level_.nodes[arc.from].sector, level_.nodes[arc.to].sector);
      if (sectors.first != sectors.second && walksInPlace(*arc.edge)) walks.insert(sectors);
    }
    const double step = directory_.agent.step + kFileRounding;
    for (PolygonId a = 0; a < mesh_.polygons.size() && !walks.empty(); ++a) {
      const Box3 box = boxAround(mesh_.ring(a));
      for (const PolygonId b :
           level_.tree.touching(column(plan(box).grown(kFileRounding), box.lo.z - step, box.hi.z + step))) {
        const MeshFace& own = mesh_.polygons[a];
        const MeshFace& other = mesh_.polygons[b];
        if (b < a || !walks.contains({own.sector, other.sector}) || !walks.contains({other.sector, own.sector})) {
          continue;
        }
        const Vec2 between =
            nearestInConvex(mesh_.ring(a), nearestInConvex(mesh_.ring(b), plan(meanCorner(mesh_.ring(a)))));
        if (std::abs(fanHeight(mesh_.ring(a), between) - fanHeight(mesh_.ring(b), between)) >
            floorGapOf(directory_.agent)) {
          continue;
        }
        const EdgeId way = own.ground == EdgeType::kDoor || other.ground == EdgeType::kDoor ? kBarredSide : kFreeSide;
        joinPolygons(mesh_, a, b, way, way, kFileRounding);
      }
    }
  }

  void placeNodes() {
    const Window window = Window::ofNode(directory_.agent);
    for (NodeId id = 0; id < level_.nodes.size(); ++id) {
      StoredNode& node = level_.nodes[id];
      if (node.polygon != kNone || level_.sources[id]->inAir) continue;
      NearestPlace nearest(mesh_, node.position, window);
      level_.tree.forEach(window.round(node.position), [&](PolygonId polygon) {
        if (mesh_.polygons[polygon].sector == node.sector) nearest.offer(polygon);
      });
      node.polygon = nearest.best.polygon;
    }
  }

  /// Polygons are joined by the edges between their nodes, and through portals by those between nodes on them.
  void joinByEdges() {
    const auto joinsOwners = [&](EdgeId id) {
      return !level_.sources[level_.arcs[id].from]->polygon.empty() &&
             !level_.sources[level_.arcs[id].to]->polygon.empty();
    };
    // Those within a sector come first.
    std::map<std::tuple<bool, PolygonId, PolygonId>, std::array<EdgeId, 2>> ways;
    for (EdgeId id = 0; id < level_.arcs.size(); ++id) {
      const StoredNode& from = level_.nodes[level_.arcs[id].from];
      const StoredNode& to = level_.nodes[level_.arcs[id].to];
      if (!walksInPlace(*level_.arcs[id].edge) || from.polygon == kNone || to.polygon == kNone ||
          (!joinsOwners(id) && from.sector == to.sector)) {
        continue;
      }
      const auto pair = ways.try_emplace(
          {from.sector != to.sector, std::min(from.polygon, to.polygon), std::max(from.polygon, to.polygon)},
          std::array{kBarredSide, kBarredSide});
      EdgeId& way = pair.first->second.at(from.polygon < to.polygon ? 0 : 1);
      if (way == kBarredSide || (joinsOwners(id) && !joinsOwners(way))) way = id;
    }
    for (const auto& [polygons, edges] : ways) {
      if (!joinPolygons(mesh_, std::get<1>(polygons), std::get<2>(polygons), edges[0], edges[1], kFileRounding)) {
        continue;
      }
      for (const EdgeId edge : edges) {
        if (edge != kBarredSide) level_.arcs[edge].onSide = true;
      }
    }
  }

  std::span<const Graph> sectors_;
  Directory& directory_;
  WholeLevel level_;
  Mesh& mesh_ = level_.mesh;
  std::map<std::string, std::uint32_t> numbers_;  // of the sectors
  std::map<std::string, AreaId> areas_;
  std::vector<Vec3> ring_;
};

}  // namespace

WholeLevel stitch(std::span<const Graph> sectors, Directory& directory) { return Stitcher(sectors, directory).run(); }

}  // namespace navbake::runtime
