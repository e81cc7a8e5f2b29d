// Each move cuts a triangle off the region and saves one corner. Moves are made in the order of their error, which is
// always measured against the original outline, so that errors do not add up.
#include "bake/geometry/simplify.h"

#include <optional>
#include <queue>
#include <tuple>

#include "bake/core/box_tree.h"
#include "bake/geometry/distance.h"

namespace navbake {
namespace {

/// A corner this near to the line through its neighbours is only the grid's rounding.
constexpr double kStraight = 2 * kGridSpacing;

class Simplifier {
 public:
  Simplifier(const Region& region, double tolerance, const std::function<bool(const Segment&)>& isFixed)
      : original_(sidesOf(region)), tolerance_(tolerance) {
    for (const Ring& ring : region) {
      const std::size_t first = corners_.size();
      for (std::size_t i = 0; i < ring.size(); ++i) {
        const auto next = static_cast<std::uint32_t>(first + nextIndex(i, ring.size()));
        corners_.push_back({.at = ring[i],
                            .previous = static_cast<std::uint32_t>(first + previousIndex(i, ring.size())),
                            .next = next,
                            .originalNext = next,
                            .heir = static_cast<std::uint32_t>(first + i),
                            .sideFixed = isFixed(original_[first + i])});
      }
    }
    tree_ = treeOf(original_);
  }

  Region run() {
    for (std::uint32_t i = 0; i < corners_.size(); ++i) offerMoves(i);
    while (!queue_.empty()) {
      const Move move = queue_.top();
      queue_.pop();
      if (alive(move.corner) && corners_[move.corner].version == move.version && leavesRoom(move)) apply(move);
    }
    return remaining();
  }

 private:
  struct Corner {
    Vec2 at;
    std::uint32_t previous = 0;
    std::uint32_t next = 0;
    std::uint32_t originalNext = 0;
    std::uint32_t heir = 0;  // itself, or once it is gone a corner whose side took over its own
    std::uint32_t version = 0;
    bool sideFixed = false;  // the side to `next`
  };

  /// Removes `corner`. With `merged`, the next corner also moves there.
  struct Move {
    double error = 0;
    std::uint32_t corner = 0;
    std::uint32_t version = 0;
    std::optional<Vec2> merged;

    bool operator<(const Move& o) const {
      return std::tuple(error, corner, merged.has_value()) > std::tuple(o.error, o.corner, o.merged.has_value());
    }
  };

  [[nodiscard]] bool alive(std::uint32_t i) const { return corners_[i].heir == i; }

  std::uint32_t heirOf(std::uint32_t i) {
    while (!alive(i)) i = corners_[i].heir = corners_[corners_[i].heir].heir;
    return i;
  }

  void offerMoves(std::uint32_t index) {
    Corner& b = corners_[index];
    ++b.version;
    const Corner& a = corners_[b.previous];
    const Corner& c = corners_[b.next];
    const Corner& d = corners_[c.next];
    if (c.next == b.previous || a.sideFixed || b.sideFixed) return;
    const double turnAtB = cross(b.at - a.at, c.at - b.at);
    if (turnAtB >= -kStraight * distance(a.at, c.at)) offer({0, index, b.version, std::nullopt});

    // Replace the side from b to c by the point where its two neighbours' lines meet.
    const double turnAtC = cross(c.at - b.at, d.at - c.at);
    const double between = cross(b.at - a.at, d.at - c.at);
    if (c.sideFixed || between == 0 || (turnAtB >= 0 && turnAtC >= 0)) return;
    const double alongFirst = cross(c.at - a.at, d.at - c.at) / between;
    const double alongLast = cross(c.at - a.at, b.at - a.at) / between;
    const Vec2 meeting = mix(a.at, b.at, alongFirst);
    if (alongFirst > 0 && alongLast < 1 && cross(c.at - b.at, meeting - b.at) >= 0 &&
        distance(meeting, nearestOnSegment(meeting, b.at, c.at)) <= tolerance_) {
      offer({0, index, b.version, snapped(meeting)});
    }
  }

  /// The first and last corner of the stretch that a move redraws.
  [[nodiscard]] std::pair<std::uint32_t, std::uint32_t> endsOf(const Move& move) const {
    const Corner& corner = corners_[move.corner];
    return {corner.previous, move.merged ? corners_[corner.next].next : corner.next};
  }

