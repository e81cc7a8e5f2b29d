// Deals a level out to tiles. A polygon goes whole to the square that its middle is in, a node with its polygon, and an
// edge with the node that it leaves.
#include <set>

#include "bake/core/text.h"
#include "bake/runtime/ground/mesh_edits.h"
#include "bake/runtime/tiles/stitch.h"

namespace navbake::runtime {
namespace {

class Tiler {
 public:
  Tiler(std::span<const Graph> sectors, double width) : sectors_(sectors), width_(width) {}

  TiledGraph run() && {
    addTactics();
    addMarkers();
    dealPolygons();
    dealSides();
    for (NodeId node = 0; node < level_.nodes.size(); ++node) dealNode(node);
    for (std::uint32_t sector = 0; sector < sectors_.size(); ++sector) dealBorders(sector);
    return {std::move(directory_), std::move(tiles_)};
  }

 private:
  /// The tile of a polygon, and its number and that of its first side there.
  struct Home {
    std::uint32_t tile = 0;
    PolygonId polygon = 0;
    SideId firstSide = 0;
  };

  std::uint32_t tileAt(std::uint32_t sector, Vec3 point) {
    const auto [entry, isNew] =
        numbers_.try_emplace({sector, std::floor(point.x / width_), std::floor(point.y / width_)}, tiles_.size());
    if (isNew) {
      tiles_.emplace_back();
      directory_.entries.push_back({.sector = sector});
    }
    return entry->second;
  }

  void cover(std::uint32_t tile, Vec3 point) {
    directory_.entries[tile].bounds.add(point);
    directory_.entries[tile].reach.add(point);
  }

  void dealPolygons() {
    for (PolygonId id = 0; id < level_.mesh.polygons.size(); ++id) {
      const std::span<const Vec3> ring = level_.mesh.ring(id);
      MeshFace face = level_.mesh.polygons[id];
      const std::uint32_t tile = tileAt(face.sector, meanCorner(ring));
      Mesh& mesh = tiles_[tile].mesh;
      face.firstSide = static_cast<SideId>(mesh.corners.size());
      homes_.push_back({tile, static_cast<PolygonId>(mesh.polygons.size()), face.firstSide});
      for (const Vec3 corner : ring) cover(tile, mesh.corners.emplace_back(corner));
      face.endSide = static_cast<SideId>(mesh.corners.size());
      mesh.polygons.push_back(face);
      directory_.entries[tile].polygonCount = static_cast<std::uint32_t>(mesh.polygons.size());
      directory_.entries[tile].sideCount = face.endSide;
    }
  }

  [[nodiscard]] SideId homeOf(SideId side) const {
    const PolygonId polygon = level_.mesh.polygonOf(side);
    return homes_[polygon].firstSide + side - level_.mesh.polygons[polygon].firstSide;
  }

  void dealSides() {
    for (PolygonId id = 0; id < level_.mesh.polygons.size(); ++id) {
      Tile& tile = tiles_[homes_[id].tile];
      for (SideId at = level_.mesh.polygons[id].firstSide; at < level_.mesh.polygons[id].endSide; ++at) {
        const MeshSide& side = level_.mesh.sides[at];
        MeshSide& own =
            tile.mesh.sides.emplace_back(MeshSide{.next = homeOf(side.next), .polygon = homes_[id].polygon});
        if (side.twin == kNone) continue;
        if (homes_[side.beyond].tile == homes_[id].tile) {
          own.twin = homeOf(side.twin);
          own.edge = side.edge;
        } else {
          tile.seams.push_back(
              {homeOf(at), homes_[side.beyond].tile, homeOf(side.twin), side.edge, level_.mesh.sides[side.twin].edge});
        }
      }
    }
    for (Tile& tile : tiles_) {
      for (PolygonId id = 0; id < tile.mesh.polygons.size(); ++id) weld(tile.mesh, id);
    }
  }

  [[nodiscard]] bool leadsOffTheMesh(const WholeLevel::Arc& arc, bool warps) const {
    const EdgeType type = arc.edge->type;
    if (arc.onSide || !carriesAgent(type)) return false;
    const StoredNode& from = level_.nodes[arc.from];
    const StoredNode& to = level_.nodes[arc.to];
    if (!isOnFoot(type) || warps || from.sector != to.sector || from.polygon == kNone || to.polygon == kNone) {
      return true;
    }
    if (!directory_.nodesArePolygons) return type == EdgeType::kDoor;
    return !level_.sources[arc.from]->polygon.empty() && !level_.sources[arc.to]->polygon.empty();
  }

