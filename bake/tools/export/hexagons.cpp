#include "bake/tools/export/hexagons.h"

#include <numeric>

namespace navbake {
namespace {

using Corners = std::vector<runtime::SideId>;

constexpr std::size_t kMostCorners = 6;

/// Of the first `choices` corners, the start of a short diagonal that spans `span` sides, and leaves neither part a
/// mere row of corners.
std::optional<std::size_t> diagonalOf(const runtime::Mesh& mesh, const Corners& corners, std::size_t span,
                                      std::size_t choices) {
  const auto at = [&](std::size_t i) { return mesh.rightOf(corners[i % corners.size()]); };
  std::optional<std::size_t> best;
  double least = kInfinity;
  for (std::size_t i = 0; i < choices; ++i) {
    const Vec2 chord = at(i + span) - at(i);
    const double before = -cross(chord, at(i + span / 2) - at(i));
    const double after = cross(chord, at(i + (span + corners.size()) / 2) - at(i));
    if (length(chord) >= least || std::min(before, after) <= 3 * runtime::kFileRounding * length(chord)) continue;
    least = length(chord);
    best = i;
  }
  return best;
}

}  // namespace

std::vector<Corners> hexagonsOf(const runtime::Mesh& mesh, runtime::PolygonId polygon) {
  std::vector<Corners> parts{Corners(mesh.ring(polygon).size())};
  std::iota(parts[0].begin(), parts[0].end(), mesh.polygons[polygon].firstSide);
  for (std::size_t i = 0; i < parts.size(); ++i) {
    while (parts[i].size() > kMostCorners) {
      Corners& corners = parts[i];
      std::size_t span = corners.size() / 2;
      // Detour too takes heights from a fan, so a folded polygon keeps its first corner in every part.
      const std::size_t choices = mesh.polygons[polygon].folded ? 1 : corners.size();
      while (span > 1 && !diagonalOf(mesh, corners, span, choices)) --span;
      const std::size_t first = span > 1 ? diagonalOf(mesh, corners, span, choices).value_or(0) : 0;
      if (span == 1) span = corners.size() / 2;
      std::ranges::rotate(corners, corners.begin() + static_cast<std::ptrdiff_t>(first));
      const auto end = corners.begin() + static_cast<std::ptrdiff_t>(span);
      Corners cut(corners.begin(), end + 1);
      corners.erase(corners.begin() + 1, end);
      parts.push_back(std::move(cut));
    }
  }
  return parts;
}

}  // namespace navbake
