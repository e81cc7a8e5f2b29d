#include "bake/geometry/triangulate.h"

#include <CGAL/Constrained_Delaunay_triangulation_2.h>
#include <CGAL/Exact_predicates_inexact_constructions_kernel.h>
#include <CGAL/Triangulation_face_base_with_info_2.h>
#include <CGAL/Triangulation_vertex_base_with_info_2.h>

#include <algorithm>
#include <deque>

#include "bake/core/ring.h"

namespace navbake {
namespace {

struct VertexInfo {
  std::uint32_t index = kNoNeighbour;
};

struct FaceInfo {
  bool classified = false;
  bool inside = false;
  std::uint32_t index = kNoNeighbour;
};

using Kernel = CGAL::Exact_predicates_inexact_constructions_kernel;
using FaceBase =
    CGAL::Constrained_triangulation_face_base_2<Kernel, CGAL::Triangulation_face_base_with_info_2<FaceInfo, Kernel>>;
using Structure =
    CGAL::Triangulation_data_structure_2<CGAL::Triangulation_vertex_base_with_info_2<VertexInfo, Kernel>, FaceBase>;
// Rounding can make sides cross by a hair, which the default tag would refuse.
using Delaunay = CGAL::Constrained_Delaunay_triangulation_2<Kernel, Structure, CGAL::Exact_predicates_tag>;
using FaceHandle = Delaunay::Face_handle;
using VertexHandle = Delaunay::Vertex_handle;

class Triangulator {
 public:
  explicit Triangulator(const std::vector<std::vector<Vec3>>& rings) : rings_(rings) {
    std::vector<std::vector<VertexHandle>> handles;
    FaceHandle hint;
    for (const auto& ring : rings) {
      bounds_.push_back(plan(boxAround(ring)));
      handles.emplace_back();
      for (const Vec3 point : ring) {
        handles.back().push_back(insert(point, hint));
        hint = handles.back().back()->face();
      }
    }
    for (const auto& ring : handles) {
      for (std::size_t i = 0; i < ring.size(); ++i) {
        const VertexHandle next = ring[nextIndex(i, ring.size())];
        if (ring[i] != next) delaunay_.insert_constraint(ring[i], next);
      }
    }
    if (delaunay_.dimension() < 2) return;
    nameCrossings();
    for (const FaceHandle face : delaunay_.finite_face_handles()) {
      if (!face->info().classified) classifyFrom(face);
    }
  }

  void refine(const Refiner& refiner) {
    if (delaunay_.dimension() < 2) return;
    std::deque<std::array<VertexHandle, 3>> waiting;
    const auto enqueue = [&](FaceHandle face) {
      waiting.push_back({face->vertex(0), face->vertex(1), face->vertex(2)});
    };
    for (const FaceHandle face : delaunay_.finite_face_handles()) {
      if (face->info().inside) enqueue(face);
    }
    for (; !waiting.empty(); waiting.pop_front()) {
      const auto [a, b, c] = waiting.front();
      FaceHandle face;
      if (!delaunay_.is_face(a, b, c, face)) continue;
      const VertexHandle added = improve(face, refiner);
      if (added == nullptr) continue;
      // Every face that an insertion changes ends up round the new vertex.
      const auto first = delaunay_.incident_faces(added);
      auto around = first;
      do {
        if (around->info().inside) enqueue(around);
      } while (++around != first);
    }
  }

  TriangleMesh finish() {
    if (delaunay_.dimension() < 2) return {};
    std::uint32_t count = 0;
    for (const FaceHandle face : delaunay_.finite_face_handles()) {
      if (face->info().inside) face->info().index = count++;
    }
    for (const FaceHandle face : delaunay_.finite_face_handles()) {
      if (!face->info().inside) continue;
      TriangleMesh::Face& out = mesh_.faces.emplace_back();
      for (int k = 0; k < 3; ++k) {
        out.corners[static_cast<std::size_t>(k)] = face->vertex(k)->info().index;
        out.neighbours[static_cast<std::size_t>(k)] = face->neighbor(Delaunay::cw(k))->info().index;
      }
    }
    return std::move(mesh_);
  }

 private:
  [[nodiscard]] Vec3 pointOf(VertexHandle vertex) const { return mesh_.points[vertex->info().index]; }

  void name(VertexHandle vertex, Vec3 point) {
    vertex->info().index = static_cast<std::uint32_t>(mesh_.points.size());
    mesh_.points.push_back(point);
  }

  VertexHandle insert(Vec3 point, FaceHandle hint) {
    const VertexHandle vertex = delaunay_.insert({point.x, point.y}, hint);
    if (vertex->info().index == kNoNeighbour) name(vertex, point);
    return vertex;
  }

  [[nodiscard]] std::pair<Vec2, Vec2> endsOf(FaceHandle face, int side) const {
    return {plan(pointOf(face->vertex(Delaunay::ccw(side)))), plan(pointOf(face->vertex(Delaunay::cw(side))))};
  }

  /// Returns the vertex that it adds, if any.
  VertexHandle improve(FaceHandle face, const Refiner& refiner) {
    const std::array corners{pointOf(face->vertex(0)), pointOf(face->vertex(1)), pointOf(face->vertex(2))};
    // Otherwise all that stands along a long, bare side is joined to its two ends, by a fan of ever longer slivers.
    constexpr double kLongPart = 12;  // metres
    for (const Vec3 corner : corners) {
      const int side = crowdedSide(face, plan(corner), kLongPart);
      if (side >= 0) return splitSide(face, side, plan(corner), refiner);
    }
    const auto point = refiner.pointIn(corners);
    if (!point || delaunay_.oriented_side(face, {point->x, point->y}) != CGAL::ON_POSITIVE_SIDE) return nullptr;
    constexpr double kShortPart = 0.25;  // metres
    const int side = crowdedSide(face, plan(*point), kShortPart);
    return side < 0 ? addInside(*point, face) : splitSide(face, side, plan(*point), refiner);
  }

