#include "bake/surface/carve.h"

#include <algorithm>
#include <array>
#include <optional>
#include <span>

#include "bake/core/box_tree.h"
#include "bake/core/lists.h"
#include "bake/geometry/region.h"

namespace navbake {
namespace {

/// An overlap thinner than this cuts nothing, so no piece is thinner either.
constexpr double kSlack = kGridSpacing;
/// Leaves room in a Convex for the cuts that follow.
constexpr std::size_t kMostCorners = 10;
/// With more blockers than this, an area is halved first, so that the work stays near n log n.
constexpr std::size_t kCrowd = 24;

bool overlaps(const Convex& blocker, const Convex& area) {
  return !separates(blocker, area, kSlack) && !separates(area, blocker, kSlack);
}

/// Of the middling `ends`, the one nearest to the roundest number in binary. The median itself would move whenever a
/// blocker came or went, and all the pieces along the cut would change with it.
double steadyMedianOf(std::span<double> ends) {
  const auto first = ends.begin() + std::ssize(ends) / 3;
  const auto last = ends.end() - std::ssize(ends) / 3;
  std::ranges::nth_element(ends, first);
  std::nth_element(first + 1, last - 1, ends.end());
  const auto [least, most] = std::pair(*first, *(last - 1));
  double round = least;
  for (double unit = 0x1p-10; unit < 0x1p20 && std::ceil(least / unit) * unit <= most; unit *= 2) {
    round = std::ceil(least / unit) * unit;
  }
  return *std::ranges::min_element(first, last, {}, [&](double end) { return std::pair(std::abs(end - round), end); });
}

class Carver {
 public:
  explicit Carver(const std::vector<Convex>& blockers) : blockers_(blockers) {
    // Large blockers first, as they spare the most cuts; then long walls. Ties go by position, since a far edit changes
    // the order in which they come.
    std::vector<std::pair<std::array<double, 4>, std::uint32_t>> ranks;
    ranks.reserve(blockers.size());
    boxes_.reserve(blockers.size());
    for (std::uint32_t i = 0; i < blockers.size(); ++i) {
      boxes_.push_back(boxAround(blockers[i]));
      const Vec2 size = boxes_[i].size();
      ranks.push_back({{-signedArea(blockers[i]), -dot(size, size), blockers[i][0].x, blockers[i][0].y}, i});
    }
    std::ranges::sort(ranks);
    lists_.reserve(4 * blockers.size());
    for (const auto& rank : ranks) lists_.push_back(rank.second);
  }

  std::vector<Convex> run(const Convex& area) {
    std::vector<Convex> pieces;
    jobs_.push_back({area, 0, lists_.size()});
    while (!jobs_.empty()) {
      Job job = jobs_.back();
      jobs_.pop_back();
      narrow(job);
      if (job.area.size() > kMostCorners) {
        const Vec2 diagonal = job.area[job.area.size() / 2] - job.area[0];
        if (divide(job, job.area[0], normalized(diagonal))) continue;
      }
      if (job.begin == job.end) {
        pieces.push_back(job.area);
      } else if (job.end - job.begin <= kCrowd || !halve(job)) {
        applyFirstBlocker(job);
      }
    }
    return pieces;
  }

 private:
  /// An area, and the stretch of lists_ that names the blockers that may overlap it.
  struct Job {
    Convex area;
    std::size_t begin;
    std::size_t end;
  };

  void narrow(Job& job) {
    lists_.resize(job.end);  // jobs are taken last first, so all that follows is finished with
    const Box2 box = boxAround(job.area).grown(-kSlack / 2);
    for (std::size_t k = job.begin; k < job.end; ++k) {
      const std::uint32_t i = lists_[k];
      if (boxes_[i].touches(box) && overlaps(blockers_[i], job.area)) lists_.push_back(i);
    }
    job.begin = job.end;
    job.end = lists_.size();
  }

  bool divide(const Job& job, Vec2 point, Vec2 direction) {
    split(job.area, point, direction, kSlack, left_, right_);
    if (left_.empty() || right_.empty()) return false;
    jobs_.push_back({left_, job.begin, job.end});
    jobs_.push_back({right_, job.begin, job.end});
    return true;
  }

  /// Cuts along an axis at a middling blocker, unless most blockers would lie on both sides.
  bool halve(const Job& job) {
    const auto list = std::span(lists_).subspan(job.begin, job.end - job.begin);
    const Vec2 size = boxAround(job.area).size();
    for (const bool alongX : {size.x > size.y, size.x <= size.y}) {
      const auto axis = alongX ? &Vec2::x : &Vec2::y;
      auto ends = listOf(list, [&](std::uint32_t i) { return boxes_[i].hi.*axis; });
      const double cut = steadyMedianOf(ends);
      const auto before = std::ranges::count_if(list, [&](std::uint32_t i) { return boxes_[i].lo.*axis < cut; });
      if (5 * before <= 4 * std::ssize(list) && divide(job, {cut, cut}, alongX ? Vec2{0, 1} : Vec2{1, 0})) {
        return true;
      }
    }
    return false;
  }

