#include "plugins/annotators/tactics/airways.h"

#include <queue>
#include <unordered_map>

#include "bake/core/error.h"
#include "bake/core/parallel.h"
#include "bake/core/text.h"
#include "bake/core/union_find.h"
#include "bake/geometry/delaunay.h"
#include "bake/geometry/region.h"
#include "bake/links/flight.h"

namespace navbake {
namespace {

/// The lattice first reaches at least this far from the ground and from the ways between its islands, in metres.
constexpr double kLeastReach = 30;

/// The shortest lines that join all points, seen from above.
std::vector<Segment> spanningTreeOf(std::span<const Vec3> points) {
  auto places = listOf(points, [](Vec3 point) { return plan(point); });
  std::ranges::sort(places, {}, [](Vec2 place) { return std::pair(place.x, place.y); });
  places.erase(std::ranges::unique(places).begin(), places.end());
  const auto neighbours = voronoiNeighbours(places);
  std::vector<std::tuple<double, std::uint32_t, std::uint32_t>> pairs;
  for (std::uint32_t a = 0; a < places.size(); ++a) {
    for (const std::uint32_t b : neighbours[a]) pairs.emplace_back(distance(places[a], places[b]), a, b);
  }
  std::ranges::sort(pairs);
  UnionFind joined(places.size());
  std::vector<Segment> tree{{places[0], places[0]}};
  for (const auto& [size, a, b] : pairs) {
    if (joined.join(a, b)) tree.push_back({places[a], places[b]});
  }
  return tree;
}

/// Neighbouring columns of the lattice, counted from its least corner.
struct Run {
  std::int64_t row = 0;
  std::int64_t first = 0;
  std::int64_t last = 0;

