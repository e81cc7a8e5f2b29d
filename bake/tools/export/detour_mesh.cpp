#include "bake/tools/export/detour_mesh.h"

#include <recastnavigation/DetourNavMeshQuery.h>

#include <array>

#include "bake/core/error.h"

namespace navbake {
namespace {

constexpr int kMostPolygons = 8192;

void require(bool holds) {
  if (!holds) throw InputError("Detour cannot load the navmesh");
}

template <class Value>
Value take(std::string_view& bytes) {
  Value value{};
  require(bytes.size() >= sizeof value);
  bytes.copy(reinterpret_cast<char*>(&value), sizeof value);
  bytes.remove_prefix(sizeof value);
  return value;
}

}  // namespace

struct DetourMesh::Parts {
  std::vector<std::vector<unsigned char>> tiles;
  std::vector<dtTileRef> references;
  dtNavMesh mesh;
  dtNavMeshQuery query;
  dtQueryFilter filter;
  std::array<dtPolyRef, kMostPolygons> corridor{};
  std::array<float, std::size_t{3} * kMostPolygons> points{};
  int polygonCount = 0;
  int pointCount = 0;
};

DetourMesh::DetourMesh(std::string_view bytes) : parts_(std::make_unique<Parts>()) {
  const auto [magic, version, count] = take<std::array<int, 3>>(bytes);
  const auto params = take<dtNavMeshParams>(bytes);
  require(magic == ('M' << 24 | 'S' << 16 | 'E' << 8 | 'T') && version == 1 &&
          dtStatusSucceed(parts_->mesh.init(&params)));
  for (int i = 0; i < count; ++i) {
    const auto reference = parts_->references.emplace_back(take<dtTileRef>(bytes));
    const auto size = take<std::uint32_t>(bytes);
    require(size <= bytes.size());
    unsigned char* data = parts_->tiles.emplace_back(bytes.begin(), bytes.begin() + size).data();
    require(dtStatusSucceed(parts_->mesh.addTile(data, static_cast<int>(size), 0, reference, nullptr)));
    bytes.remove_prefix(size);
  }
  // Detour clears its table of nodes for each query, so more of them than the mesh needs would only slow it.
  require(dtStatusSucceed(parts_->query.init(&parts_->mesh, std::clamp(params.maxPolys * count, 64, 65535))));
}

DetourMesh::~DetourMesh() = default;

std::optional<DetourMesh::Spot> DetourMesh::locate(Vec3 point, double reach) const {
  dtPolyRef polygon = 0;
  std::array<float, 3> nearest{};
  const dtQueryFilter all;
  parts_->query.findNearestPoly(inFloats(point).data(), inFloats({reach, reach, reach}).data(), &all, &polygon,
                                nearest.data());
  return polygon == 0 ? std::nullopt : std::optional(Spot{{nearest[0], nearest[1], nearest[2]}, polygon});
}

bool DetourMesh::findPath(const Spot& from, const Spot& to, unsigned excluded) {
  Parts& parts = *parts_;
  const std::array<float, 3> start = inFloats(from.position);
  const std::array<float, 3> end = inFloats(to.position);
  parts.filter.setExcludeFlags(static_cast<std::uint16_t>(excluded));
  parts.pointCount = 0;
  const dtStatus status =
      parts.query.findPath(static_cast<dtPolyRef>(from.polygon), static_cast<dtPolyRef>(to.polygon), start.data(),
                           end.data(), &parts.filter, parts.corridor.data(), &parts.polygonCount, kMostPolygons);
  return status == DT_SUCCESS && dtStatusSucceed(parts.query.findStraightPath(
                                     start.data(), end.data(), parts.corridor.data(), parts.polygonCount,
                                     parts.points.data(), nullptr, nullptr, &parts.pointCount, kMostPolygons));
}

void DetourMesh::reloadTile(std::size_t number) {
  std::vector<unsigned char>& bytes = parts_->tiles[number];
  require(dtStatusSucceed(parts_->mesh.removeTile(parts_->references[number], nullptr, nullptr)));
  bytes = std::vector(bytes);
  require(dtStatusSucceed(
      parts_->mesh.addTile(bytes.data(), static_cast<int>(bytes.size()), 0, parts_->references[number], nullptr)));
}

dtNavMesh& DetourMesh::mesh() { return parts_->mesh; }
dtNavMeshQuery& DetourMesh::query() { return parts_->query; }

std::vector<Vec3> DetourMesh::points() const {
  std::vector<Vec3> points(static_cast<std::size_t>(parts_->pointCount));
  for (std::size_t i = 0; i < points.size(); ++i) {
    points[i] = {parts_->points.at(3 * i), parts_->points.at(3 * i + 1), parts_->points.at(3 * i + 2)};
  }
  return points;
}

std::vector<unsigned> DetourMesh::connections() const {
  std::vector<unsigned> numbers;
  for (std::size_t i = 0; i < static_cast<std::size_t>(parts_->polygonCount); ++i) {
    const dtOffMeshConnection* connection = parts_->mesh.getOffMeshConnectionByRef(parts_->corridor.at(i));
    if (connection != nullptr) numbers.push_back(connection->userId);
  }
  return numbers;
}

}  // namespace navbake