  void offer(Move move) {
    const auto [first, last] = endsOf(move);
    const Vec2 a = corners_[first].at;
    const Vec2 d = corners_[last].at;
    const Vec2 middle = move.merged.value_or(d);
    const auto gapTo = [](Vec2 p, Vec2 from, Vec2 to) { return distance(p, nearestOnSegment(p, from, to)); };
    double middleGap = move.merged ? kInfinity : 0;
    for (std::uint32_t i = first; i != last && move.error <= tolerance_; i = corners_[i].originalNext) {
      const auto& [from, to] = original_[i];
      if (i != first) move.error = std::max(move.error, std::min(gapTo(from, a, middle), gapTo(from, middle, d)));
      if (move.merged) middleGap = std::min(middleGap, gapTo(middle, from, to));
    }
    move.error = std::max(move.error, middleGap);
    if (move.error <= tolerance_) queue_.push(move);
  }

  /// Whether the new sides stay at least as far from all others as they are from the ones that they replace.
  /// So no side is crossed, and a move takes at most half of a passage.
  bool leavesRoom(const Move& move) {
    const auto [first, last] = endsOf(move);
    const Vec2 a = corners_[first].at;
    const Vec2 b = corners_[move.corner].at;
    const Vec2 c = corners_[corners_[move.corner].next].at;
    const Vec2 apex = move.merged.value_or(b);
    const Segment base = move.merged ? Segment{b, c} : Segment{a, c};
    const double depth = distance(apex, nearestOnSegment(apex, base.from, base.to));
    if (depth <= kStraight) return true;
    Box2 cut = boxAround(base.from, base.to);
    cut.add(apex);
    const std::array<Vec2, 3> triangle{base.from, apex, base.to};
    bool room = true;
    const auto checkSideFrom = [&](std::uint32_t owner) {
      const std::uint32_t next = corners_[owner].next;
      if (!room || owner == first || owner == move.corner || next == last) return;
      const Vec2 p = corners_[owner].at;
      const Vec2 q = corners_[next].at;
      if ((owner != last && encloses(triangle, p)) || (next != first && encloses(triangle, q))) room = false;
      // These touch the new side by design.
      if (!move.merged && (owner == last || next == first)) return;
      const double gap = move.merged
                             ? std::min(distanceBetweenSegments(b, apex, p, q), distanceBetweenSegments(apex, c, p, q))
                             : distanceBetweenSegments(a, c, p, q);
      const bool facing = cross(q - p, meanCorner(triangle) - p) > 0 && owner != last && next != first;
      if (gap <= (facing ? depth : 0)) room = false;
    };
    tree_.forEach(column(cut.grown(depth + tolerance_)), [&](std::uint32_t i) {
      checkSideFrom(heirOf(i));
      // A merge may have drawn the next corner back along this side.
      if (!alive(i)) checkSideFrom(corners_[heirOf(i)].next);
    });
    return room;
  }

  void apply(const Move& move) {
    Corner& gone = corners_[move.corner];
    if (move.merged) corners_[gone.next].at = *move.merged;
    corners_[gone.previous].next = gone.next;
    corners_[gone.next].previous = gone.previous;
    gone.heir = gone.previous;
    for (const std::uint32_t i :
         {corners_[gone.previous].previous, gone.previous, gone.next, corners_[gone.next].next}) {
      offerMoves(i);
    }
  }

  [[nodiscard]] Region remaining() const {
    Region region;
    std::vector<bool> taken(corners_.size());
    for (std::uint32_t first = 0; first < corners_.size(); ++first) {
      if (!alive(first) || taken[first]) continue;
      Ring& ring = region.emplace_back();
      for (std::uint32_t i = first; !taken[i]; i = corners_[i].next) {
        taken[i] = true;
        ring.push_back(corners_[i].at);
      }
    }
    return region;
  }

  std::vector<Segment> original_;
  double tolerance_;
  std::vector<Corner> corners_;
  BoxTree tree_;
  std::priority_queue<Move> queue_;
};

}  // namespace

Region simplifyInward(const Region& region, double tolerance, const std::function<bool(const Segment&)>& isFixed) {
  return Simplifier(region, tolerance, isFixed).run();
}

}  // namespace navbake
