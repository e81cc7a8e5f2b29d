#include "bake/runtime/tiles/tile_bytes.h"

#include "bake/model/graph_faults.h"
#include "bake/model/graph_fields.h"
#include "formats/graph/pack_header.h"

namespace navbake {

// The stored form of each type is these members, in this order. A change needs a new version of the pack.
#define NAVBAKE_STORED(Type, ...)                              \
  template <>                                                  \
  struct Fields<runtime::Type> {                               \
    static auto of(auto& it) { return std::tie(__VA_ARGS__); } \
  }

NAVBAKE_STORED(StoredNode, it.position, it.firstEdge, it.endEdge, it.polygon, it.exposure, it.area, it.hasAction,
               it.startsLink);
NAVBAKE_STORED(StoredEdge, it.to, it.size, it.type, it.otherTypes, it.isLink, it.endBend, it.warps, it.hasDetails,
               it.extraCost, it.exposure, it.length, it.cost);
NAVBAKE_STORED(MeshFace, it.node, it.area, it.ground, it.level, it.folded, it.multiplier, it.endSide);
NAVBAKE_STORED(MeshSide, it.twin, it.edge, it.vertex, it.juts, it.atStep);
NAVBAKE_STORED(Offset, it.x, it.y, it.z);
NAVBAKE_STORED(StoredBorder, it.from, it.along);
NAVBAKE_STORED(Seam, it.side, it.tile, it.twin, it.there, it.back);
NAVBAKE_STORED(Tile, it.nodeIds, it.nodes, it.edges, it.details, it.bends, it.sight, it.borders, it.mesh.polygons,
               it.mesh.sides, it.mesh.corners, it.seams);
NAVBAKE_STORED(TileEntry, it.sector, it.bounds, it.reach, it.polygonCount, it.sideCount, it.offset, it.size,
               it.checksum);
NAVBAKE_STORED(Directory, it.frame.up, it.frame.unitsPerMetre, it.agent.name, it.method, it.routing, it.sectorNames,
               it.areaNames, it.areaBounds, it.firstNodes, it.bakedEdges, it.entries, it.nodesArePolygons, it.hasGround,
               it.isPlain, it.warps, it.hasSight, it.leastRate, it.shortcuts.entrances, it.shortcuts.exits, it.markers,
               it.forbidden, it.objects, it.cover, it.coverSectors, it.throws, it.blast);

#undef NAVBAKE_STORED

namespace runtime {
namespace {

bool isStoredAmount(double value) { return value >= 0 && value <= 1e30; }
bool isStoredPoint(Vec3 point) { return dot(point, point) <= 1e44; }
bool isStoredBox(const Box3& box) { return isStoredPoint(box.lo) && isStoredPoint(box.hi) && box.touches(box); }

/// `room` is the bytes of its tiles. Each node, edge and side takes some, so false counts cannot take much memory.
bool isSound(const Directory& it, std::uint64_t room) {
  if (it.sectorNames.empty() || it.areaNames.empty() || it.areaBounds.size() != it.areaNames.size() ||
      it.firstNodes.size() != it.sectorNames.size() + 1) {
    return false;
  }
  const auto isEdge = [&](EdgeId edge) { return edge < it.bakedEdges; };
  const auto isSector = [&](std::uint32_t sector) { return sector < it.sectorNames.size(); };
  std::uint64_t items = std::uint64_t{it.firstNodes.back()} + it.bakedEdges;
  for (const TileEntry& entry : it.entries) {
    items += std::uint64_t{entry.polygonCount} + entry.sideCount;
    if (!isSector(entry.sector) || !isStoredBox(entry.bounds) || !isStoredBox(entry.reach) || entry.offset > room ||
        entry.size > room - entry.offset) {
      return false;
    }
  }
  const auto isAgentValue = [&](const AgentField& field) {
    return !field.isSet(it.agent) || isStoredAmount(it.agent.*field.member);
  };
  return items <= room / 8 && it.frame.up <= UpAxis::kMinusZ && it.frame.unitsPerMetre >= 1e-6 &&
         isStoredAmount(it.frame.unitsPerMetre) && it.routing <= Routing::kAlongEdges && isStoredAmount(it.leastRate) &&
         std::ranges::all_of(agentFields(), isAgentValue) && std::ranges::is_sorted(it.firstNodes) &&
         std::ranges::all_of(it.shortcuts.entrances, isStoredBox) &&
         std::ranges::all_of(it.shortcuts.exits, isStoredBox) &&
         std::ranges::all_of(it.objects,
                             [&](const auto& object) { return std::ranges::all_of(object.second, isEdge); }) &&
         std::ranges::all_of(it.throws, isEdge) && it.cover.size() == it.coverSectors.size() &&
         std::ranges::all_of(it.coverSectors, isSector) &&
         std::ranges::all_of(it.cover, isStoredPoint, &Cover::position);
}

/// These two also work out what is not stored.
bool completeMesh(Tile& tile, const Directory& directory, std::uint32_t number) {
  Mesh& mesh = tile.mesh;
  const auto isWay = [&](EdgeId edge) { return edge < directory.bakedEdges || edge >= kFreeSide; };
  SideId first = 0;
  for (PolygonId id = 0; id < mesh.polygons.size(); ++id) {
    MeshFace& face = mesh.polygons[id];
    const bool hasNode = directory.nodesArePolygons ? face.node < directory.firstNodes.back() : face.node == kNoNode;
    if (face.endSide <= first || face.endSide > mesh.sides.size() || !hasNode ||
        face.area >= directory.areaNames.size() || face.ground > EdgeType::kCrouch ||
        !isStoredAmount(face.multiplier)) {
      return false;
    }
    face.sector = directory.entries[number].sector;
    face.firstSide = std::exchange(first, face.endSide);
    for (SideId at = face.firstSide; at < face.endSide; ++at) {
      MeshSide& side = mesh.sides[at];
      side.polygon = id;
      side.next = at + 1 == face.endSide ? face.firstSide : at + 1;
      const bool isPaired = side.twin < mesh.sides.size() && mesh.sides[side.twin].twin == at &&
                            (side.twin < face.firstSide || side.twin >= face.endSide);
      if ((side.twin == kNone ? side.edge != kBarredSide : !isPaired) || side.vertex >= mesh.sides.size() ||
          !isWay(side.edge)) {
        return false;
      }
    }
  }
  const auto isSeam = [&](const Seam& seam) {
    return seam.side < mesh.sides.size() && seam.tile < directory.entries.size() && seam.tile != number &&
           isWay(seam.there) && isWay(seam.back);
  };
  return first == mesh.sides.size() && first == mesh.corners.size() && (directory.hasGround || first == 0) &&
         std::ranges::all_of(mesh.corners, isStoredPoint) && std::ranges::all_of(tile.seams, isSeam);
}

bool completeGraph(Tile& tile, const Directory& directory, std::uint32_t number) {
  const NodeId nodeCount = directory.firstNodes.back();
  std::size_t edgeCount = 0;
  EdgeId endEdge = 0;
  for (StoredNode& node : tile.nodes) {
    if (node.firstEdge < endEdge || node.endEdge < node.firstEdge || node.endEdge > directory.bakedEdges ||
        (node.polygon != kNone && node.polygon >= tile.mesh.polygons.size()) || !isStoredPoint(node.position) ||
        node.area >= directory.areaNames.size()) {
      return false;
    }
    node.sector = directory.entries[number].sector;
    endEdge = node.endEdge;
    edgeCount += node.endEdge - node.firstEdge;
  }
  std::uint32_t firstBend = 0;
  auto details = tile.details.begin();
  for (StoredEdge& edge : tile.edges) {
    edge.firstBend = std::exchange(firstBend, edge.endBend);
    if (edge.to >= nodeCount || edge.endBend < edge.firstBend || edge.type > kEdgeTypes.back().type ||
        !isStoredAmount(edge.cost) || !isStoredAmount(edge.length) || !isStoredAmount(edge.exposure) ||
        !std::isfinite(edge.extraCost) || (edge.warps && edge.firstBend == edge.endBend)) {
      return false;
    }
    if (!edge.hasDetails && isPlain(edge.type)) continue;
    if (details == tile.details.end() || !*details || faultIn(**details)) return false;
    edge.details = &**details++;
  }
  const auto isBorder = [](const StoredBorder& border) {
    return isStoredPoint(border.from) && isStoredPoint(border.along.value());
  };
  return tile.nodeIds.size() == tile.nodes.size() && edgeCount == tile.edges.size() && firstBend == tile.bends.size() &&
         std::ranges::adjacent_find(tile.nodeIds, std::greater_equal{}) == tile.nodeIds.end() &&
         (tile.nodeIds.empty() || tile.nodeIds.back() < nodeCount) &&
         tile.sight.size() == (directory.hasSight ? tile.nodes.size() : 0) &&
         std::ranges::all_of(tile.bends, isStoredPoint, &Offset::value) && std::ranges::all_of(tile.borders, isBorder);
}

}  // namespace

std::string packTiles(std::span<const std::span<const Graph>> levels, double width) {
  std::vector<std::pair<Directory, Properties>> index;
  std::string tiles;
  for (const std::span<const Graph> sectors : levels) {
    TiledGraph tiled = makeTiles(sectors, width);
    for (std::size_t i = 0; i < tiled.tiles.size(); ++i) {
      const std::string bytes = bytesOf(std::exchange(tiled.tiles[i], {}));
      TileEntry& entry = tiled.directory.entries[i];
      entry.offset = tiles.size();
      entry.size = static_cast<std::uint32_t>(bytes.size());
      entry.checksum = checksumOf(bytes);
      tiles += bytes;
    }
    index.emplace_back(std::move(tiled.directory), namedValuesOf(sectors[0].agent));
  }
  const std::string bytes = bytesOf(index);
  return bytesOf(static_cast<std::uint32_t>(bytes.size()), checksumOf(bytes)).append(bytes).append(tiles);
}

Result<std::vector<Directory>> readIndex(std::string_view bytes, std::uint64_t first, std::uint64_t end) {
  ByteReader reader(bytes);
  std::vector<Directory> directories;
  for (auto left = reader.take<std::uint32_t>(); left > 0; --left) {
    Directory& directory = directories.emplace_back(reader.take<Directory>());
    setNamedValues(directory.agent, reader.take<Properties>());
    if (reader.isCutShort() || !isSound(directory, end - first)) {
      return Failure{"the pack is damaged: its index is unsound"};
    }
    for (TileEntry& entry : directory.entries) entry.offset += first;
  }
  return directories;
}

Result<Tile> readTile(std::string_view bytes, const Directory& directory, std::uint32_t number) {
  const auto damaged = [&](const char* cause) {
    return Failure{"the pack is damaged: tile " + std::to_string(number) + cause};
  };
  const TileEntry& entry = directory.entries[number];
  if (bytes.size() != entry.size || checksumOf(bytes) != entry.checksum) return damaged(" has the wrong checksum");
  ByteReader reader(bytes);
  auto tile = reader.take<Tile>();
  if (reader.isCutShort() || !completeMesh(tile, directory, number) || !completeGraph(tile, directory, number)) {
    return damaged(" is unsound");
  }
  return tile;
}

}  // namespace runtime
}  // namespace navbake
