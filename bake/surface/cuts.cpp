#include "bake/surface/cuts.h"

#include <algorithm>
#include <tuple>

namespace navbake {
namespace {

/// A side of a cell that runs along an axis.
struct AxisSide {
  bool alongX = false;
  double line = 0;
  Interval extent;
  Segment side;
  CellId cell = 0;
};

std::vector<AxisSide> axisSidesOf(const std::vector<Cell> &cells) {
  std::vector<AxisSide> sides;
  for (CellId id = 0; id < cells.size(); ++id) {
    const std::vector<Vec3> &corners = cells[id].corners;
    for (std::size_t i = 0; i < corners.size(); ++i) {
      const Segment side{plan(corners[i]),
                         plan(corners[nextIndex(i, corners.size())])};
      const auto [lo, hi] = boxAround(side.from, side.to);
      if (lo.y == hi.y) {
        sides.push_back({true, lo.y, {lo.x, hi.x}, side, id});
      }
      if (lo.x == hi.x) {
        sides.push_back({false, lo.x, {lo.y, hi.y}, side, id});
      }
    }
  }
  std::ranges::sort(sides, {}, [](const AxisSide &s) {
    return std::tuple(s.alongX, s.line, s.extent.lo, s.cell);
  });
  return sides;
}

/// Two convex cells share one straight stretch at most, though it may be made
/// of several sides.
void addPassage(Cell &cell, CellId to, Vec2 right, Vec2 left) {
  const auto known = std::ranges::find(cell.passages, to, &Passage::to);
  if (known == cell.passages.end()) {
    cell.passages.push_back({to, right, left});
    return;
  }
  if (dot(right - known->right, left - right) < 0) {
    known->right = right;
  }
  if (dot(left - known->left, left - right) > 0) {
    known->left = left;
  }
}

} // namespace

std::optional<Segment> sharedStretch(const Segment &a, const Segment &b) {
  for (const auto &[fixed, free] :
       {std::pair(&Vec2::x, &Vec2::y), std::pair(&Vec2::y, &Vec2::x)}) {
    const double line = a.from.*fixed;
    if (a.to.*fixed != line || b.from.*fixed != line || b.to.*fixed != line) {
      continue;
    }
    const double sign = a.to.*free > a.from.*free ? 1 : -1;
    const Vec2 from = sign * (a.from.*free - b.to.*free) > 0 ? a.from : b.to;
    const Vec2 to = sign * (a.to.*free - b.from.*free) < 0 ? a.to : b.from;
    if (sign * (to.*free - from.*free) > 0) {
      return Segment{from, to};
    }
  }
  return std::nullopt;
}

void joinAcrossCuts(std::vector<Cell> &cells, const Ground &ground,
                    const AgentProfile &agent) {
  const double gap = sameFloorGap(agent);
  const auto heightIn = [&](CellId cell, Vec2 p) {
    const double rough = fanHeight(cells[cell].corners, p);
    const Piece *piece = ground.pieceAt(atHeight(p, rough), gap);
    return piece != nullptr ? piece->plane.at(p) : rough;
  };
  const std::vector<AxisSide> sides = axisSidesOf(cells);
  for (auto a = sides.begin(); a != sides.end(); ++a) {
    const auto overlaps = [&](const AxisSide &b) {
      return b.alongX == a->alongX && b.line == a->line &&
             b.extent.lo < a->extent.hi;
    };
    for (auto b = a + 1; b != sides.end() && overlaps(*b); ++b) {
      const auto shared = sharedStretch(a->side, b->side);
      if (!shared) {
        continue;
      }
      const Vec2 middle = mix(shared->from, shared->to, 0.5);
      if (std::abs(heightIn(a->cell, middle) - heightIn(b->cell, middle)) >
          gap) {
        continue;
      }
      addPassage(cells[a->cell], b->cell, shared->from, shared->to);
      addPassage(cells[b->cell], a->cell, shared->to, shared->from);
    }
  }
}

} // namespace navbake
