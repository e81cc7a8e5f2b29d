// The runtime's mesh has no T-junctions already. What is left to do is to give each vertex one height, to cut polygons
// into triangles that have some area, and to take out the sides that engines' rounding would close.
#include "bake/tools/export/conforming_mesh.h"

#include <ranges>

#include "bake/core/error.h"
#include "bake/core/text.h"
#include "bake/runtime/store.h"

namespace navbake {
namespace {

using Face = std::array<std::uint32_t, 3>;

/// Godot and three-pathfinding round vertices to a centimetre, so they may take two this close for one. In metres.
constexpr double kShortestSide = 0.015;
constexpr double kThinnestEar = 0.002;

/// Where polygons meet at a step, the vertex takes the height of the larger, so that floors stay level.
std::vector<Vec3> verticesOf(const runtime::Mesh& mesh) {
  std::vector<Vec3> vertices = mesh.corners;
  std::vector<double> weights(vertices.size());
  for (runtime::PolygonId id = 0; id < mesh.polygons.size(); ++id) {
    const double area = std::abs(signedArea(mesh.ring(id))) + 1e-9;
    for (runtime::SideId side = mesh.polygons[id].firstSide; side < mesh.polygons[id].endSide; ++side) {
      const runtime::SideId vertex = mesh.sides[side].vertex;
      weights[vertex] += area;
      vertices[vertex].z += (mesh.corners[side].z - vertices[vertex].z) * area / weights[vertex];
    }
  }
  return vertices;
}

/// Cuts off one ear after another. A fan would make triangles of no area wherever corners lie in a row.
void addTriangles(std::vector<std::uint32_t> ring, bool keepsToFan, ConformingMesh& mesh) {
  const auto at = [&](std::size_t i) { return plan(mesh.vertices[ring[i % ring.size()]]); };
  const auto areaOfEar = [&](std::size_t i) { return cross(at(i + 1) - at(i), at(i + 2) - at(i)); };
  double area = 0;
  for (std::size_t i = 2; i < ring.size(); ++i) area += cross(at(i - 1) - at(0), at(i) - at(0));
  while (ring.size() >= 3) {
    const std::size_t first = std::ranges::max(std::views::iota(std::size_t{0}, ring.size()), {}, [&](std::size_t i) {
      const double chord = distance(at(i), at(i + 2));
      const double width = std::min(areaOfEar(i), area - areaOfEar(i)) / (chord + 1e-9);
      if (width < kThinnestEar) return std::pair(0, width);
      return std::pair(keepsToFan && i == 0 ? 2 : 1, -chord);
    });
    area -= areaOfEar(first);
    const std::size_t tip = nextIndex(first, ring.size());
    mesh.triangles.push_back({ring[first], ring[tip], ring[nextIndex(tip, ring.size())]});
    ring.erase(ring.begin() + static_cast<std::ptrdiff_t>(tip));
  }
}

/// Merges the ends of short sides, where that parts no ground and folds none over.
class Collapser {
 public:
  explicit Collapser(ConformingMesh& mesh) : mesh_(mesh), around_(mesh.vertices.size()) {
    for (std::uint32_t i = 0; i < mesh.triangles.size(); ++i) {
      for (const std::uint32_t vertex : mesh.triangles[i]) around_[vertex].push_back(i);
    }
  }

  void run() {
    for (const Face& face : mesh_.triangles) {
      for (std::size_t i = 0; i < 3 && face != Face{}; ++i) {
        const std::uint32_t a = face.at(i);
        const std::uint32_t b = face.at(nextIndex(i, 3));
        if (distance(plan(mesh_.vertices[a]), plan(mesh_.vertices[b])) < kShortestSide && !merge(a, b)) merge(b, a);
      }
    }
    std::erase(mesh_.triangles, Face{});
  }

 private:
  /// Each neighbour, with the number of triangles on the side to it.
  [[nodiscard]] std::map<std::uint32_t, int> neighboursOf(std::uint32_t vertex) const {
    std::map<std::uint32_t, int> neighbours;
    for (const std::uint32_t i : around_[vertex]) {
      for (const std::uint32_t other : mesh_.triangles[i]) ++neighbours[other];
    }
    neighbours.erase(vertex);
    return neighbours;
  }

