#include "bake/tools/export/detour_export.h"

#include <recastnavigation/DetourNavMesh.h>
#include <recastnavigation/DetourNavMeshBuilder.h>

#include <bit>
#include <cstring>

#include "bake/core/error.h"
#include "bake/core/lists.h"
#include "bake/core/text.h"
#include "bake/runtime/ground/layout.h"
#include "bake/tools/export/detour_mesh.h"
#include "bake/tools/export/divide_mesh.h"

namespace navbake {
namespace {

using runtime::kNone;
using runtime::Mesh;
using runtime::PolygonId;
using runtime::SideId;

/// A neighbour's number has 15 bits and a vertex's 16, and each connection takes two vertices.
constexpr std::size_t kMostPolygonsInTile = 10000;
constexpr unsigned kReferenceBits = 22;  // for a tile's number and a polygon's together
constexpr std::uint16_t kNothing = 0xFFFF;

using TileKey = std::pair<int, int>;

struct Tile {
  std::vector<std::vector<SideId>> polygons;
  std::vector<EdgeId> connections;
};

/// What dtCreateNavMeshData takes, for one tile.
struct TileArrays {
  std::vector<Vec3> vertices;
  std::vector<std::uint16_t> polygons;
  std::vector<std::uint16_t> flags;
  std::vector<unsigned char> areas;
  std::vector<float> ends;
  std::vector<std::uint16_t> connectionFlags;
  std::vector<unsigned char> connectionAreas;
};

template <class Value>
void appendBytes(std::string& out, const Value& value) {
  out.append(reinterpret_cast<const char*>(&value), sizeof value);
}

class Exporter {
 public:
  explicit Exporter(const runtime::Store& store)
      : store_(store), layout_(store.layoutFor(0)), frame_(detourFrameOf(store.frame)) {
    for (const Vec3 corner : store.mesh.corners) bounds_.add(frame_.toFile(corner));
    bounds_ = bounds_.grown(frame_.unitsPerMetre * (store.agent.step + 0.0137));  // no side of a level falls on it
  }

  DetourExport run(double tileSize) && {
    const double whole = std::max(bounds_.size().x, bounds_.size().z);
    width_ = tileSize > 0 ? tileSize * frame_.unitsPerMetre : whole;
    while (!divide()) {
      if (tileSize > 0) throw InputError("a tile of that size would have too many polygons for Detour");
      width_ /= 2;
    }
    writeTiles();
    return std::move(result_);
  }

 private:
  [[nodiscard]] TileKey tileAt(Vec3 working) const {
    const Vec3 offset = frame_.toFile(working) - bounds_.lo;
    return {static_cast<int>(offset.x / width_), static_cast<int>(offset.z / width_)};
  }

  [[nodiscard]] Box3 boxOf(TileKey key) const {
    const Vec3 lo = bounds_.lo + Vec3{key.first * width_, 0, key.second * width_};
    return {lo, lo + Vec3{width_, bounds_.size().y, width_}};
  }

  /// Returns false if a tile would be too full.
  bool divide() {
    const Vec3 counts = bounds_.size() * (1 / width_);
    if (counts.x * counts.z > 1U << 14U) throw InputError("there would be too many tiles for Detour");
    mesh_ = dividedByGrid(store_.mesh, plan(frame_.toWorking(bounds_.lo)), width_ / frame_.unitsPerMetre);
    climb_ = leastClimb();
    tiles_.clear();
    for (PolygonId id = 0; id < mesh_.polygons.size(); ++id) {
      if (mesh_.ring(id).size() >= 3) append(tiles_[tileOf(id)].polygons, hexagonsOf(mesh_, id));
    }
    addConnections();
    return std::ranges::all_of(tiles_, [](const auto& entry) {
      return entry.second.polygons.size() + entry.second.connections.size() <= kMostPolygonsInTile;
    });
  }

  /// Detour joins the sides of two tiles wherever their heights are within twice walkableClimb, so any more than it
  /// takes to join those that should be might join two floors. In metres.
  [[nodiscard]] double leastClimb() const {
    double rise = std::max(store_.agent.step, 0.05);
    for (SideId id = 0; id < mesh_.sides.size(); ++id) {
      const runtime::MeshSide& side = mesh_.sides[id];
      const runtime::MeshFace& face = mesh_.polygons[side.polygon];
      if (id < face.firstSide || id >= face.endSide || side.twin == kNone ||
          tileOf(side.beyond) == tileOf(side.polygon)) {
        continue;
      }
      rise = std::max(rise, std::min(std::abs(mesh_.corners[side.next].z - mesh_.corners[side.twin].z),
                                     std::abs(mesh_.corners[id].z - mesh_.corners[mesh_.sides[side.twin].next].z)));
    }
    return 0.55 * rise;
  }

  /// At a step, the polygons that meet at a vertex each keep their own height.
  [[nodiscard]] std::pair<SideId, long> vertexAt(SideId corner) const {
    return {mesh_.sides[corner].vertex, std::lround(mesh_.corners[corner].z * 1000)};
  }

