#include "plugins/generators/visibility/corners.h"

#include <algorithm>

#include "bake/core/parallel.h"

namespace navbake {
namespace {

/// Nodes stand this far off the outline, in metres, so that a line along a wall is on the surface however it rounds.
constexpr double kSetOff = 0.0002;
/// A line this near to a side runs along it, in radians.
constexpr double kAlong = 0.002;
/// A merged corner turns by no more than this, in radians; any sharper, and it would lie far out on a spike.
constexpr double kWidestTurn = 1.75;

class CornerMerger {
 public:
  CornerMerger(const Surface& surface, double tolerance)
      : surface_(surface), outline_(outlineOf(surface)), tolerance_(tolerance) {}

  [[nodiscard]] std::vector<Corner> run() const {
    const std::vector<std::vector<std::uint32_t>> runs = runsOfBends();
    return parallelCollect<Corner>(runs.size(), [&](std::size_t i, std::vector<Corner>& corners) {
      for (std::span<const std::uint32_t> rest = runs[i]; !rest.empty();) {
        std::size_t count = 1;
        Corner corner = cornerAfter(rest[0]);
        for (; count < rest.size(); ++count) {
          const auto wider = merged(rest.first(count + 1));
          if (!wider) break;
          corner = *wider;
        }
        corners.push_back(setOff(corner));
        rest = rest.subspan(count);
      }
    });
  }

 private:
  [[nodiscard]] const Limit& limit(std::uint32_t index) const { return outline_.limits[index]; }

  /// Each is a row of limits that all end in a bend. A closed loop starts after its longest limit.
  [[nodiscard]] std::vector<std::vector<std::uint32_t>> runsOfBends() const {
    std::vector<std::uint32_t> firsts;
    for (std::uint32_t i = 0; i < outline_.limits.size(); ++i) {
      if (outline_.bendsAfter(i)) firsts.push_back(i);
    }
    std::ranges::stable_sort(firsts, {}, [&](std::uint32_t i) {
      const bool continues = limit(i).previous != kNoLimit && outline_.bendsAfter(limit(i).previous);
      return std::pair(continues, -distance(limit(i).from, limit(i).to));
    });
    std::vector<std::vector<std::uint32_t>> runs;
    std::vector<bool> taken(outline_.limits.size());
    for (const std::uint32_t first : firsts) {
      if (!taken[first]) runs.emplace_back();
      for (std::uint32_t i = first; !taken[i] && outline_.bendsAfter(i); i = limit(i).next) {
        taken[i] = true;
        runs.back().push_back(i);
      }
    }
    return runs;
  }

  [[nodiscard]] Corner cornerAfter(std::uint32_t index) const {
    return {surface_.spotIn(limit(index).cell, limit(index).to), limit(index).inward(),
            limit(limit(index).next).inward()};
  }

  /// One corner in place of those after `bends`, where the lines of the two outer limits meet.
  [[nodiscard]] std::optional<Corner> merged(std::span<const std::uint32_t> bends) const {
    const Corner first = cornerAfter(bends.front());
    const Corner last = cornerAfter(bends.back());
    const double turn = clockwiseAngle(first.inwardBefore, last.inwardAfter);
    if (turn <= 0 || turn > kWidestTurn) return std::nullopt;
    const Vec2 start = plan(first.spot.position);
    const Vec2 end = plan(last.spot.position);
    // Corners far apart are no duplicates, however slight their bend.
    if (distance(start, end) > 10 * tolerance_) return std::nullopt;
    const Vec2 along = -leftOf(first.inwardBefore);
    const Vec2 meeting = start + along * (dot(end - start, last.inwardAfter) / dot(along, last.inwardAfter));
    double depth = kInfinity;
    for (const std::uint32_t i : bends.subspan(1)) {
      depth = std::min(depth, distance(meeting, nearestOnSegment(meeting, limit(i).from, limit(i).to)));
    }
    if (depth > tolerance_) return std::nullopt;
    const auto spot = surface_.walkTo(first.spot, meeting);
    const Vec2 beyond = meeting + normalized(first.inwardBefore + last.inwardAfter) * (2 * depth);
    if (!spot || !surface_.walksStraight(*spot, last.spot) || !surface_.trace(*spot, beyond)) return std::nullopt;
    return Corner{*spot, first.inwardBefore, last.inwardAfter};
  }

  [[nodiscard]] Corner setOff(Corner corner) const {
    const Vec2 away = (corner.inwardBefore + corner.inwardAfter) *
                      (1 / std::max(1 + dot(corner.inwardBefore, corner.inwardAfter), 0.5));
    for (const double gap : {kSetOff, kSetOff / 20}) {
      if (const auto spot = surface_.walkTo(corner.spot, plan(corner.spot.position) + away * gap)) {
        corner.spot = *spot;
        break;
      }
    }
    return corner;
  }

  const Surface& surface_;
  Outline outline_;
  double tolerance_;
};

}  // namespace

bool Corner::isGrazedBy(Vec2 direction) const {
  const auto [least, most] = std::minmax({dot(direction, inwardBefore), dot(direction, inwardAfter)});
  return least <= kAlong && most >= -kAlong;
}

std::pair<Vec2, Vec2> Corner::grazingWedge() const {
  Vec2 right = leftOf(inwardBefore);
  Vec2 left = leftOf(inwardAfter);
  if (cross(right, left) < 0) std::swap(right, left);
  return {right - leftOf(right) * (2 * kAlong), left + leftOf(left) * (2 * kAlong)};
}

std::vector<Corner> cornersOf(const Surface& surface, double tolerance) {
  return CornerMerger(surface, tolerance).run();
}

}  // namespace navbake
