// The outside of a triangulation, since CGAL 5.5's own hull gets flat sets wrong and does not compile with clang 19.
#include "bake/geometry/hull.h"

#include <CGAL/Delaunay_triangulation_3.h>
#include <CGAL/Exact_predicates_inexact_constructions_kernel.h>

#include <algorithm>

namespace navbake {

std::vector<std::array<Vec3, 3>> hullOf(std::span<const Vec3> points) {
  using Space = CGAL::Delaunay_triangulation_3<CGAL::Exact_predicates_inexact_constructions_kernel>;
  std::vector<Space::Point> given;
  for (const Vec3 p : points) given.emplace_back(p.x, p.y, p.z);
  const Space space(given.begin(), given.end());
  std::vector<std::array<Space::Point, 3>> faces;
  for (Space::Facet facet : space.finite_facets()) {
    if (space.dimension() == 3 && !space.is_infinite(facet.first)) facet = space.mirror_facet(facet);
    if (space.dimension() == 3 && !space.is_infinite(facet.first)) continue;
    const auto triangle = space.triangle(facet);  // which faces into its cell
    auto& face = faces.emplace_back(std::array{triangle[0], triangle[1], triangle[2]});
    std::ranges::rotate(face, std::ranges::min_element(face, std::less()));
    if (space.dimension() == 2) faces.push_back({face[0], face[2], face[1]});
  }
  std::ranges::sort(faces, std::less());  // CGAL's order follows its addresses
  std::vector<std::array<Vec3, 3>> triangles;
  triangles.reserve(faces.size());
  const auto own = [](const Space::Point& p) { return Vec3{p.x(), p.y(), p.z()}; };
  for (const auto& [a, b, c] : faces) triangles.push_back({own(a), own(b), own(c)});
  return triangles;
}

}  // namespace navbake
