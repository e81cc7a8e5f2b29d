// A grid of small cells that exists only where triangles are crowded.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "bake/geometry/convex.h"
#include "bake/model/agent.h"
#include "bake/model/scene.h"

namespace navbake {

/// Cells are known or not by blocks, and are worked on by chunks. Both are square.
inline constexpr int kBlockCells = 4;
inline constexpr int kChunkCells = 16;
inline constexpr std::size_t kCellsInChunk = std::size_t{kChunkCells} * kChunkCells;
inline constexpr std::uint32_t kNoChunk = ~0U;

/// A bit for each cell of a chunk, row by row.
using CellMask = std::array<unsigned, kChunkCells>;

/// A cell by its column and row in a chunk. It may lie in one of the eight chunks round that.
struct CellPlace {
  int x = 0;
  int y = 0;

  static CellPlace of(std::size_t cell) {
    return {static_cast<int>(cell % kChunkCells), static_cast<int>(cell / kChunkCells)};
  }
  [[nodiscard]] std::size_t number() const {
    return static_cast<std::size_t>(y) * kChunkCells + static_cast<std::size_t>(x);
  }
  [[nodiscard]] unsigned blockBit() const { return 1U << static_cast<unsigned>(y / kBlockCells * 4 + x / kBlockCells); }
  [[nodiscard]] bool isIn(const CellMask& mask) const {
    return (static_cast<unsigned>(x | y) < kChunkCells) && (mask[static_cast<std::size_t>(y)] >> x & 1U) != 0;
  }
  [[nodiscard]] CellPlace moved(CellPlace way, int times = 1) const { return {x + way.x * times, y + way.y * times}; }
};

/// Of the cells in some blocks.
CellMask maskOf(unsigned blocks);

struct CellRef {
  std::uint32_t chunk = 0;
  std::size_t cell = 0;
};

struct Chunk {
  Vec2 origin;
  unsigned known = 0;  ///< a bit for each block that is crowded or next to one
  unsigned inner = 0;  ///< and for each that has only known blocks round it
  std::array<std::uint32_t, 9> around{};
  std::vector<std::uint32_t> triangles;  ///< that may be over a known block, by their places in the tile's list
};

enum class Slant : std::uint8_t { kWalkable, kSteep, kNoGround };

struct TriangleKind {
  Slant slant = Slant::kNoGround;
  bool narrow = false;
};

/// A list for each cell of a chunk. They are filled in order.
template <class T>
class PerCell {
 public:
  void add(const T& item) { items_.push_back(item); }
  void endCell(std::size_t cell) { first_[cell + 1] = static_cast<std::uint32_t>(items_.size()); }
  std::span<const T> operator[](std::size_t cell) const {
    return {items_.data() + first_[cell], items_.data() + first_[cell + 1]};
  }
  std::span<T> operator[](std::size_t cell) { return {items_.data() + first_[cell], items_.data() + first_[cell + 1]}; }

 private:
  std::vector<T> items_;
  std::array<std::uint32_t, kCellsInChunk + 1> first_{};
};

class Lattice {
 public:
  /// The sector and the list of its triangles must outlive this.
  Lattice(const Sector& sector, std::span<const IndexedTriangle> triangles, const AgentProfile& agent);

  [[nodiscard]] double cellSize() const { return size_; }
  [[nodiscard]] const std::vector<Chunk>& chunks() const { return chunks_; }
  [[nodiscard]] Triangle triangle(std::uint32_t place) const { return triangles_[place]; }
  [[nodiscard]] std::size_t triangleCount() const { return triangles_.size(); }
  [[nodiscard]] bool isBorrowed(std::uint32_t place) const {
    return sector_.objects[triangle(place).object].borrowed.has_value();
  }
  [[nodiscard]] TriangleKind kindOf(std::uint32_t place) const { return kinds_[place]; }

  /// Nothing if it is not known.
  [[nodiscard]] std::optional<CellRef> find(std::uint32_t chunk, CellPlace place) const {
    const auto third = [](int i) { return static_cast<std::size_t>(i + kChunkCells) / kChunkCells; };
    const std::uint32_t owner = chunks_[chunk].around[3 * third(place.y) + third(place.x)];
    const CellPlace own{place.x & (kChunkCells - 1), place.y & (kChunkCells - 1)};
    if (owner == kNoChunk || (chunks_[owner].known & own.blockBit()) == 0) return std::nullopt;
    return CellRef{owner, own.number()};
  }

  [[nodiscard]] CellPlace placeOf(const Chunk& chunk, Vec2 p) const {
    const auto along = [&](double offset) {
      return static_cast<int>(std::min(std::max(offset * perMetre_ + kChunkCells, 0.0), 3.0 * kChunkCells - 1)) -
             kChunkCells;
    };
    return {along(p.x - chunk.origin.x), along(p.y - chunk.origin.y)};
  }

  [[nodiscard]] Box2 boxOf(const Chunk& chunk, CellPlace place) const {
    const Vec2 corner = chunk.origin + Vec2{place.x * size_, place.y * size_};
    return {corner, corner + Vec2{size_, size_}};
  }

