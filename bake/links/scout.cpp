#include "bake/links/scout.h"

#include "bake/core/text.h"
#include "bake/links/link_check.h"
#include "bake/links/sturdy.h"

#include <numeric>
#include <ranges>

namespace navbake {

Width widestIn(CellId cell, const Surface& surface) {
  const Cell& own = surface.cells()[cell];
  Width width = 0;
  for (std::size_t i = 0; i < own.passages.size() && width < kWidest; ++i) {
    width = std::max(width, widthFor(surface.roomIn(cell, i), surface.agent()));
  }
  return width == kWidest
             ? width
             : std::max(width, widthFor(surface.pinchAt(centroid(own.corners)).clearance, surface.agent()));
}

Width Scout::widthIn(CellId cell) {
  if (widths_[cell] == CellTable::kNone) widths_.exchange(cell, widestIn(cell, arena_.surface));
  return static_cast<Width>(widths_[cell]);
}

Width Scout::widthAt(Vec3 feet) {
  constexpr std::size_t kMostPlacesTried = 12;
  for (const auto& [place, width] : places_ | std::views::reverse | std::views::take(kMostPlacesTried)) {
    if (place == feet) return width;
  }
  return places_.emplace_back(feet, widthFor(arena_.surface.pinchAt(feet).clearance, arena_.agent)).second;
}

std::optional<Fault> test(const Link& link, const Arena& arena, Hop& hop, Blame blame, ArcMemory* memory) {
  if (auto fault = checkLink(link, arena, blame, memory)) return fault;
  double across = 0;
  for (std::size_t i = 1; i < link.route.size(); ++i) across += distance(plan(link.route[i - 1]), plan(link.route[i]));
  hop = {.length = std::hypot(across, link.route.back().z - link.route.front().z)};
  for (const auto& [end, spot] : {std::pair(link.route.front(), &hop.from), std::pair(link.route.back(), &hop.to)}) {
    *spot = arena.surface.locate(end).value_or(Spot{});
    if (!arena.zones.of(arena.surface.cells()[spot->cell]).takesLinks()) {
      return Fault{"it ends in a doorway or behind a portal", end};
    }
  }
  if (link.vanishes()) {
    hop.length = 0;
    return std::nullopt;
  }
  if (arena.zones.empty()) return std::nullopt;
  const std::vector<Vec3> feet = feetAlong(link, arena.agent);
  if (arena.zones.leavesSector(feet)) return Fault{"it goes through a portal", link.route.back()};
  for (const std::uint32_t index : arena.zones.doorsTouched(feet, wholeCapsuleOf(arena.agent))) {
    const Door& door = arena.zones.doors()[index];
    const bool wrongWay = door.oneWay && dot(*door.oneWay, plan(link.route.front() - door.centre())) > 0;
    if (!door.operable || door.isMovable() || wrongWay) {
      return Fault{inQuotes(door.prop.name()) + " is in the way", door.centre()};
    }
    hop.throughDoor = true;
  }
  return std::nullopt;
}

std::optional<Hop> tryLink(const Link& link, const Arena& arena) {
  Hop hop;
  if (test(link, arena, hop, Blame::kRough) || arena.zones.bansLink(feetAlong(link, arena.agent))) return std::nullopt;
  return hop;
}

Scout::Scout(const Arena& arena, const HopTable& known, const Thinning& thinning, const Box2& area,
             const CellTable& patches)
    : arena_(arena), thinning_(thinning), known_(known), patches_(patches), reach_(arena, known, area) {}

void Scout::startAt(const Spot& origin, std::optional<EdgeType> type, double reach) {
  origin_ = origin;
  patch_ = patches_[origin.cell];
  if (std::exchange(type_, type) != type) {
    linkedFrom_.clear();
    hopsSeen_ = 0;
  }
  for (const Hop& hop : known_.all().subspan(std::exchange(hopsSeen_, known_.all().size()))) {
    if (hop.type == type && hop.width == kWidest && !hop.throughDoor &&
        patches_[hop.from.cell] != patches_[hop.to.cell]) {
      linkedFrom_.exchange(patches_[hop.to.cell], patches_[hop.from.cell]);
    }
  }
  need_.reset();
  places_.clear();
  // So that no result depends on what this scout tried before.
  memory_.blockedChord.reset();
  memory_.rests.clear();
  widthAtOrigin_ = widthIn(origin.cell);
  reach_.startAt(origin, {.type = type, .longest = thinning_.detourAllowed(2 * (reach + arena_.agent.maxDrop))});
}

bool Scout::hasWayTo(CellId cell) const {
  const std::uint32_t patch = patches_[cell];
  return patch != CellTable::kNone && (patch == patch_ || linkedFrom_[patch] == patch_);
}

bool Scout::mayWant(const Spot& target) {
  return !reach_.isSoonWithin(target, thinning_.detourAllowed(distance(origin_.position, target.position)),
                              std::min(widthAtOrigin_, widthIn(target.cell)));
}

bool Scout::wants(const Spot& target, double length) {
  const Surface& surface = arena_.surface;
  const double limit = thinning_.detourAllowed(length);
  if (!arena_.zones.of(surface.cells()[target.cell]).takesLinks()) return false;
  const Width width = std::min(widthAtOrigin_, widthIn(target.cell));
  if (reach_.isSoonWithin(target, limit, width)) return false;
  // A wider actor may need a link where the agent walks, but hardly along the same line.
  if (!surface.walksStraight(origin_, target)) return !reach_.isWithin(target, limit, width);
  // The straight walk counts, unless an actor may be kept from it by a door, water or a low ceiling.
  bool mayBeBarred = arena_.agent.crouches;
  arena_.zones.forEachStretch(std::array{origin_.position, target.position}, surface, [&](const Zone& zone, double) {
    mayBeBarred = mayBeBarred || !zone.doors.empty() || zone.water != Water::kDry;
  });
  return mayBeBarred && !reach_.isWithin(target, limit, 0);
}

bool Scout::wantsBetween(Vec3 from, Vec3 to) {
  const Need& need = needOf(from, to, true);
  return need.least <= need.most;
}

const Scout::Need& Scout::needOf(Vec3 from, Vec3 to, bool leaps) {
  if (need_ && need_->from == from && need_->to == to) return *need_;
  Need& need = need_.emplace(from, to);
  need.most = std::min(widthAt(from), widthAt(to));
  // It may be wanted only for an actor that is too wide for the ways that are known.
  if (const auto cell = leaps ? arena_.surface.cellAt(to) : std::nullopt) {
    const double limit = thinning_.detourAllowed(distance(origin_.position, to));
    need.least = need.most + 1;
    while (need.least > 0 && !reach_.isWithin({to, *cell}, limit, need.least - 1)) --need.least;
  }
  return need;
}

bool Scout::offer(Link link) {
  if (isLeap(link)) link = withRunUp(std::move(link), arena_);
  const auto [from, to, least, most] = needOf(link.route.front(), link.route.back(), isLeap(link));
  const auto fits = [&](Width width) { return fitsAlong(link, arena_, radiusFor(width, arena_.agent), &memory_); };
  if (least > most || (least > 0 && !fits(least))) return false;
  Hop hop;
  std::optional<Fault> fault =
      test(link, arena_, hop, thinning_.recordsMisses ? Blame::kExact : Blame::kRough, &memory_);
  if (!fault && arena_.zones.bansLink(feetAlong(link, arena_.agent))) fault = {"links are banned there", link.route[0]};
  if (fault) {
    const auto isSimilar = [&](const auto& miss) { return distance(miss.first.route.back(), link.route.back()) < 2; };
    if (thinning_.recordsMisses && std::ranges::none_of(misses_, isSimilar)) misses_.emplace_back(link, *fault);
    return false;
  }
  hop.type = link.type;
  hop.width = least;
  for (Width tried = most, over = most + 1; hop.width + 1 < over; tried = std::midpoint(hop.width, over)) {
    (fits(tried) ? hop.width : over) = tried;
  }
  need_.reset();
  if (!hop.throughDoor && type_.value_or(link.type) == link.type) {
    reach_.arrive(hop.to.cell, plan(hop.to.position), distance(origin_.position, hop.from.position) + hop.length,
                  hop.width);
  }
  finds_.push_back({std::move(link), hop});
  return true;
}

}  // namespace navbake
