#include "bake/geometry/delaunay.h"

#include <CGAL/Delaunay_triangulation_2.h>
#include <CGAL/Exact_predicates_inexact_constructions_kernel.h>
#include <CGAL/Triangulation_vertex_base_with_info_2.h>

#include <algorithm>

namespace navbake {

std::vector<std::vector<std::uint32_t>> voronoiNeighbours(std::span<const Vec2> points) {
  using Kernel = CGAL::Exact_predicates_inexact_constructions_kernel;
  using Structure =
      CGAL::Triangulation_data_structure_2<CGAL::Triangulation_vertex_base_with_info_2<std::uint32_t, Kernel>>;
  using Delaunay = CGAL::Delaunay_triangulation_2<Kernel, Structure>;

  std::vector<std::vector<std::uint32_t>> neighbours(points.size());
  if (points.size() < 2) return neighbours;
  std::vector<std::pair<Kernel::Point_2, std::uint32_t>> numbered;
  numbered.reserve(points.size());
  for (std::uint32_t i = 0; i < points.size(); ++i) numbered.emplace_back(Kernel::Point_2(points[i].x, points[i].y), i);
  const Delaunay delaunay(numbered.begin(), numbered.end());
  for (const auto& [face, side] : delaunay.finite_edges()) {
    const std::uint32_t a = face->vertex(Delaunay::cw(side))->info();
    const std::uint32_t b = face->vertex(Delaunay::ccw(side))->info();
    neighbours[a].push_back(b);
    neighbours[b].push_back(a);
  }
  for (auto& list : neighbours) std::ranges::sort(list);
  return neighbours;
}

}  // namespace navbake