  /// Returns whether it is a link.
  bool dealEdge(EdgeId id, std::uint32_t number) {
    const WholeLevel::Arc& arc = level_.arcs[id];
    Tile& tile = tiles_[number];
    const Vec3 end = level_.nodes[arc.to].position;
    StoredEdge& edge =
        tile.edges.emplace_back(storeEdge(*arc.edge, id, level_.nodes[arc.from].position, end, directory_, tile));
    edge.to = arc.to;
    edge.isLink = leadsOffTheMesh(arc, edge.warps);
    const auto [cheaper, dearer] =
        std::minmax(level_.sources[arc.from]->multiplier, level_.sources[arc.to]->multiplier);
    const double extra = edge.cost - std::clamp(edge.cost, cheaper * edge.length, dearer * edge.length);
    // A route may dip a little into the ground beside its own.
    if (std::abs(extra) > 0.02 * edge.length + kFileRounding) edge.extraCost = static_cast<float>(extra);
    Box3& reach = directory_.entries[number].reach;
    reach.add(end);
    for (const Offset bend : std::span(tile.bends).subspan(edge.firstBend)) {
      reach.add(level_.nodes[arc.from].position + bend.value());
    }
    return edge.isLink;
  }

  void dealNode(NodeId id) {
    StoredNode node = level_.nodes[id];
    const std::uint32_t number = node.polygon == kNone ? tileAt(node.sector, node.position) : homes_[node.polygon].tile;
    if (node.polygon != kNone) node.polygon = homes_[node.polygon].polygon;
    for (EdgeId edge = node.firstEdge; edge < node.endEdge; ++edge) {
      node.startsLink = dealEdge(edge, number) || node.startsLink;
    }
    cover(number, node.position);
    Tile& tile = tiles_[number];
    tile.nodeIds.push_back(id);
    tile.nodes.push_back(node);
    if (!directory_.hasSight) return;
    for (NodeRun& run : tile.sight.emplace_back(level_.sources[id]->sees)) {
      run.first += directory_.firstNodes[node.sector];
    }
  }

  /// A long wall must be known wherever ground beside it is loaded.
  void dealBorders(std::uint32_t sector) {
    const double reach = 2 * directory_.agent.radius;
    std::vector<std::uint32_t> holders;
    for (Border border : sectors_[sector].boundary) {
      border = {directory_.frame.toWorking(border.from), directory_.frame.toWorking(border.to), border.kind};
      const Box3 box = boxAround(border.from, border.to);
      holders.clear();
      level_.tree.forEachAlong(box.grown(reach), plan(border.from), plan(border.to), reach, [&](PolygonId id) {
        if (level_.mesh.polygons[id].sector == sector && std::ranges::count(holders, homes_[id].tile) == 0) {
          holders.push_back(homes_[id].tile);
        }
      });
      if (holders.empty()) {
        const Vec3 middle = mix(border.from, border.to, 0.5);
        cover(holders.emplace_back(tileAt(sector, middle)), middle);
      }
      for (const std::uint32_t tile : holders) {
        tiles_[tile].borders.push_back({border.from, Offset::of(border.to - border.from)});
        directory_.entries[tile].reach.addBox(box);
      }
    }
  }

  void addTactics() {
    directory_.hasSight =
        std::ranges::any_of(level_.sources, [](const Node* node) { return node->exposure.has_value(); });
    for (std::uint32_t sector = 0; sector < sectors_.size(); ++sector) {
      directory_.cover.insert(directory_.cover.end(), sectors_[sector].cover.begin(), sectors_[sector].cover.end());
      directory_.coverSectors.resize(directory_.cover.size(), sector);
    }
    const auto blast = sectors_[0].settings.find("grenade.blast");
    if (blast != sectors_[0].settings.end()) directory_.blast = parseNumber(blast->second).value_or(0);
  }

  void addMarkers() {
    std::multimap<std::string_view, NodeId> named;
    for (NodeId id = 0; id < level_.sources.size(); ++id) {
      const Node& node = *level_.sources[id];
      if (node.name.empty() && node.action.empty() && node.properties.empty()) continue;
      directory_.markers.emplace(id, node).first->second.edges.clear();
      if (!node.name.empty()) named.emplace(node.name, id);
    }
    std::set<std::pair<NodeId, NodeId>> forbidden;
    for (const auto& [id, marker] : directory_.markers) {
      const std::string names = propertyOf(marker.properties, "no-link").value_or("");
      for (std::string_view rest = names; !rest.empty();) {
        const std::string_view name = rest.substr(0, rest.find(','));
        rest.remove_prefix(std::min(rest.size(), name.size() + 1));
        for (auto [other, end] = named.equal_range(trimmed(name)); other != end; ++other) {
          if (other->second != id) forbidden.insert(std::minmax(id, other->second));
        }
      }
    }
    directory_.forbidden.assign(forbidden.begin(), forbidden.end());
  }

  std::span<const Graph> sectors_;
  double width_;
  Directory directory_{.frame = sectors_[0].frame,
                       .agent = sectors_[0].agent,
                       .method = sectors_[0].method,
                       .routing = routingOf(sectors_[0])};
  WholeLevel level_ = stitch(sectors_, directory_);
  std::vector<Tile> tiles_;
  std::map<std::tuple<std::uint32_t, double, double>, std::uint32_t> numbers_;  // of the tiles, by sector and square
  std::vector<Home> homes_;
};

}  // namespace

TiledGraph makeTiles(std::span<const Graph> sectors, double width) { return Tiler(sectors, width).run(); }

}  // namespace navbake::runtime
