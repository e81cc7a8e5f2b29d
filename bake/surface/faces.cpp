#include "bake/surface/faces.h"

#include <array>

namespace navbake {
namespace {

constexpr double kFlat = 1e-6;  // metres

/// Adds `other` to a three-cornered face if they share a side and make a flat, convex quad.
bool extend(Face& face, const Triangle& other) {
  const std::array<Vec3, 3> theirs{other.a, other.b, other.c};
  for (std::size_t i = 0; i < 3; ++i) {
    const Vec3 a = face.corners[i];
    const Vec3 b = face.corners[(i + 1) % 3];
    const Vec3 c = face.corners[(i + 2) % 3];
    for (std::size_t k = 0; k < 3; ++k) {
      if (theirs[k] != b || theirs[(k + 1) % 3] != a) continue;
      const Vec3 tip = theirs[(k + 2) % 3];
      const auto convexAt = [&](Vec3 p, Vec3 q, Vec3 r) { return dot(cross(q - p, r - q), face.normal) > 0; };
      if (std::abs(dot(tip - a, face.normal)) > kFlat || !convexAt(c, a, tip) || !convexAt(a, tip, b) ||
          !convexAt(tip, b, c)) {
        return false;
      }
      face.corners = {a, tip, b, c};
      face.bounds.add(tip);
      return true;
    }
  }
  return false;
}

}  // namespace

Faces gatherFaces(const Sector& sector, std::span<const std::uint32_t> triangles) {
  Faces faces;
  faces.all.reserve(triangles.size());
  for (const std::uint32_t index : triangles) {
    const Triangle& triangle = sector.triangles[index];
    if (!triangle.hasArea()) continue;
    Face* last = faces.all.empty() ? nullptr : &faces.all.back();
    if (last != nullptr && last->corners.size() == 3 && last->object == triangle.object && extend(*last, triangle)) {
      continue;
    }
    faces.all.push_back({{triangle.a, triangle.b, triangle.c},
                         normalized(triangle.areaNormal()),
                         triangle.bounds(),
                         triangle.object,
                         sector.objects[triangle.object].borrowed.has_value()});
  }
  faces.tree = BoxTree::of(faces.all, [](const Face& face) { return face.bounds; });
  return faces;
}

}  // namespace navbake