  [[nodiscard]] bool mayMerge(std::uint32_t gone, std::uint32_t kept) const {
    const std::map<std::uint32_t, int> own = neighboursOf(gone);
    const std::map<std::uint32_t, int> others = neighboursOf(kept);
    const bool isOnEdge = own.size() != around_[gone].size();
    const auto shared = std::ranges::count_if(own, [&](const auto& entry) { return others.contains(entry.first); });
    if (shared != own.at(kept) || (isOnEdge && shared > 1)) return false;
    return std::ranges::all_of(around_[gone], [&](std::uint32_t i) {
      const Face& face = mesh_.triangles[i];
      const auto at = [&](std::size_t k) { return plan(mesh_.vertices[face.at(k) == gone ? kept : face.at(k)]); };
      return cross(at(1) - at(0), at(2) - at(0)) >= 0;
    });
  }

  bool merge(std::uint32_t gone, std::uint32_t kept) {
    if (!mayMerge(gone, kept)) return false;
    for (const std::uint32_t i : std::exchange(around_[gone], {})) {
      Face& face = mesh_.triangles[i];
      if (std::ranges::count(face, kept) > 0) {
        for (const std::uint32_t vertex : std::exchange(face, {})) std::erase(around_[vertex], i);
      } else {
        std::ranges::replace(face, gone, kept);
        around_[kept].push_back(i);
      }
    }
    return true;
  }

  ConformingMesh& mesh_;
  std::vector<std::vector<std::uint32_t>> around_;  // the triangles at each vertex
};

void dropUnusedVertices(ConformingMesh& mesh) {
  const std::vector<Vec3> all = std::exchange(mesh.vertices, {});
  std::vector<std::uint32_t> numbers(all.size(), runtime::kNone);
  for (Face& face : mesh.triangles) {
    for (std::uint32_t& vertex : face) {
      if (numbers[vertex] == runtime::kNone) {
        numbers[vertex] = static_cast<std::uint32_t>(mesh.vertices.size());
        mesh.vertices.push_back(all[vertex]);
      }
      vertex = numbers[vertex];
    }
  }
}

}  // namespace

ConformingMesh conformingMeshOf(const NavGraph& graph) {
  const runtime::Store& store = graph.store();
  if (!store.nodesArePolygons) {
    throw InputError("a navmesh needs polygons, and the method " + inQuotes(graph.method()) +
                     " makes none; bake with --method polygon");
  }
  ConformingMesh mesh{verticesOf(store.mesh)};
  bool hasOneWayGround = false;
  for (const runtime::MeshFace& face : store.mesh.polygons) {
    std::vector<std::uint32_t> ring;
    for (runtime::SideId id = face.firstSide; id < face.endSide; ++id) {
      const runtime::MeshSide& side = store.mesh.sides[id];
      ring.push_back(side.vertex);
      hasOneWayGround = hasOneWayGround || (side.twin != runtime::kNone && side.edge == runtime::kBarredSide);
    }
    addTriangles(std::move(ring), face.folded, mesh);
  }
  Collapser(mesh).run();
  dropUnusedVertices(mesh);
  for (EdgeId id = 0; id < store.edges.size(); ++id) {
    const runtime::StoredEdge& edge = store.edges[id];
    if (!edge.isLink || (isOnFoot(edge.type) && !edge.warps)) continue;
    mesh.links.push_back({edge.type, store.nodes[edge.from].position, store.nodes[edge.to].position, edge.cost,
                          edge.details != nullptr && edge.details->action ? edge.details->action->object : ""});
  }
  if (hasOneWayGround) mesh.warnings.emplace_back("one-way doors and areas lead both ways in a mesh");
  if (store.warps) {
    mesh.warnings.emplace_back("portals warp, but a mesh has one space and will mix sectors that overlap");
  }
  return mesh;
}

}  // namespace navbake
