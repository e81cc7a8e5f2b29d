#include "bake/model/triangles.h"

#include <bit>
#include <utility>

namespace navbake {

Vertices::Vertices(std::span<const Vec3> points) {
  narrow_.reserve(points.size());
  for (const Vec3 point : points) push_back(point);
}

void Vertices::push_back(Vec3 point) {
  // By its bits, since GCC 12's vectoriser drops a conversion to float and back.
  const auto fits = [](double value) {
    const double size = std::abs(value);
    return std::bit_cast<std::uint64_t>(value) % (1U << 29U) == 0 && (size == 0 || (size > 1e-37 && size < 1e37));
  };
  if (wide_.empty() && fits(point.x) && fits(point.y) && fits(point.z)) {
    narrow_.push_back({static_cast<float>(point.x), static_cast<float>(point.y), static_cast<float>(point.z)});
    return;
  }
  if (wide_.empty()) {
    wide_.reserve(narrow_.capacity());
    for (const auto [x, y, z] : std::exchange(narrow_, {})) wide_.push_back({x, y, z});
  }
  wide_.push_back(point);
}

std::uint32_t Triangles::vertexAt(Vec3 point) {
  // Triangles that share a corner are mostly near each other in the file, so a small table finds nearly all.
  constexpr unsigned kBits = 12;
  if (recent_.empty()) recent_.assign(std::size_t{1} << kBits, ~0U);
  const auto bits = std::bit_cast<std::uint64_t>(dot(point, {0.7548776662, 0.5698402909, 0.3821960113}));
  std::uint32_t& known = recent_[(bits ^ bits >> 32U) * 0x9E3779B97F4A7C15U >> (64 - kBits)];
  if (known >= vertices.size() || vertices[known] != point) {
    known = static_cast<std::uint32_t>(vertices.size());
    vertices.push_back(point);
  }
  return known;
}

void Triangles::push_back(const Triangle& triangle) {
  faces.push_back({{vertexAt(triangle.a), vertexAt(triangle.b), vertexAt(triangle.c)}, triangle.object});
}

}  // namespace navbake
