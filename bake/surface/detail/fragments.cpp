#include "bake/surface/detail/fragments.h"

#include "bake/geometry/region.h"

namespace navbake {

ChunkWork::ChunkWork(std::uint32_t chunkNumber, const Lattice& ofLattice, const Survey& ofSurvey,
                     const AgentProfile& forAgent)
    : number(chunkNumber),
      lattice(ofLattice),
      chunk(lattice.chunks()[number]),
      survey(ofSurvey),
      agent(forAgent),
      farDetail(lattice, chunk, survey.columns[number], agent) {
  if (chunk.inner == 0) return;
  for (const std::uint32_t place : chunk.triangles) {
    const Box3 box = lattice.triangle(place).bounds();
    if (survey.isFine(place) && farDetail.take(box)) continue;
    const Box2 bounds = plan(box);
    const int last = std::min(lattice.placeOf(chunk, bounds.hi).y, kChunkCells - 1);
    for (int row = std::max(lattice.placeOf(chunk, bounds.lo).y, 0) / kBlockCells * kBlockCells; row <= last;
         row += kBlockCells) {
      bands_[static_cast<std::size_t>(row) / kRowsInBand].push_back(place);
    }
  }
}

void ChunkWork::cutBand(std::size_t firstRow) {
  for (CellContent& content : cells_) {
    content.fragments.clear();
    content.corners.clear();
  }
  CellMask wanted = maskOf(chunk.inner & 15U << firstRow);
  if (wanted[firstRow] == 0) return;
  for (const bool fine : {true, false}) {
    CellMask used{};
    for (const std::uint32_t place : bands_[firstRow / kRowsInBand]) {
      if (survey.isFine(place) != fine) continue;
      lattice.forEachFragment(
          chunk, wanted, lattice.triangle(place), [&](std::size_t cell, std::span<const Vec3> corners) {
            CellContent& content = cells_[cell % cells_.size()];
            content.fragments.push_back({heightsOf(corners), place, static_cast<std::uint32_t>(content.corners.size()),
                                         static_cast<std::uint8_t>(corners.size()), lattice.kindOf(place).slant, fine});
            for (const Vec3& corner : corners) content.corners.push_back(corner);
            used[cell / kChunkCells] |= 1U << cell % kChunkCells;
          });
    }
    wanted = used;
  }
}

std::span<Fragment* const> ChunkWork::fragmentsIn(std::size_t cell) {
  if (cell % cells_.size() == 0) cutBand(cell / kChunkCells);
  CellContent& content = cells_[cell % cells_.size()];
  corners_ = content.corners.data();
  cellBox = lattice.boxOf(chunk, CellPlace::of(cell));
  own_.clear();
  for (Fragment& fragment : content.fragments) own_.push_back(&fragment);
  return own_;
}

Convex hullIn(const Box2& cell, std::span<Vec2> points, double tolerance) {
  unsigned corners = 0;
  for (const Vec2 p : points) {
    const unsigned column = (p.x == cell.lo.x ? 1U : 0U) | (p.x == cell.hi.x ? 2U : 0U);
    corners |= column * ((p.y == cell.lo.y ? 1U : 0U) | (p.y == cell.hi.y ? 4U : 0U));
  }
  return corners == 15 ? convexOf(cell) : hullOf(points, tolerance);
}

Convex hullOfBoth(const Convex& first, const Convex& second) {
  const auto isBox = [](const Convex& outline) {
    return outline.size() == 4 && outline[0].y == outline[1].y && outline[1].x == outline[2].x &&
           outline[2].y == outline[3].y && outline[3].x == outline[0].x;
  };
  if (isBox(first) && isBox(second) &&
      ((first[0].x == second[0].x && first[2].x == second[2].x) ||
       (first[0].y == second[0].y && first[2].y == second[2].y))) {
    return convexOf(boxAround(std::array{first[0], first[2], second[0], second[2]}));
  }
  InlineVector<Vec2, 2 * Convex::kCapacity> points;
  for (const Vec2 corner : first) points.push_back(corner);
  for (const Vec2 corner : second) points.push_back(corner);
  return hullOf({points.begin(), points.end()}, kGridSpacing / 16);
}

}  // namespace navbake
