#include "plugins/annotators/tactics/airways.h"

#include <queue>
#include <unordered_map>

#include "bake/core/error.h"
#include "bake/core/parallel.h"
#include "bake/core/text.h"
#include "bake/core/union_find.h"
#include "bake/links/flight.h"

namespace navbake {

Airways::Airways(const Context& context, std::vector<Vec3> hovers)
    : context_(context), spacing_(context.settings.at("spacing")), points_(std::move(hovers)) {
  addLattice();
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
  islands_.reserve(points_.size());
  for (std::uint32_t point = 0; point < points_.size(); ++point) islands_.push_back(joined.find(point));
}

void Airways::addLattice() {
  const Box3 ground = boxAround(points_);
  const Box3 space =
      column(plan(ground).grown(2 * spacing_), ground.lo.z, ground.hi.z + context_.settings.at("ceiling"));
  const Vec3 counts = space.size() * (1 / spacing_) + Vec3{1, 1, 1};
  if (const double estimate = counts.x * counts.y * counts.z; estimate > context_.settings.at("max-points")) {
    throw InputError("fly.spacing: " + formatExact(spacing_) + " m would put about " + formatNumber(estimate, 0) +
                     " points in the air of " + inQuotes(context_.sector.name) +
                     ", more than fly.max-points; widen the spacing");
  }
  const auto across = static_cast<std::size_t>(counts.x);
  append(points_, parallelCollect<Vec3>(across * static_cast<std::size_t>(counts.y), [&](std::size_t i,
                                                                                         std::vector<Vec3>& free) {
           const std::size_t row = i / across;
           for (int layer = 0; layer < static_cast<int>(counts.z); ++layer) {
             const Vec3 point =
                 space.lo + Vec3{static_cast<double>(i % across), static_cast<double>(row), 1.0 * layer} * spacing_;
             if (isClear(point, point) && !context_.collision.insideSolid(raised(point, context_.agent.height / 2))) {
               free.push_back(point);
             }
           }
         }));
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
