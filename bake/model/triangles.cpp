#include "bake/model/triangles.h"

#include <bit>

namespace navbake {

void Triangles::push_back(const Triangle& triangle) {
  // Triangles that share a corner are mostly near each other in the file, so a small table finds nearly all.
  constexpr unsigned kBits = 12;
  if (recent_.empty()) recent_.assign(std::size_t{1} << kBits, ~0U);
  const auto numberOf = [&](Vec3 point) {
    const auto bits = std::bit_cast<std::uint64_t>(dot(point, {0.7548776662, 0.5698402909, 0.3821960113}));
    std::uint32_t& known = recent_[(bits ^ bits >> 32U) * 0x9E3779B97F4A7C15U >> (64 - kBits)];
    if (known >= vertices.size() || vertices[known] != point) {
      known = static_cast<std::uint32_t>(vertices.size());
      vertices.push_back(point);
    }
    return known;
  };
  faces.push_back(
      {{numberOf(triangle.a), numberOf(triangle.b), numberOf(triangle.c)}, triangle.object, triangle.solid});
}

}  // namespace navbake
