#include "formats/scene/add_polygon.h"

#include <map>

#include "bake/core/error.h"
#include "bake/core/inline_vector.h"
#include "bake/core/lists.h"
#include "bake/core/ring.h"
#include "bake/core/text.h"
#include "bake/geometry/triangulate.h"

namespace navbake {
namespace {

Vec3 fanNormal(std::span<const Vec3> corners, std::size_t i) {
  return cross(corners[i - 1] - corners[0], corners[i] - corners[0]);
}

/// Triangulates in the polygon's own plane. Returns false if it has no area, or is a twisted quad, which engines fan.
bool addConcave(std::span<const Vec3> corners, Vec3 normal, std::uint32_t object, std::vector<Triangle>& triangles) {
  const Vec3 u = normalized(cross(normal, std::abs(normal.x) < 0.5 ? Vec3{1, 0, 0} : Vec3{0, 1, 0}));
  const Vec3 v = cross(normal, u);
  std::vector<Vec3> flat;
  std::map<std::pair<double, double>, Vec3> originals;
  for (const Vec3 corner : corners) {
    flat.push_back({dot(corner - corners[0], u), dot(corner - corners[0], v), dot(corner - corners[0], normal)});
    originals[{flat.back().x, flat.back().y}] = corner;
  }
  const TriangleMesh mesh = triangulate({flat});
  if (mesh.faces.empty() || (corners.size() == 4 && mesh.points.size() > originals.size())) return false;
  // A slit to a hole may cross other sides, if only by rounding.
  const auto original = [&](std::uint32_t i) {
    const Vec3 p = mesh.points[i];
    const auto found = originals.find({p.x, p.y});
    return found != originals.end() ? found->second : corners[0] + u * p.x + v * p.y + normal * p.z;
  };
  for (const TriangleMesh::Face& face : mesh.faces) {
    triangles.push_back({original(face.corners[0]), original(face.corners[1]), original(face.corners[2]), object});
  }
  return true;
}

bool isConvex(std::span<const Vec3> corners, Vec3 normal) {
  for (std::size_t i = 0; i < corners.size(); ++i) {
    const Vec3 before = corners[i] - corners[previousIndex(i, corners.size())];
    if (dot(cross(before, corners[nextIndex(i, corners.size())] - corners[i]), normal) < 0) return false;
  }
  return true;
}

/// Cuts off every other corner, again and again. A fan of so many would be all slivers that lie over each other's
/// boxes.
void addByHalving(std::span<const Vec3> corners, std::uint32_t object, std::vector<Triangle>& triangles) {
  const std::size_t count = corners.size();
  for (std::size_t stride = 1; 2 * stride < count; stride *= 2) {
    for (std::size_t i = 0; i + stride < count; i += 2 * stride) {
      triangles.push_back(
          {corners[i], corners[i + stride], corners[i + 2 * stride < count ? i + 2 * stride : 0], object});
    }
  }
}

constexpr std::size_t kLargestFan = 32;  // corners

/// Whether one of a fan's triangles faces backward by more than rounding.
bool folds(std::span<const Vec3> corners) {
  const Vec3 normal = areaNormalOf(corners);
  for (std::size_t i = 2; i < corners.size(); ++i) {
    if (dot(fanNormal(corners, i), normal) < -1e-6 * dot(normal, normal)) return true;
  }
  return false;
}

bool isFan(std::span<const Vec3> corners) {
  return corners.size() <= 3 || (corners.size() <= kLargestFan && !folds(corners));
}

}  // namespace

void addPolygon(std::span<const std::uint32_t> vertices, std::uint32_t object, Triangles& triangles) {
  InlineVector<Vec3, kLargestFan + 1> some;
  for (std::size_t i = 0; i < vertices.size() && i <= kLargestFan; ++i) some.push_back(triangles.vertices[vertices[i]]);
  if (isFan(some)) {
    for (std::size_t i = 2; i < vertices.size(); ++i) {
      triangles.faces.push_back({{vertices[0], vertices[i - 1], vertices[i]}, object});
    }
    return;
  }
  const auto corners = listOf(vertices, [&](std::uint32_t vertex) { return triangles.vertices[vertex]; });
  std::vector<Triangle> made;
  addPolygon(corners, object, made);
  std::ranges::copy(made, std::back_inserter(triangles));
}

void addPolygon(std::span<const Vec3> corners, std::uint32_t object, std::vector<Triangle>& triangles) {
  if (!isFan(corners)) {
    if (!folds(corners) && isConvex(corners, areaNormalOf(corners))) {
      addByHalving(corners, object, triangles);
      return;
    }
    if (addConcave(corners, normalized(areaNormalOf(corners)), object, triangles)) return;
  }
  for (std::size_t i = 2; i < corners.size(); ++i) {
    triangles.push_back({corners[0], corners[i - 1], corners[i], object});
  }
}

Vec3 requireWithinWorld(Vec3 point, const Frame& frame, const std::string& source) {
  if (isWithinWorld(point)) return point;
  throw InputError(source + ": the point " + formatPoint(frame.toFile(point)) +
                   " is more than 1000 km from the origin; move the level nearer, or check --units-per-metre");
}

}  // namespace navbake