  [[nodiscard]] TileKey tileOf(PolygonId polygon) const { return tileAt(meanCorner(mesh_.ring(polygon))); }

  void addConnections() {
    std::size_t lost = 0;
    bool warps = false;
    for (EdgeId edge = 0; edge < store_.edges.size(); ++edge) {
      if (!store_.edges[edge].isLink) continue;
      const runtime::Place& from = layout_->places[store_.edges[edge].from];
      const runtime::Place& to = layout_->places[store_.edges[edge].to];
      warps = warps || store_.edges[edge].warps;
      const auto isNextTo = [](TileKey a, TileKey b) {
        return std::abs(a.first - b.first) <= 1 && std::abs(a.second - b.second) <= 1;
      };
      if (from.polygon != kNone && to.polygon != kNone && isNextTo(tileAt(from.position), tileAt(to.position)) &&
          tiles_.contains(tileAt(from.position))) {
        tiles_[tileAt(from.position)].connections.push_back(edge);
      } else {
        ++lost;
      }
    }
    result_.warnings.clear();
    if (lost > 0) {
      result_.warnings.push_back(countOf(lost, "link") +
                                 " left out: Detour needs both ends on the ground, in one tile or in two that touch");
    }
    if (warps) {
      result_.warnings.emplace_back("portals warp, but Detour has one space and will mix sectors that overlap");
    }
  }

  unsigned char areaOf(const runtime::MeshFace& face) {
    if (face.multiplier == 1) return static_cast<unsigned char>(face.ground);
    std::vector<double>& costs = result_.areaCosts;
    if (std::ranges::find(costs, face.multiplier) == costs.end() && kFirstCostArea + costs.size() < DT_MAX_AREAS) {
      costs.push_back(face.multiplier);
    }
    const auto nearest =
        std::ranges::min_element(costs, {}, [&](double cost) { return std::abs(cost - face.multiplier); });
    return static_cast<unsigned char>(kFirstCostArea + (nearest - costs.begin()));
  }

  /// Detour's mark for a side that leads to another tile.
  static std::uint16_t portalTo(TileKey own, TileKey other) {
    if (other.first != own.first) return other.first < own.first ? 0x8000 : 0x8002;
    return other.second > own.second ? 0x8001 : 0x8003;
  }

  TileArrays arraysOf(TileKey key, const Tile& tile) {
    TileArrays arrays;
    std::map<std::pair<SideId, long>, std::uint16_t> numbers;    // of the mesh's vertices
    std::map<std::pair<SideId, SideId>, std::uint16_t> ownerOf;  // of each side or diagonal, by its corners
    for (std::size_t id = 0; id < tile.polygons.size(); ++id) {
      const std::vector<SideId>& corners = tile.polygons[id];
      for (std::size_t i = 0; i < corners.size(); ++i) {
        ownerOf[{corners[i], corners[nextIndex(i, corners.size())]}] = static_cast<std::uint16_t>(id);
        if (numbers.emplace(vertexAt(corners[i]), numbers.size()).second) {
          arrays.vertices.push_back(frame_.toFile(mesh_.corners[corners[i]]));
        }
      }
    }
    const auto neighbourAt = [&](SideId from, SideId to) {
      const runtime::MeshSide& side = mesh_.sides[from];
      if (side.next != to) return ownerOf.at({to, from});
      if (side.beyond == kNone || side.edge == runtime::kBarredSide) return kNothing;
      if (tileOf(side.beyond) != key) return portalTo(key, tileOf(side.beyond));
      const auto owner = ownerOf.find({side.twin, mesh_.sides[side.twin].next});
      return owner == ownerOf.end() ? kNothing : owner->second;
    };
    for (const std::vector<SideId>& corners : tile.polygons) {
      const std::size_t first = arrays.polygons.size();
      arrays.polygons.resize(first + std::size_t{2} * DT_VERTS_PER_POLYGON, kNothing);
      for (std::size_t i = 0; i < corners.size(); ++i) {
        arrays.polygons[first + i] = numbers.at(vertexAt(corners[i]));
        arrays.polygons[first + DT_VERTS_PER_POLYGON + i] =
            neighbourAt(corners[i], corners[nextIndex(i, corners.size())]);
      }
      const runtime::MeshFace& face = mesh_.polygons[mesh_.polygonOf(corners[0])];
      arrays.flags.push_back(detourFlagOf(face.ground));
      arrays.areas.push_back(areaOf(face));
    }
    for (const EdgeId edge : tile.connections) {
      for (const NodeId node : {store_.edges[edge].from, store_.edges[edge].to}) {
        for (const float value : inFloats(frame_.toFile(store_.nodes[node].position))) arrays.ends.push_back(value);
      }
      arrays.connectionFlags.push_back(detourFlagOf(store_.edges[edge].type));
      arrays.connectionAreas.push_back(static_cast<unsigned char>(store_.edges[edge].type));
    }
    return arrays;
  }

