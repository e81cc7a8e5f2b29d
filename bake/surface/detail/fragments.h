// The triangles of a chunk, cut at the sides of its cells.
#pragma once

#include "bake/surface/detail/columns.h"
#include "bake/surface/detail/far_detail.h"

namespace navbake {

/// The part of a triangle that is over one cell.
struct Fragment {
  Interval heights;
  std::uint32_t triangle = 0;  ///< its place in the tile's list
  std::uint32_t first = 0;     ///< of its corners
  std::uint8_t count = 0;
  Slant slant = Slant::kNoGround;
  bool fine = false;    ///< its triangle is replaced
  bool placed = false;  ///< a patch stands for it
};

/// A chunk while it is being simplified. Only the cells that have fine triangles are filled.
class ChunkWork {
 public:
  ChunkWork(std::uint32_t chunkNumber, const Lattice& ofLattice, const Survey& ofSurvey, const AgentProfile& forAgent);

  /// Cells must be asked for in order. The fragments are valid until the next call.
  std::span<Fragment* const> fragmentsIn(std::size_t cell);

  [[nodiscard]] std::span<const Vec3> cornersOf(const Fragment& fragment) const {
    return {corners_ + fragment.first, fragment.count};
  }

  /// Null if the cell is not known.
  [[nodiscard]] std::pair<const Columns*, std::size_t> columnAt(CellPlace place) const {
    const auto cell = lattice.find(number, place);
    return cell ? std::pair(&survey.columns[cell->chunk], cell->cell) : std::pair(nullptr, 0);
  }

  Box2 cellBox;  ///< of the cell in hand
  std::uint32_t number;
  const Lattice& lattice;
  const Chunk& chunk;
  const Survey& survey;
  const AgentProfile& agent;
  FarDetail farDetail;  ///< which has taken the triangles that have no fragments

 private:
  /// Triangles are cut for a few rows at a time, so that their fragments stay in the processor's cache.
  static constexpr std::size_t kRowsInBand = kBlockCells;
  struct CellContent {
    std::vector<Fragment> fragments;
    std::vector<Vec3> corners;
  };

  void cutBand(std::size_t firstRow);

  std::array<std::vector<std::uint32_t>, kChunkCells / kRowsInBand> bands_;  // the triangles that may be in each
  std::array<CellContent, kRowsInBand * kChunkCells> cells_;
  const Vec3* corners_ = nullptr;  // of the cell in hand
  std::vector<Fragment*> own_;
};

/// Halves a chunk down to its cells, for which `fill(cell, items)` appends the items. On the way back up,
/// `merge(first, second)` is tried on items from either half, and returns whether the first has taken the second in.
template <class Item, class Fill, class Merge>
void mergeOverCells(std::vector<Item>& items, Fill fill, Merge merge, CellPlace corner = {},
                    CellPlace size = {kChunkCells, kChunkCells}) {
  if (size.x * size.y == 1) {
    fill(corner.number(), items);
    return;
  }
  const CellPlace shift = size.x > size.y ? CellPlace{size.x / 2, 0} : CellPlace{0, size.y / 2};
  const std::size_t begin = items.size();
  mergeOverCells(items, fill, merge, corner, size.moved(shift, -1));
  const std::size_t middle = items.size();
  mergeOverCells(items, fill, merge, corner.moved(shift), size.moved(shift, -1));
  std::size_t end = middle;
  for (std::size_t second = middle; second < items.size(); ++second) {
    std::size_t first = begin;
    while (first < middle && !merge(items[first], items[second])) ++first;
    if (first == middle && end++ != second) items[end - 1] = std::move(items[second]);
  }
  items.erase(items.begin() + static_cast<std::ptrdiff_t>(end), items.end());
}

/// As hullOf, for points that are in a cell. Most often they fill it.
Convex hullIn(const Box2& cell, std::span<Vec2> points, double tolerance);

/// The hull of two outlines together.
Convex hullOfBoth(const Convex& first, const Convex& second);

}  // namespace navbake