  /// The side of a face that lies on a ring and that `point` is much nearer to than it is long, or -1. The point is
  /// more than `shortestPart` metres along it from either end.
  [[nodiscard]] int crowdedSide(FaceHandle face, Vec2 point, double shortestPart) const {
    for (int side = 0; side < 3; ++side) {
      if (!face->is_constrained(side) || face->neighbor(side)->info().inside) continue;
      const auto [from, to] = endsOf(face, side);
      const Vec2 foot = nearestOnSegment(point, from, to);
      const double shorterPart = std::min(distance(foot, from), distance(foot, to));
      // A sliver's height is too near to rounding for its side to be split safely.
      const double height = cross(normalized(to - from), plan(pointOf(face->vertex(side))) - from);
      if (shorterPart > shortestPart && shorterPart > 2 * distance(foot, point) && height > 1e-6) return side;
    }
    return -1;
  }

  VertexHandle addInside(Vec3 point, FaceHandle face) {
    const VertexHandle vertex = insert(point, face);
    const auto first = delaunay_.incident_faces(vertex);
    auto around = first;
    do {
      around->info().inside = true;
    } while (++around != first);
    return vertex;
  }

  VertexHandle splitSide(FaceHandle face, int side, Vec2 near, const Refiner& refiner) {
    const auto [from, to] = endsOf(face, side);
    const VertexHandle start = face->vertex(Delaunay::ccw(side));
    const VertexHandle end = face->vertex(Delaunay::cw(side));
    const Vec2 foot = nearestOnSegment(near, from, to);
    // Told to split this side, since the rounded point is not exactly on it.
    const VertexHandle vertex = delaunay_.insert({foot.x, foot.y}, Delaunay::EDGE, face, side);
    name(vertex, atHeight(foot, refiner.heightOnSide(foot, leftOf(normalized(to - from)))));
    // Counter-clockwise round the new vertex, the inside runs from the side's end to its start.
    auto around = delaunay_.incident_faces(vertex);
    while (around->vertex(Delaunay::ccw(around->index(vertex))) != end) ++around;
    const auto first = around;
    bool inside = true;
    do {
      inside = inside && around->vertex(Delaunay::ccw(around->index(vertex))) != start;
      around->info().inside = inside;
    } while (++around != first);
    return vertex;
  }

  /// A vertex made where two sides cross takes its height from the nearest side.
  void nameCrossings() {
    for (const VertexHandle vertex : delaunay_.finite_vertex_handles()) {
      if (vertex->info().index != kNoNeighbour) continue;
      const Vec2 p{vertex->point().x(), vertex->point().y()};
      Vec3 nearest = rings_[0][0];
      for (const auto& ring : rings_) {
        for (std::size_t i = 0; i < ring.size(); ++i) {
          const Vec3 next = ring[nextIndex(i, ring.size())];
          const Vec3 onSide = mix(ring[i], next, nearestFraction(p, plan(ring[i]), plan(next)));
          if (distance(plan(onSide), p) < distance(plan(nearest), p)) nearest = onSide;
        }
      }
      name(vertex, atHeight(p, nearest.z));
    }
  }

  /// Marks all faces that no ring divides from `seed`, by testing the middle of the largest.
  void classifyFrom(FaceHandle seed) {
    std::vector<FaceHandle> group{seed};
    seed->info().classified = true;
    bool unbounded = false;
    double largest = -1;
    Vec2 sample;
    for (std::size_t i = 0; i < group.size(); ++i) {
      const FaceHandle face = group[i];
      const std::array<Vec3, 3> corners{pointOf(face->vertex(0)), pointOf(face->vertex(1)), pointOf(face->vertex(2))};
      if (signedArea(corners) > largest) {
        largest = signedArea(corners);
        sample = plan(meanCorner(corners));
      }
      for (int k = 0; k < 3; ++k) {
        const FaceHandle other = face->neighbor(k);
        if (face->is_constrained(k)) continue;
        unbounded = unbounded || delaunay_.is_infinite(other);
        if (delaunay_.is_infinite(other) || other->info().classified) continue;
        other->info().classified = true;
        group.push_back(other);
      }
    }
    const bool inside = !unbounded && windingAt(sample) > 0;
    for (const FaceHandle face : group) face->info().inside = inside;
  }

  [[nodiscard]] int windingAt(Vec2 p) const {
    int winding = 0;
    for (std::size_t i = 0; i < rings_.size(); ++i) {
      if (bounds_[i].contains(p) && encloses(rings_[i], p)) winding += signedArea(rings_[i]) > 0 ? 1 : -1;
    }
    return winding;
  }

  const std::vector<std::vector<Vec3>>& rings_;
  std::vector<Box2> bounds_;
  Delaunay delaunay_;
  TriangleMesh mesh_;
};

}  // namespace

TriangleMesh triangulate(const std::vector<std::vector<Vec3>>& rings, const Refiner& refine) {
  Triangulator triangulator(rings);
  if (refine.pointIn) triangulator.refine(refine);
  return triangulator.finish();
}

}  // namespace navbake