  std::string bytesOf(TileKey key, const Tile& tile) {
    const TileArrays arrays = arraysOf(key, tile);
    const Box3 box = boxOf(key);
    const double cell = std::max(width_, box.size().y) / 60000;
    std::vector<std::uint16_t> cells;
    for (const Vec3 vertex : arrays.vertices) {
      for (const float value : inFloats((vertex - box.lo) * (1 / cell))) {
        cells.push_back(static_cast<std::uint16_t>(std::max(0L, std::lround(value))));
      }
    }
    const auto inUnits = [&](double metres) { return static_cast<float>(metres * frame_.unitsPerMetre); };
    const std::vector<float> radii(tile.connections.size(), inUnits(std::max(store_.agent.radius, 0.05)));
    const std::vector<unsigned char> oneWay(tile.connections.size());
    dtNavMeshCreateParams params{.verts = cells.data(),
                                 .vertCount = static_cast<int>(arrays.vertices.size()),
                                 .polys = arrays.polygons.data(),
                                 .polyFlags = arrays.flags.data(),
                                 .polyAreas = arrays.areas.data(),
                                 .polyCount = static_cast<int>(tile.polygons.size()),
                                 .nvp = DT_VERTS_PER_POLYGON,
                                 .offMeshConVerts = arrays.ends.data(),
                                 .offMeshConRad = radii.data(),
                                 .offMeshConFlags = arrays.connectionFlags.data(),
                                 .offMeshConAreas = arrays.connectionAreas.data(),
                                 .offMeshConDir = oneWay.data(),
                                 .offMeshConUserID = tile.connections.data(),
                                 .offMeshConCount = static_cast<int>(tile.connections.size()),
                                 .tileX = key.first,
                                 .tileY = key.second,
                                 .walkableHeight = inUnits(store_.agent.height),
                                 .walkableRadius = inUnits(store_.agent.radius),
                                 .walkableClimb = inUnits(climb_),
                                 .cs = static_cast<float>(cell),
                                 .ch = static_cast<float>(cell),
                                 .buildBvTree = true};
    std::ranges::copy(inFloats(box.lo), std::begin(params.bmin));
    std::ranges::copy(inFloats(box.hi), std::begin(params.bmax));
    unsigned char* data = nullptr;
    int size = 0;
    if (!dtCreateNavMeshData(&params, &data, &size)) throw std::runtime_error("Detour refused a tile");
    const std::unique_ptr<unsigned char, void (*)(void*)> owner(data, dtFree);
    std::string bytes(data, data + size);
    // Detour takes vertices in cells but keeps them as floats, so the exact ones can be put back.
    for (std::size_t i = 0; i < arrays.vertices.size(); ++i) {
      const std::array<float, 3> exact = inFloats(arrays.vertices[i]);
      std::memcpy(&bytes[sizeof(dtMeshHeader) + i * sizeof exact], exact.data(), sizeof exact);
    }
    return bytes;
  }

  void writeTiles() {
    std::size_t fullest = 1;
    for (const auto& [key, tile] : tiles_) {
      fullest = std::max(fullest, tile.polygons.size() + tile.connections.size());
      result_.polygons += tile.polygons.size();
      result_.connections += tile.connections.size();
    }
    result_.tiles = tiles_.size();
    dtNavMeshParams params{.tileWidth = static_cast<float>(width_),
                           .tileHeight = static_cast<float>(width_),
                           .maxTiles = static_cast<int>(std::bit_ceil(tiles_.size())),
                           .maxPolys = static_cast<int>(std::bit_ceil(fullest))};
    std::ranges::copy(inFloats(bounds_.lo), std::begin(params.orig));
    dtNavMesh numbering;
    if (std::bit_ceil(tiles_.size()) * std::bit_ceil(fullest) > 1U << kReferenceBits ||
        dtStatusFailed(numbering.init(&params))) {
      throw InputError("there are too many polygons for Detour's 32-bit references");
    }
    constexpr std::int32_t kSetMagic = 'M' << 24 | 'S' << 16 | 'E' << 8 | 'T';
    for (const std::int32_t value : {kSetMagic, 1, static_cast<std::int32_t>(tiles_.size())}) {
      appendBytes(result_.bytes, value);
    }
    appendBytes(result_.bytes, params);
    unsigned number = 0;
    for (const auto& [key, tile] : tiles_) {
      const std::string bytes = bytesOf(key, tile);
      appendBytes(result_.bytes, dtTileRef{numbering.encodePolyId(1, number++, 0)});
      appendBytes(result_.bytes, static_cast<std::int32_t>(bytes.size()));
      result_.bytes += bytes;
    }
  }

  const runtime::Store& store_;
  std::shared_ptr<const runtime::Layout> layout_;
  Frame frame_;
  Box3 bounds_;       // in that frame
  double width_ = 0;  // of a tile
  double climb_ = 0;
  Mesh mesh_;  // divided where tiles meet
  std::map<TileKey, Tile> tiles_;
  DetourExport result_;
};

}  // namespace

DetourExport exportToDetour(const NavGraph& graph, double tileSize) {
  if (!graph.store().nodesArePolygons) {
    throw InputError("Detour needs polygons, and the method " + inQuotes(graph.method()) +
                     " makes none; bake with --method polygon");
  }
  return Exporter(graph.store()).run(tileSize);
}

}  // namespace navbake
