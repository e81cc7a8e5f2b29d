#include "bake/geometry/hull.h"

#include <CGAL/Exact_predicates_inexact_constructions_kernel.h>
#include <CGAL/convex_hull_3.h>

#include <algorithm>
#include <optional>

namespace navbake {

std::vector<std::array<Vec3, 3>> hullOf(std::span<const Vec3> points) {
  using Point = CGAL::Exact_predicates_inexact_constructions_kernel::Point_3;
  std::vector<Point> given;
  for (const Vec3 p : points) given.emplace_back(p.x, p.y, p.z);
  std::sort(given.begin(), given.end());
  given.erase(std::unique(given.begin(), given.end()), given.end());
  const auto third =
      std::ranges::find_if(given, [&](const Point& p) { return !CGAL::collinear(given.front(), given.back(), p); });
  if (third == given.end()) return {};
  const std::array base{given.front(), given.back(), *third};
  // CGAL 5.5 gets a flat hull wrong, so that is found as the base of a pyramid.
  std::optional<Point> apex;
  if (std::ranges::all_of(given, [&](const Point& p) { return CGAL::coplanar(base[0], base[1], base[2], p); })) {
    apex = base[0] + CGAL::unit_normal(base[0], base[1], base[2]);
    given.push_back(*apex);
  }
  std::vector<Point> corners;
  std::vector<std::array<std::size_t, 3>> faces;
  CGAL::convex_hull_3(given.begin(), given.end(), corners, faces);

  // CGAL's order follows its addresses, and a bake must always give the same bytes.
  std::vector<std::array<Point, 3>> sorted;
  for (const auto& [a, b, c] : faces) {
    if (corners[a] == apex || corners[b] == apex || corners[c] == apex) continue;
    auto& face = sorted.emplace_back(std::array{corners[a], corners[b], corners[c]});
    // Nor does it promise which way the faces of such a list point.
    const auto inner =
        std::ranges::find_if(corners, [&](const Point& p) { return !CGAL::coplanar(face[0], face[1], face[2], p); });
    if (inner != corners.end() && CGAL::orientation(face[0], face[1], face[2], *inner) == CGAL::POSITIVE)
      std::swap(face[1], face[2]);
    std::rotate(face.begin(), std::min_element(face.begin(), face.end()), face.end());
  }
  std::sort(sorted.begin(), sorted.end());
  std::vector<std::array<Vec3, 3>> triangles;
  triangles.reserve(sorted.size());
  const auto own = [](const Point& p) { return Vec3{p.x(), p.y(), p.z()}; };
  for (const auto& [a, b, c] : sorted) triangles.push_back({own(a), own(b), own(c)});
  return triangles;
}

}  // namespace navbake
