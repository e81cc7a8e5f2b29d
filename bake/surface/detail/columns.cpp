#include "bake/surface/detail/columns.h"

#include <algorithm>

#include "bake/core/parallel.h"
#include "bake/surface/body.h"
#include "bake/surface/tolerances.h"

namespace navbake {
namespace {

constexpr std::array<CellPlace, 8> kWays{{{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {-1, -1}, {1, -1}, {-1, 1}}};
/// The radius is at least 3.25 cells. So the agent's disc holds the whole of two cells along each axis and one along
/// each diagonal, and all of it is within this many cells of one that has such a cross.
constexpr int kNearCells = 4;
constexpr int kNearSquared = 21;

/// Sorted, united intervals for each cell, as linked lists.
class IntervalLists {
 public:
  explicit IntervalLists(double gap) : gap_(gap) { heads_.fill(kEnd); }

  /// Intervals that are united have the marks of both.
  void add(std::size_t cell, Interval heights, unsigned marks = 0) {
    std::uint32_t before = kEnd;
    std::uint32_t at = heads_[cell];
    while (at != kEnd && nodes_[at].heights.hi + gap_ < heights.lo) at = nodes_[before = at].next;
    if (at == kEnd || nodes_[at].heights.lo - gap_ > heights.hi) {
      nodes_.push_back({heights, at, marks});
      (before == kEnd ? heads_[cell] : nodes_[before].next) = static_cast<std::uint32_t>(nodes_.size() - 1);
      return;
    }
    Node& node = nodes_[at];
    node.heights = node.heights.with(heights);
    node.marks |= marks;
    for (; node.next != kEnd && nodes_[node.next].heights.lo - gap_ <= node.heights.hi;
         node.next = nodes_[node.next].next) {
      node.heights.hi = std::max(node.heights.hi, nodes_[node.next].heights.hi);
      node.marks |= nodes_[node.next].marks;
    }
  }

  /// Those that have all of some marks.
  void copyTo(PerCell<Interval>& lists, unsigned marks = 0) const {
    for (std::size_t cell = 0; cell < kCellsInChunk; ++cell) {
      for (std::uint32_t at = heads_[cell]; at != kEnd; at = nodes_[at].next) {
        if ((nodes_[at].marks & marks) == marks) lists.add(nodes_[at].heights);
      }
      lists.endCell(cell);
    }
  }

 private:
  static constexpr std::uint32_t kEnd = ~0U;
  struct Node {
    Interval heights;
    std::uint32_t next = kEnd;
    unsigned marks = 0;
  };

  double gap_;
  std::array<std::uint32_t, kCellsInChunk> heads_{};
  std::vector<Node> nodes_;
};

/// The one that is nearest to `heights`, if it is within `reach`.
inline const Interval* nearestAmong(std::span<const Interval> list, Interval heights, double reach) {
  const Interval* nearest = nullptr;
  constexpr std::size_t kShort = 8;
  auto each =
      list.size() < kShort ? list.begin() : std::ranges::lower_bound(list, heights.lo - reach, {}, &Interval::hi);
  for (; each != list.end() && each->lo <= heights.hi + reach; ++each) {
    if (each->hi < heights.lo - reach) continue;
    if (nearest == nullptr || gapBetween(*each, heights) < gapBetween(*nearest, heights)) nearest = &*each;
  }
  return nearest;
}

constexpr unsigned kAllQuarters = 15;

/// A bit for each quarter of a cell that has one of the points.
unsigned quartersHolding(std::span<const Vec3> points, const Box2& cell) {
  const Vec2 middle = mix(cell.lo, cell.hi, 0.5);
  unsigned quarters = 0;
  for (const Vec3& point : points) quarters |= (point.x < middle.x ? 1U : 2U) << (point.y < middle.y ? 0U : 2U);
  return quarters;
}

class ColumnMaker {
 public:
  ColumnMaker(const Lattice& lattice, const AgentProfile& agent)
      : lattice_(lattice),
        agent_(agent),
        tolerance_(detailToleranceOf(agent)),
        stride_(agent.step + tolerance_ + 1.5 * lattice.cellSize() * steepestGradientOf(agent)),
        columns_(lattice.chunks().size()) {}

  Survey run() && {
    const std::vector<Chunk>& chunks = lattice_.chunks();
    std::vector<std::vector<std::uint8_t>> found(chunks.size());
    parallelInTurn(chunks.size(), [&](std::size_t i) { found[i] = rasterize(chunks[i], columns_[i]); });
    std::vector<std::uint8_t> reaches(lattice_.triangleCount());
    for (std::size_t i = 0; i < chunks.size(); ++i) {
      for (std::size_t k = 0; k < found[i].size(); ++k) reaches[chunks[i].triangles[k]] |= found[i][k];
    }
    parallelFor(columns_.size(), [&](std::size_t i) { findLive(static_cast<std::uint32_t>(i)); });
    parallelFor(columns_.size(), [&](std::size_t i) { findNear(static_cast<std::uint32_t>(i)); });
    return {std::move(columns_), std::move(reaches)};
  }

 private:
  /// Returns the reach of each of the chunk's triangles. One that leaves the known blocks passes some that are not
  /// inner.
  std::vector<std::uint8_t> rasterize(const Chunk& chunk, Columns& columns) const {
    std::vector<std::uint8_t> reaches;
    reaches.reserve(chunk.triangles.size());
    const CellMask known = maskOf(chunk.known);
    const CellMask inner = maskOf(chunk.inner);
    IntervalLists spans(std::min(agent_.step, agent_.height / 4));
    IntervalLists footings(2 * tolerance_);
    IntervalLists flanks(tolerance_);
    for (const std::uint32_t place : chunk.triangles) {
      const auto [slant, narrow] = lattice_.kindOf(place);
      std::uint8_t& reach = reaches.emplace_back(lattice_.isBorrowed(place) ? Survey::kBeyond : 0);
      lattice_.forEachFragment(
          chunk, known, lattice_.triangle(place), [&](std::size_t cell, std::span<const Vec3> corners) {
            const Interval heights = heightsOf(corners);
            reach |= (inner[cell / kChunkCells] >> cell % kChunkCells & 1U) != 0 ? Survey::kInner : Survey::kBeyond;
            spans.add(cell, heights);
            if (slant == Slant::kWalkable) {
              footings.add(cell, heights, quartersHolding(corners, lattice_.boxOf(chunk, CellPlace::of(cell))));
            } else if (narrow || slant == Slant::kSteep) {
              flanks.add(cell, heights);
            }
          });
    }
    spans.copyTo(columns.spans);
    footings.copyTo(columns.footings);
    footings.copyTo(columns.spread, kAllQuarters);
    flanks.copyTo(columns.flanks);

    for (std::size_t cell = 0; cell < kCellsInChunk; ++cell) {
      const std::span<const Interval> own = columns.spans[cell];
      for (std::size_t i = 0; i < own.size(); ++i) {
        const Interval* top = nearestAmong(columns.footings[cell], {own[i].hi, own[i].hi}, agent_.step + tolerance_);
        if (top == nullptr || top->lo > own[i].hi) continue;
        // The lowest ground may be a step under the highest, but is then under the ceiling of the next cell too.
        const Interval heights{std::max(top->lo, top->hi - stride_), top->hi};
        if (i + 1 == own.size() || own[i + 1].lo - heights.lo >= agent_.height - tolerance_) columns.clear.add(heights);
      }
      columns.clear.endCell(cell);
    }
    return reaches;
  }

  /// Whether open ground may go on from a floor over so many cells and into the next, if need be over a gap or a low,
  /// steep thing.
  [[nodiscard]] bool goesOn(std::uint32_t chunk, CellPlace from, Interval heights, CellPlace way, int cells) const {
    double gap = 0;
    double steep = 0;
    for (int k = 1; k < kChunkCells; ++k) {
      const auto cell = lattice_.find(chunk, from.moved(way, k));
      if (!cell) return true;
      const Columns& columns = columns_[cell->chunk];
      if (const Interval* next =
              nearestAmong((k > cells ? columns.footings : columns.clear)[cell->cell], heights, stride_)) {
        if (k > cells) return true;
        heights = *next;
        gap = steep = 0;
        continue;
      }
      const Interval body{heights.hi + stride_, heights.lo + agent_.height - stride_};
      if (!body.empty() && nearestAmong(columns.spans[cell->cell], body, 0) != nullptr) return false;
      (nearestAmong(columns.flanks[cell->cell], heights, agent_.step) != nullptr ? steep : gap) += lattice_.cellSize();
      if (gap > crackCrossingOf(agent_) || steep * steepestGradientOf(agent_) > 2 * agent_.step) return false;
    }
    return true;
  }

  void findLive(std::uint32_t chunk) {
    Columns& columns = columns_[chunk];
    for (std::size_t cell = 0; cell < kCellsInChunk; ++cell) {
      for (const Interval heights : columns.clear[cell]) {
        const auto isOpen = [&](CellPlace way) {
          return goesOn(chunk, CellPlace::of(cell), heights, way, way.x == 0 || way.y == 0 ? 2 : 1);
        };
        if (std::ranges::all_of(kWays, isOpen)) columns.live.add(heights);
      }
      columns.live.endCell(cell);
    }
  }

  /// Floors that are reached from live ones, over a chunk and a margin round it.
  class Flood {
   public:
    struct Floor {
      Interval heights;
      CellPlace place;
      CellPlace source;  // the live cell that it was reached from
      std::uint32_t next = kEnd;
    };

    Flood() { heads_.fill(kEnd); }

    static bool holds(CellPlace place) {
      return std::min(place.x, place.y) >= -kNearCells && std::max(place.x, place.y) < kChunkCells + kNearCells;
    }
    void add(Interval heights, CellPlace place, CellPlace source) {
      floors.push_back({heights, place, source, heads_[slotOf(place)]});
      heads_[slotOf(place)] = static_cast<std::uint32_t>(floors.size() - 1);
    }
    template <class Visit>
    void forEachAt(CellPlace place, Visit visit) const {
      for (std::uint32_t at = heads_[slotOf(place)]; at != kEnd; at = floors[at].next) visit(floors[at].heights);
    }

    std::vector<Floor> floors;

   private:
    static constexpr std::uint32_t kEnd = ~0U;
    static constexpr std::size_t kSide = kChunkCells + 2 * kNearCells;
    static std::size_t slotOf(CellPlace place) {
      return static_cast<std::size_t>(place.y + kNearCells) * kSide + static_cast<std::size_t>(place.x + kNearCells);
    }

    std::array<std::uint32_t, kSide * kSide> heads_{};
  };

  [[nodiscard]] Flood floodOver(std::uint32_t chunk) const {
    Flood flood;
    for (int y = -kNearCells; y < kChunkCells + kNearCells; ++y) {
      for (int x = -kNearCells; x < kChunkCells + kNearCells; ++x) {
        const auto cell = lattice_.find(chunk, {x, y});
        if (!cell) continue;
        for (const Interval heights : columns_[cell->chunk].live[cell->cell]) flood.add(heights, {x, y}, {x, y});
      }
    }
    for (std::size_t done = 0; done < flood.floors.size(); ++done) {
      const Flood::Floor from = flood.floors[done];
      for (const CellPlace way : std::span(kWays).first(4)) {
        const CellPlace place = from.place.moved(way);
        const CellPlace offset = place.moved(from.source, -1);
        if (!Flood::holds(place) || offset.x * offset.x + offset.y * offset.y > kNearSquared) continue;
        bool reached = false;
        flood.forEachAt(place,
                        [&](Interval other) { reached = reached || gapBetween(other, from.heights) <= agent_.step; });
        const auto cell = reached ? std::nullopt : lattice_.find(chunk, place);
        if (!cell) continue;
        const Columns& columns = columns_[cell->chunk];
        const Interval* own = nearestAmong(columns.clear[cell->cell], from.heights, agent_.step + tolerance_);
        if (own == nullptr) own = nearestAmong(columns.footings[cell->cell], from.heights, agent_.step + tolerance_);
        const Interval heights =
            own == nullptr ? from.heights : own->within({from.heights.lo - stride_, from.heights.hi + stride_});
        flood.forEachAt(place, [&](Interval other) { reached = reached || gapBetween(other, heights) <= 0; });
        if (!reached) flood.add(heights, place, from.source);
      }
    }
    return flood;
  }

  void findNear(std::uint32_t chunk) {
    if (lattice_.chunks()[chunk].inner == 0) return;
    const Flood flood = floodOver(chunk);
    Columns& columns = columns_[chunk];
    for (std::size_t cell = 0; cell < kCellsInChunk; ++cell) {
      const CellPlace place = CellPlace::of(cell);
      if ((lattice_.chunks()[chunk].inner & place.blockBit()) != 0) {
        flood.forEachAt(place,
                        [&](Interval heights) { columns.near.add({heights, liveAround(chunk, place, heights)}); });
      }
      columns.near.endCell(cell);
      std::ranges::sort(columns.near[cell], {}, [](const NearFloor& floor) { return floor.heights.lo; });
    }
  }

  [[nodiscard]] Interval liveAround(std::uint32_t chunk, CellPlace place, Interval heights) const {
    Interval around = heights;
    for (const Interval footing : columns_[chunk].footings[place.number()]) {
      if (footing.hi < heights.lo && gapBetween(footing, heights) <= agent_.step) {
        around.lo = std::min(around.lo, footing.lo);
      }
    }
    for (const CellPlace way : kWays) {
      const auto cell = lattice_.find(chunk, place.moved(way, way.x == 0 || way.y == 0 ? 3 : 2));
      const Interval* live = cell ? nearestAmong(columns_[cell->chunk].live[cell->cell], heights, stride_) : nullptr;
      if (live != nullptr) around = around.with(*live);
    }
    return around;
  }

  const Lattice& lattice_;
  const AgentProfile& agent_;
  double tolerance_;
  double stride_;  // the most that open ground rises from one cell to the next
  std::vector<Columns> columns_;
};

}  // namespace

double steepestGradientOf(const AgentProfile& agent) { return std::tan(radians(agent.slope + 0.01)); }

double roughnessAllowedFor(const AgentProfile& agent) { return std::max(detailToleranceOf(agent), agent.step / 10); }

Survey surveyOf(const Lattice& lattice, const AgentProfile& agent) { return ColumnMaker(lattice, agent).run(); }

}  // namespace navbake
