// After the surface, a square is divided while more than 400 cells touch it, but not below 32 m. With the default
// agent, a tile's brinks depend on the level within 3 m, its links on the longest detour that thinning weighs (about 27
// m), and its annotation on the level within about 7 m of its nodes and edges.
#include "bake/pipeline/tiling.h"

#include <algorithm>
#include <numeric>

#include "bake/core/digest.h"
#include "bake/core/parallel.h"
#include "bake/surface/surface_fields.h"

namespace navbake {
namespace {

std::vector<std::uint32_t> numbersBelow(std::size_t count) {
  std::vector<std::uint32_t> numbers(count);
  std::iota(numbers.begin(), numbers.end(), 0U);
  return numbers;
}

/// The triangles, ground, borders and cells of an arena, numbered in that order.
class LevelItems {
 public:
  explicit LevelItems(const Arena& arena) : arena_(arena), surface_(arena.surface) {}

  [[nodiscard]] std::size_t size() const {
    return arena_.sector.triangles.size() + surface_.ground().pieces().size() + surface_.boundary().size() +
           surface_.cells().size();
  }

  template <class Visit>
  [[nodiscard]] auto with(std::size_t i, Visit visit) const {
    if (i < arena_.sector.triangles.size()) return visit(arena_.sector.triangles[i]);
    i -= arena_.sector.triangles.size();
    if (i < surface_.ground().pieces().size()) return visit(surface_.ground().pieces()[i]);
    i -= surface_.ground().pieces().size();
    if (i < surface_.boundary().size()) return visit(surface_.boundary()[i]);
    return visit(surface_.cells()[i - surface_.boundary().size()]);
  }

  static Box3 boundsOf(const Triangle& triangle) { return triangle.bounds(); }
  static Box3 boundsOf(const Piece& piece) { return piece.bounds(); }
  static Box3 boundsOf(const Border& border) { return boxAround(border.from, border.to); }
  static Box3 boundsOf(const Cell& cell) { return boxAround(cell.corners); }

  // No item is described by a number, since far edits change those.
  void describe(const Triangle& triangle, ByteWriter& out) const {
    const Object& object = arena_.sector.objects[triangle.object];
    out.put(std::array{triangle.a, triangle.b, triangle.c}, object.tag, object.borrowed.has_value());
  }
  void describe(const Piece& piece, ByteWriter& out) const {
    out.put(piece.outline, piece.plane, piece.footing, piece.roughness, arena_.sector.objects[piece.object].tag);
  }
  static void describe(const Border& border, ByteWriter& out) { out.put(border); }
  void describe(const Cell& cell, ByteWriter& out) const {
    out.put(cell.corners, arena_.zones.fingerprintOf(cell), cell.passages.size());
    for (const auto& [to, right, left] : cell.passages) out.put(right, left);
  }

 private:
  const Arena& arena_;
  const Surface& surface_;
};

}  // namespace

std::vector<CellId> cellsOver(std::span<const Box2> areas, const Surface& surface) {
  std::vector<CellId> cells;
  for (const Box2& area : areas) {
    surface.cellTree().forEach(column(area), [&](CellId cell) {
      if (plan(boxAround(surface.cells()[cell].corners)).touches(area)) cells.push_back(cell);
    });
  }
  std::ranges::sort(cells);
  cells.erase(std::ranges::unique(cells).begin(), cells.end());
  return cells;
}

Tiling::Tiling(const Arena& arena, const TileLimits& limits, std::string settings, TileSource source)
    : zones_(arena.zones), settings_(std::move(settings)), source_(std::move(source)) {
  const std::vector<Cell>& cells = arena.surface.cells();
  const auto boxOf = [&](CellId cell) { return plan(boxAround(cells[cell].corners)); };
  tiles_ = splitIntoTiles(numbersBelow(cells.size()), boxOf, limits.mostCells, limits.leastSize);
  for (const Tile& tile : tiles_) {
    const Box2 ground = boxOf(tile.items[0]).within(tile.core);
    anchors_.push_back(mix(ground.lo, ground.hi, 0.5));
  }
  if (tiles_.empty()) {
    tiles_.emplace_back();
    anchors_.emplace_back();
  }
  index_ = TileIndex(tiles_);
  if (keepsResults()) digestLevel(arena);
}

void Tiling::digestLevel(const Arena& arena) {
  constexpr std::size_t kMostInLeaf = 48;
  constexpr double kLeastLeaf = 4;  // metres
  const LevelItems items(arena);
  std::vector<Box2> boxes(items.size());
  std::vector<std::uint64_t> marks(items.size());
  constexpr std::size_t kRun = 1024;
  parallelFor((items.size() + kRun - 1) / kRun, [&](std::size_t run) {
    ByteWriter out;
    for (std::size_t i = run * kRun; i < std::min(items.size(), (run + 1) * kRun); ++i) {
      out.bytes.clear();
      boxes[i] = items.with(i, [&](const auto& item) {
        items.describe(item, out);
        return plan(LevelItems::boundsOf(item));
      });
      marks[i] = shortDigestOf(out.bytes);
    }
  });
  const std::vector<Tile> leaves =
      splitIntoTiles(numbersBelow(items.size()), [&](std::uint32_t i) { return boxes[i]; }, kMostInLeaf, kLeastLeaf);
  leaves_ = TileIndex(leaves);
  digests_ = parallelMap(leaves.size(), [&](std::size_t leaf) {
    ByteWriter out;
    for (const std::uint32_t i : leaves[leaf].items) out.put(marks[i]);
    return shortDigestOf(out.bytes);
  });
}

std::string Tiling::keyOf(std::size_t tile, std::span<const Box2> areas, ByteWriter inputs) const {
  inputs.put(settings_, tiles_[tile].core, areas, zones_.fingerprintOf(areas));
  for (const std::uint32_t leaf : leaves_.touching(areas)) inputs.put(digests_[leaf]);
  return digestOf(inputs.bytes);
}

}  // namespace navbake