  /// Calls visit(cell, corners) for the part of a triangle that is over each wanted cell of a chunk.
  template <class Visit>
  void forEachFragment(const Chunk& chunk, const CellMask& wanted, const Triangle& triangle, Visit visit) const;

 private:
  /// A triangle that has been cut on up to four sides.
  struct Part {
    Part() {}  // NOLINT(modernize-use-equals-default): that would clear the corners
    std::size_t count = 0;
    union {
      std::array<Vec3, 9> corners;
    };
  };

  /// Divides `whole` where a coordinate is `line`.
  template <double Vec3::* Axis>
  static void cut(const Part& whole, double line, Part& below, Part& above);

  const Sector& sector_;
  TriangleSpan triangles_;
  double size_;
  double perMetre_;
  std::vector<Chunk> chunks_;
  std::vector<TriangleKind> kinds_;
};

template <double Vec3::* Axis>
void Lattice::cut(const Part& whole, double line, Part& below, Part& above) {
  std::size_t low = 0;
  std::size_t high = 0;
  const Vec3* before = &whole.corners[std::max<std::size_t>(whole.count, 1) - 1];
  // Rounding may make a sliver concave, so the counts are bounded too.
  for (std::size_t i = 0; i < whole.count && std::max(low, high) + 1 < whole.corners.size(); ++i) {
    const Vec3& corner = whole.corners[i];
    if ((corner.*Axis < line) != (before->*Axis < line)) {
      Vec3 crossing = mix(*before, corner, (line - before->*Axis) / (corner.*Axis - before->*Axis));
      crossing.*Axis = line;
      below.corners[low++] = above.corners[high++] = crossing;
    }
    (corner.*Axis < line ? below.corners[low++] : above.corners[high++]) = corner;
    before = &corner;
  }
  below.count = low;
  above.count = high;
}

template <class Visit>
void Lattice::forEachFragment(const Chunk& chunk, const CellMask& wanted, const Triangle& triangle, Visit visit) const {
  const Box2 bounds = plan(triangle.bounds());
  const CellPlace first = placeOf(chunk, bounds.lo);
  const CellPlace last = placeOf(chunk, bounds.hi);
  if (first.x == last.x && first.y == last.y) {
    if (first.isIn(wanted)) {
      visit(first.number(), std::span<const Vec3>(std::array{triangle.a, triangle.b, triangle.c}));
    }
    return;
  }
  const auto columnsBetween = [](int left, int right) {
    return right < 0 || left >= kChunkCells ? 0U : (2U << std::min(right, kChunkCells - 1)) - (1U << std::max(left, 0));
  };
  const unsigned columns = columnsBetween(first.x, last.x);
  // Each cut reads one part and writes two others.
  std::array<Part, 5> parts;  // NOLINT(cppcoreguidelines-pro-type-member-init)
  auto [rest, spare, row, nextRow, cell] = std::array{parts.data(), &parts[1], &parts[2], &parts[3], &parts[4]};
  rest->corners[0] = triangle.a;
  rest->corners[1] = triangle.b;
  rest->corners[2] = triangle.c;
  rest->count = 3;
  for (int y = std::max(first.y, 0), restFrom = first.y; y <= std::min(last.y, kChunkCells - 1); ++y) {
    if ((wanted[static_cast<std::size_t>(y)] & columns) == 0) continue;
    if (restFrom < y) {
      cut<&Vec3::y>(*rest, chunk.origin.y + y * size_, *row, *spare);
      std::swap(rest, spare);
    }
    if (y < last.y) cut<&Vec3::y>(*rest, chunk.origin.y + (y + 1) * size_, *row, *spare);
    std::swap(rest, y < last.y ? spare : row);
    restFrom = y + 1;
    if (row->count == 0) continue;

    int rowFrom = first.x;
    int end = last.x;
    if (rowFrom != end && first.y != last.y) {
      const auto [left, right] = std::ranges::minmax(std::span(row->corners.data(), row->count), {}, &Vec3::x);
      rowFrom = placeOf(chunk, plan(left)).x;
      end = placeOf(chunk, plan(right)).x;
    }
    for (unsigned left = wanted[static_cast<std::size_t>(y)] & columnsBetween(rowFrom, end); left != 0;
         left &= left - 1) {
      const int x = std::countr_zero(left);
      if (rowFrom < x) {
        cut<&Vec3::x>(*row, chunk.origin.x + x * size_, *cell, *nextRow);
        std::swap(row, nextRow);
      }
      if (x < end) cut<&Vec3::x>(*row, chunk.origin.x + (x + 1) * size_, *cell, *nextRow);
      std::swap(row, x < end ? nextRow : cell);
      rowFrom = x + 1;
      if (cell->count > 0) visit(CellPlace{x, y}.number(), std::span<const Vec3>(cell->corners.data(), cell->count));
    }
  }
}

}  // namespace navbake