  /// Peels off what lies outside each side of the blocker. A wall's two sides face opposite ways, so nothing remains.
  void applyFirstBlocker(Job& job) {
    const Convex& blocker = blockers_[lists_[job.begin]];
    for (std::size_t i = 0; i < blocker.size() && !job.area.empty(); ++i) {
      const Vec2 along = blocker[nextIndex(i, blocker.size())] - blocker[i];
      if (dot(along, along) < 1e-12) continue;
      split(job.area, blocker[i], normalized(along), kSlack, left_, right_);
      if (!right_.empty()) jobs_.push_back({right_, job.begin + 1, job.end});
      job.area = left_;
    }
  }

  const std::vector<Convex>& blockers_;
  std::vector<Box2> boxes_;
  std::vector<std::uint32_t> lists_;
  std::vector<Job> jobs_;
  Convex left_;
  Convex right_;
};

/// A side of a piece, by the corner where it begins.
struct PieceSide {
  double key = 0;  // the same for the two sides of a cut, and by chance for others
  std::uint32_t piece = 0;
  std::uint32_t corner = 0;

  friend auto operator<=>(const PieceSide&, const PieceSide&) = default;
};

/// The two pieces as one, if these sides are the same cut and the whole is convex.
std::optional<Convex> joinedAcross(PieceSide one, PieceSide other, std::span<const Convex> pieces) {
  constexpr double kRounding = 1e-9;  // metres
  const auto leadsTo = [&](PieceSide side, PieceSide next) {
    const Convex& piece = pieces[side.piece];
    return distance(piece[nextIndex(side.corner, piece.size())], pieces[next.piece][next.corner]) <= kRounding;
  };
  if (!leadsTo(one, other) || !leadsTo(other, one)) return std::nullopt;
  InlineVector<Vec2, 2 * Convex::kCapacity> ring;
  for (const PieceSide side : {one, other}) {
    const Convex& piece = pieces[side.piece];
    for (std::size_t n = 1; n < piece.size(); ++n) ring.push_back(piece[(side.corner + n) % piece.size()]);
  }
  Convex whole;
  for (std::size_t i = 0; i < ring.size(); ++i) {
    const Vec2 arriving = ring[i] - ring[previousIndex(i, ring.size())];
    const Vec2 leaving = ring[nextIndex(i, ring.size())] - ring[i];
    const bool endsCut = i == 0 || i + 1 == pieces[one.piece].size();
    const double bulge = endsCut ? cross(arriving, leaving) / length(arriving + leaving) : kInfinity;
    if (std::abs(bulge) <= kRounding && dot(arriving, leaving) > 0) continue;
    if (bulge <= kRounding || whole.size() == kMostCorners) return std::nullopt;
    whole.push_back(ring[i]);
  }
  return whole;
}

/// Takes out the cuts that no blocker needs, as where one hides another. That leaves about a third fewer pieces.
void rejoin(std::vector<Convex>& pieces, const std::vector<Convex>& blockers) {
  constexpr int kMostRounds = 8;  // each may halve the pieces
  const BoxTree tree = BoxTree::of(blockers, [](const Convex& blocker) { return column(boxAround(blocker), 0, 0); });
  const auto isOpen = [&](const Convex& area) {
    bool open = true;
    tree.forEach(column(boxAround(area)), [&](std::uint32_t i) { open = open && !overlaps(blockers[i], area); });
    return open;
  };
  std::vector<PieceSide> sides;
  for (int round = 0; round < kMostRounds; ++round) {
    sides.clear();
    for (std::uint32_t i = 0; i < pieces.size(); ++i) {
      for (std::uint32_t k = 0; k < pieces[i].size(); ++k) {
        sides.push_back({dot(pieces[i][k] + pieces[i][nextIndex(k, pieces[i].size())], {0.7548, 0.5698}), i, k});
      }
    }
    std::ranges::sort(sides);
    std::vector<bool> changed(pieces.size());
    for (std::size_t n = 1; n < sides.size(); ++n) {
      const auto [one, other] = std::pair(sides[n - 1], sides[n]);
      if (other.key - one.key > 1e-8 || changed[one.piece] || changed[other.piece]) continue;
      const std::optional<Convex> whole = joinedAcross(one, other, pieces);
      if (!whole || !isOpen(*whole)) continue;
      pieces[one.piece] = *whole;
      pieces[other.piece].clear();
      changed[one.piece] = changed[other.piece] = true;
    }
    if (std::erase_if(pieces, [](const Convex& piece) { return piece.empty(); }) == 0) break;
  }
}

}  // namespace

std::vector<Convex> carve(const Convex& area, const std::vector<Convex>& blockers) {
  if (blockers.empty()) return {area};
  std::vector<Convex> pieces = Carver(blockers).run(area);
  if (pieces.size() > 2) rejoin(pieces, blockers);
  return pieces;
}

}  // namespace navbake