  auto operator<=>(const Run&) const = default;
};

/// The columns in `space` that are within `reach` of the lines along both axes, in order and each once.
std::vector<Run> runsNear(std::span<const Segment> lines, double reach, const Box2& space, double spacing) {
  const auto numberOf = [&](double offset, double size) {
    return static_cast<std::int64_t>(std::clamp(offset, 0.0, size) / spacing);
  };
  std::vector<Run> runs;
  for (const auto& [from, to] : lines) {
    const Box2 box = boxAround(from - space.lo, to - space.lo).grown(reach);
    for (auto row = numberOf(box.lo.y, space.size().y); row <= numberOf(box.hi.y, space.size().y); ++row) {
      const double y = space.lo.y + static_cast<double>(row) * spacing;
      const auto columnAt = [&](double aside, double ifLevel) {
        const double share = from.y == to.y ? ifLevel : std::clamp((y + aside - from.y) / (to.y - from.y), 0.0, 1.0);
        return mix(from.x, to.x, share) - space.lo.x;
      };
      const auto [least, most] = std::minmax({columnAt(-reach, 0), columnAt(reach, 1)});
      runs.push_back({row, numberOf(least - reach, space.size().x), numberOf(most + reach, space.size().x)});
    }
  }
  std::ranges::sort(runs);
  std::vector<Run> merged;
  for (const Run& run : runs) {
    if (merged.empty() || merged.back().row != run.row || merged.back().last < run.first) merged.push_back(run);
    merged.back().last = std::max(merged.back().last, run.last);
  }
  return merged;
}

int layersIn(const Box3& space, double spacing) { return static_cast<int>(space.size().z / spacing) + 1; }

/// The points of the runs' columns where the agent has room.
std::vector<Vec3> freePointsOf(std::span<const Run> runs, const Box3& space, double spacing,
                               const std::function<bool(Vec3)>& isFree) {
  const int layers = layersIn(space, spacing);
  return parallelCollect<Vec3>(runs.size(), [&](std::size_t i, std::vector<Vec3>& free) {
    for (std::int64_t x = runs[i].first; x <= runs[i].last; ++x) {
      for (int layer = 0; layer < layers; ++layer) {
        const Vec3 point =
            space.lo + Vec3{static_cast<double>(x), static_cast<double>(runs[i].row), 1.0 * layer} * spacing;
        if (isFree(point)) free.push_back(point);
      }
    }
  });
}

}  // namespace

Airways::Airways(const Context& context, std::vector<Vec3> hovers)
    : context_(context), spacing_(context.settings.at("spacing")), points_(std::move(hovers)) {
  const auto hoverCount = std::ssize(points_);
  const Box3 ground = boxAround(points_);
  const Box3 space =
      column(plan(ground).grown(2 * spacing_), ground.lo.z, ground.hi.z + context.settings.at("ceiling"));
  const std::vector<Segment> lines = spanningTreeOf(points_);
  const auto isFree = [&](Vec3 point) {
    return isClear(point, point) && !context.collision.insideSolid(raised(point, context.agent.height / 2));
  };
  // The way round a long wall may lie far from the lines, so the lattice widens while it leaves some hovers apart.
  double reach = std::max({context.settings.at("range"), kLeastReach, 2 * spacing_});
  for (double searched = 0;; reach *= 4) {
    const std::vector<Run> runs = runsNear(lines, reach, plan(space), spacing_);
    double count = 0;
    for (const Run& run : runs) count += static_cast<double>(run.last - run.first + 1) * layersIn(space, spacing_);
    const bool fits = count <= context.settings.at("max-points");
    if (!fits && searched == 0) {
      throw InputError("fly.spacing: " + formatExact(spacing_) + " m would put about " + formatNumber(count, 0) +
                       " points in the air of " + inQuotes(context.sector.name) +
                       ", more than fly.max-points; widen the spacing");
    }
    if (!fits || count == searched) return;
    searched = count;
    points_.resize(static_cast<std::size_t>(hoverCount));
    append(points_, freePointsOf(runs, space, spacing_, isFree));
    joinNeighbours();
    if (std::count(islands_.begin(), islands_.begin() + hoverCount, islands_[0]) == hoverCount) return;
  }
}

void Airways::joinNeighbours() {
  const BoxTree tree = BoxTree::of(points_, [](Vec3 point) { return Box3{point, point}; });
  neighbours_ = parallelMap(points_.size(), [&](std::size_t own) {
    std::vector<std::uint32_t> later;
    tree.forEach(Box3{points_[own], points_[own]}.grown(1.5 * spacing_), [&](std::uint32_t other) {
      if (other > own && distance(points_[own], points_[other]) < 1.5 * spacing_ &&
          isClear(points_[own], points_[other])) {
        later.push_back(other);
      }
    });
    return later;
  });
  UnionFind joined(points_.size());
  for (auto own = static_cast<std::uint32_t>(points_.size()); own-- > 0;) {
    for (const std::uint32_t other : neighbours_[own]) {
      neighbours_[other].push_back(own);
      joined.join(own, other);
    }
  }
  islands_.resize(points_.size());
  for (std::uint32_t point = 0; point < points_.size(); ++point) islands_[point] = joined.find(point);
}

bool Airways::isClear(Vec3 from, Vec3 to) const {
  const std::array route{from, to};
  const Zones& zones = context_.zones;
  // Flights keep out of doorways, which are walked through and may be locked.
  const Capsule body{{0, 0, 0}, {0, 0, context_.agent.height}, context_.agent.radius};
  return !checkFlight(route, {}, context_.agent, context_.collision, Blame::kRough) && !zones.bansLink(route) &&
         !zones.leavesSector(route) && zones.doorsTouched(route, body).empty();
}

std::optional<std::vector<std::uint32_t>> Airways::bendsBetween(std::uint32_t from, std::uint32_t to,
                                                                double limit) const {
  std::unordered_map<std::uint32_t, std::pair<double, std::uint32_t>> best{
      {from, {0, from}}};  // the length and the point before
  std::priority_queue<std::pair<double, std::uint32_t>, std::vector<std::pair<double, std::uint32_t>>, std::greater<>>
      open;
  for (open.emplace(distance(points_[from], points_[to]), from); !open.empty() && open.top().second != to;) {
    const auto [estimate, point] = open.top();
    open.pop();
    const double flown = best[point].first;
    if (estimate > flown + distance(points_[point], points_[to]) + 1e-9) continue;
    for (const std::uint32_t next : neighbours_[point]) {
      const double further = flown + distance(points_[point], points_[next]);
      const double whole = further + distance(points_[next], points_[to]);
      if (whole > limit || further >= best.try_emplace(next, kInfinity, point).first->second.first - 1e-9) continue;
      best[next] = {further, point};
      open.emplace(whole, next);
    }
  }
  if (open.empty()) return std::nullopt;
  std::vector<std::uint32_t> bends;
  for (std::uint32_t last = to, point = to; point != from; point = best[point].second) {
    if (point != to && !isClear(points_[best[point].second], points_[last])) last = bends.emplace_back(point);
  }
  std::ranges::reverse(bends);
  return bends;
}

}  // namespace navbake
