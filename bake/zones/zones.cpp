// Asking about zones. build_zones.cpp makes them.
#include "bake/zones/zones.h"

#include <map>

#include "bake/core/parallel.h"
#include "bake/surface/body.h"
#include "bake/surface/tolerances.h"
#include "bake/zones/moves.h"

namespace navbake {
namespace {

/// Zones are compared this far to either side of a line, in metres.
constexpr double kProbe = 0.001;

/// The part of a piece of ground that is in a prism.
Convex patchIn(const Prism& prism, const Piece& piece) {
  Convex patch = piece.outline;
  // Most of the corners that a piece might have are never used, but a prism may have many too.
  if (patch.size() + prism.outline.size() + 2 > Convex::kCapacity) patch = prismOf(piece.bounds()).outline;
  const bool any = clipToConvex(patch, prism.outline) &&
                   clip(patch, [&](Vec2 p) { return piece.plane.at(p) - prism.low.at(p); }) &&
                   clip(patch, [&](Vec2 p) { return prism.high.at(p) - piece.plane.at(p); });
  return any ? patch : Convex{};
}

}  // namespace

Zone Zones::at(Vec3 ground) const {
  Zone zone = effectsAt(ground);
  if (zone.excluded) zone = {.excluded = true};
  return zone;
}

Zone Zones::effectsAt(Vec3 ground) const {
  Zone zone;
  std::optional<std::uint32_t> lastArea;
  tree_.forEach({ground, ground}, [&](std::uint32_t i) {
    if (!prisms_[i].holds(ground)) return;
    const Effect& effect = effects_[effectOf_[i]];
    if (effect.door) zone.doors.push_back(*effect.door);
    zone.water = std::max(zone.water, effect.water);
    zone.excluded = zone.excluded || effect.excludes;
    zone.beyond = zone.beyond || effect.beyond;
    zone.subsector = std::max(zone.subsector, effect.subsector);
    if (!effect.area || lastArea > effectOf_[i]) return;
    lastArea = effectOf_[i];
    std::tie(zone.area, zone.multiplier) = *effect.area;
  });
  std::ranges::sort(zone.doors);
  return zone;
}

std::vector<double> Zones::breaksAlong(Vec3 a, Vec3 b, double slack) const {
  // By effect, and by whether the line is in the prism or only over or under it.
  std::map<std::pair<std::uint32_t, bool>, std::vector<Interval>> spans;
  const Box3 box = boxAround(a, b);
  tree_.forEachAlong(column(plan(box), box.lo.z - slack, box.hi.z + slack), plan(a), plan(b), kProbe,
                     [&](std::uint32_t i) {
                       const Interval over = spanInside(prisms_[i].outline, plan(a), plan(b));
                       const Interval within = prisms_[i].span(a, b);
                       if (!within.empty()) spans[{effectOf_[i], true}].push_back(within);
                       if (!over.empty() && within.size() < over.size()) spans[{effectOf_[i], false}].push_back(over);
                     });
  std::vector<double> breaks{0, 1};
  for (auto& [kind, list] : spans) {
    unite(list, 0);
    for (const Interval span : list) breaks.insert(breaks.end(), {span.lo, span.hi});
  }
  sortUnique(breaks);
  return breaks;
}

bool Zones::isNear(std::span<const Vec3> route) const {
  bool near = false;
  const Box3 box = boxAround(route);
  const double swell = agent_.height + length(plan(box.size()));  // of the ground between its points
  tree_.forEach(column(plan(box), box.lo.z - swell, box.hi.z + swell), [&](std::uint32_t) { near = true; });
  return near;
}

void Zones::forEachStretch(std::span<const Vec3> route, const Surface& surface,
                           const std::function<void(const Zone&, double)>& visit) const {
  if (!isNear(route)) return;
  for (const auto& [from, to, piece] : surface.ground().under(route, agent_.step)) {
    const std::vector<double> breaks = breaksAlong(from, to, 0);
    for (std::size_t i = 1; i < breaks.size(); ++i) {
      visit(at(mix(from, to, (breaks[i - 1] + breaks[i]) / 2)), (breaks[i] - breaks[i - 1]) * distance(from, to));
    }
  }
}

void Zones::addDividesAlong(Vec3 from, Vec3 to, const Ground& ground, std::vector<Divide>& divides) const {
  if (distance(plan(from), plan(to)) < kShortest) return;
  const Vec3 outward = atHeight(leftOf(normalized(plan(from - to))) * kProbe, 0);
  const auto zoneNear = [&](Vec3 p) {
    const Piece* piece = ground.pieceAt(p, agent_.step + kSameGround);
    return at(piece != nullptr ? piece->plane.lift(plan(p)) : p);
  };
  const std::vector<double> breaks = breaksAlong(from + outward, to + outward, agent_.step);
  for (std::size_t i = 1; i < breaks.size(); ++i) {
    const Divide divide{mix(from, to, breaks[i - 1]), mix(from, to, breaks[i])};
    const Vec3 middle = mix(divide.from, divide.to, 0.5);
    if (distance(divide.from, divide.to) > 4 * kProbe && zoneNear(middle + outward) != zoneNear(middle - outward)) {
      divides.push_back(divide);
    }
  }
}

std::vector<std::uint32_t> Zones::prismsOver(const Piece& piece) const {
  std::vector<std::uint32_t> near = tree_.touching(piece.bounds());
  std::map<std::uint32_t, std::uint32_t> holders;  // by effect
  for (const std::uint32_t i : near) {
    const auto isHeld = [&](Vec2 corner) { return prisms_[i].holds(piece.plane.lift(corner)); };
    if (!holders.contains(effectOf_[i]) && std::ranges::all_of(piece.outline, isHeld)) holders.emplace(effectOf_[i], i);
  }
  std::erase_if(near, [&](std::uint32_t i) { return holders.contains(effectOf_[i]) && holders[effectOf_[i]] != i; });
  return near;
}

Surface Zones::divide(const Surface& surface, std::vector<Divide> lowCeilings, const Collision& collision) {
  if (prisms_.empty() && !agent_.crouches) return surface;
  std::vector<Divide> all = std::move(lowCeilings);
  const Ground& ground = surface.ground();
  using Overlap = std::pair<std::uint32_t, std::size_t>;  // a prism and a piece
  auto overlaps = parallelCollect<Overlap>(ground.pieces().size(), [&](std::size_t k, std::vector<Overlap>& found) {
    for (const std::uint32_t i : prismsOver(ground.pieces()[k])) found.emplace_back(i, k);
  });
  std::ranges::sort(overlaps);
  append(all, parallelCollect<Divide>(overlaps.size(), [&](std::size_t i, std::vector<Divide>& divides) {
           const Piece& piece = ground.pieces()[overlaps[i].second];
           const Convex patch = patchIn(prisms_[overlaps[i].first], piece);
           for (std::size_t n = 0; n < patch.size(); ++n) {
             addDividesAlong(piece.plane.lift(patch[n]), piece.plane.lift(patch[nextIndex(n, patch.size())]), ground,
                             divides);
           }
         }));
  // An apron keeps the edges that pass a movable object short, and so clear of where it is pushed to.
  for (const Door& door : doors_) {
    const Convex apron = door.isMovable() && door.passable ? apronOf(door, agent_).outline : Convex{};
    for (std::size_t i = 0; i < apron.size(); ++i) {
      all.push_back({atHeight(apron[i], door.prop.bounds.lo.z),
                     atHeight(apron[nextIndex(i, apron.size())], door.prop.bounds.lo.z)});
    }
  }
  std::vector<Cell> cells = splitCells(surface, all);
  const auto zones = parallelMap(cells.size(), [&](std::size_t i) {
    const Vec3 middle = surface.groundIn(cells[i], plan(centroid(cells[i].corners)));
    Zone zone = at(middle);
    zone.low = agent_.crouches && collision.overlaps(Body::of(agent_).lessGive().at(middle));
    return zone;
  });
  std::map<Zone, std::uint32_t> numbers{{Zone{}, 0}};
  for (std::size_t i = 0; i < cells.size(); ++i) {
    const auto [entry, isNew] = numbers.try_emplace(zones[i], static_cast<std::uint32_t>(table_.size()));
    if (isNew) table_.push_back(zones[i]);
    cells[i].zone = entry->second;
  }
  return surface.withCells(std::move(cells)).where([&](const Cell& cell) { return !of(cell).excluded; });
}

std::vector<std::uint32_t> Zones::doorsNear(const Box2& area) const {
  std::vector<std::uint32_t> near;
  for (const std::uint32_t prism : tree_.touching(column(area))) {
    if (const auto& door = effects_[effectOf_[prism]].door) near.push_back(*door);
  }
  return near;
}

std::vector<std::uint32_t> Zones::doorsAt(Vec3 feet, const Surface& surface) const {
  const auto cell = surface.cellAt(feet);
  return cell ? of(surface.cells()[*cell]).doors : std::vector<std::uint32_t>{};
}

std::vector<std::uint32_t> Zones::doorsTouched(std::span<const Vec3> feet, const Capsule& atOrigin) const {
  std::vector<std::uint32_t> touched;
  if (!doorCollision_) return touched;
  const auto isNew = [&](const Triangle& triangle) {
    return std::ranges::find(touched, doorOf_[triangle.number]) == touched.end();
  };
  for (std::size_t i = 1; i < feet.size(); ++i) {
    while (const auto hit = doorCollision_->sweep(atOrigin.moved(feet[i - 1]), feet[i] - feet[i - 1], isNew)) {
      touched.push_back(doorOf_[hit->triangle]);
    }
  }
  return touched;
}

bool Zones::touchesDoor(std::uint32_t door, Vec3 shift, std::span<const Vec3> feet, const Capsule& atOrigin) const {
  const std::vector<std::uint32_t> touched = doorsTouched(feet, atOrigin.moved(-shift));
  return std::ranges::find(touched, door) != touched.end();
}

bool Zones::leavesSector(std::span<const Vec3> feet) const {
  for (const Aperture& aperture : apertures_) {
    for (std::size_t i = 1; i < feet.size(); ++i) {
      if (aperture.crossing(feet[i - 1], feet[i])) return true;
    }
  }
  return false;
}

std::optional<Zones::Ban> Zones::firstBanAlong(Vec3 from, Vec3 to, std::optional<std::uint32_t> ownTrigger) const {
  std::pair first(kInfinity, 0U);
  banTree_.forEach(boxAround(from, to), [&](std::uint32_t k) {
    const Interval span = bans_[k].span(from, to);
    if (!span.empty() && (k >= triggerOf_.size() || ownTrigger != triggerOf_[k])) {
      first = std::min(first, std::pair(span.lo, k));
    }
  });
  if (first.first == kInfinity) return std::nullopt;
  return Ban{first.first, first.second < triggerOf_.size() ? std::optional(triggerOf_[first.second]) : std::nullopt};
}

bool Zones::bansLink(std::span<const Vec3> feet, std::optional<std::uint32_t> ownTrigger) const {
  for (std::size_t i = 1; i < feet.size() && !bans_.empty(); ++i) {
    const auto ban = firstBanAlong(feet[i - 1], feet[i], ownTrigger);
    if (!ban) continue;
    const Trigger* trigger = ban->trigger ? &triggers_[*ban->trigger] : nullptr;
    return trigger == nullptr || !trigger->landedOn || !trigger->holds(feet.back()) || trigger->holds(feet.front());
  }
  return false;
}

}  // namespace navbake
