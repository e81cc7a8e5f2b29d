#include "bake/tools/verify/replay.h"

#include <numbers>

#include "bake/core/text.h"

namespace navbake {
namespace {

/// The agent is taken to be this much smaller and more able than its profile, in metres.
constexpr double kLeeway = 0.01;
/// Heights of the ground that differ by less are on one level, in metres.
constexpr double kSameLevel = 0.05;
/// Ground is looked for this share of the radius to each side of the feet.
constexpr double kLedgeShare = 0.85;

std::string metres(double value) { return formatNumber(value, 2) + " m"; }

/// Eight make a full turn.
Vec3 spoke(double number, double size) {
  const double angle = 0.3 + number * std::numbers::pi / 4;
  return {size * std::cos(angle), size * std::sin(angle), 0};
}

/// Calls visit(point, the end of its leg, clear) at most `spacing` apart along a route, after its first point, until
/// one finds a mishap. It may set `clear` to how many metres of the leg need no visit.
template <class Visit>
std::optional<Mishap> sampleAlong(std::span<const Vec3> route, double spacing, Visit visit) {
  for (std::size_t i = 1; i < route.size(); ++i) {
    if (!isWithinWorld(route[i - 1]) || !isWithinWorld(route[i])) return Mishap{"it leaves the world", route[i]};
    const double count = std::floor(distance(route[i - 1], route[i]) / spacing) + 1;
    for (double done = 0, clear = 0; done < count;) {
      done = std::min(count, done + std::max(1.0, std::floor(std::exchange(clear, 0) / spacing)));
      if (auto mishap = visit(mix(route[i - 1], route[i], done / count), route[i], clear)) return mishap;
    }
  }
  return std::nullopt;
}

/// From the nearer end of a route, seen from above.
double distanceFromEnds(Vec3 point, std::span<const Vec3> route) {
  return std::min(distance(plan(point), plan(route.front())), distance(plan(point), plan(route.back())));
}

bool isAble(const AgentProfile& agent, const Edge& edge) {
  switch (edge.type) {
    case EdgeType::kJump:
      return agent.jumps || (edge.action && edge.action->kind == kPadKind);
    case EdgeType::kDrop:
      return agent.drops;
    case EdgeType::kVault:
      return agent.vaults || (edge.action && edge.action->kind == "mantle");
    case EdgeType::kLadder:
      return agent.usesLadders;
    case EdgeType::kRope:
      return agent.usesRopes;
    case EdgeType::kSwim:
      return agent.swims;
    case EdgeType::kCrouch:
      return agent.crouches;
    case EdgeType::kFly:
      return agent.flies;
    default:
      return true;
  }
}

}  // namespace

Replay::Replay(const Solids& solids, std::size_t sector, const AgentProfile& agent, bool hasDeclared)
    : solids_(solids),
      sector_(sector),
      agent_(agent),
      hasDeclared_(hasDeclared),
      leastUpward_(std::cos(radians(agent.slope + 1))),
      slopeLift_(agent.radius * (1 / std::cos(radians(agent.slope)) - 1)) {}

double Replay::spacing() const { return std::clamp(agent_.radius / 8, 0.02, 0.05); }

Capsule Replay::bodyAt(Vec3 feet, double lift, double height) const {
  const double radius = std::min(agent_.radius - std::min(kLeeway, agent_.radius / 2), (height - lift) / 2 - kLeeway);
  return {raised(feet, lift + kLeeway + radius), raised(feet, height - kLeeway - radius), std::max(radius, 1e-4)};
}

/// Over a crack, the ground is that of its higher side.
std::optional<Contact> Replay::groundAt(Vec3 near, double above, double below) const {
  const auto probe = [&](Vec3 offset) {
    const auto met = own_.castDown(raised(near + offset, above), above + below);
    return met && !isWalkable(*met) ? topOfCrevice(*met, near.z + above) : met;
  };
  std::optional<Contact> best = probe({});
  const double gap = std::max(agent_.widestGap(), 0.002);
  // Opposite ways in turn, which soonest finds a side that is as high as the feet.
  for (const int k : {0, 4, 2, 6, 1, 5, 3, 7}) {
    if (best && best->point.z > near.z - (isWalkable(*best) ? kSameLevel : 0.001)) return best;
    const auto beside = probe(spoke(k, 0.75 * std::min(gap, kSameLevel)));
    // The rise of a slope over so short a way is no other side.
    if (beside && (!best || beside->point.z > best->point.z + 2 * kSameLevel)) best = beside;
  }
  if (best && best->point.z > near.z - 2 * kSameLevel) return best;
  // The hole where two gaps cross is wider than either.
  if (const auto side = sideOfGapAt(near, above, below, best, 1.6 * gap)) return side;
  // Where one gap ends in another, there may be ground on one side only, but the other goes on both ways.
  for (int k = 0; k < 4 && !best; ++k) {
    const Vec3 along = spoke(k, 0.6 * gap);
    const auto isSpanned = [&](Vec3 at) { return sideOfGapAt(at, above, below, {}, 1.02 * gap); };
    if (const auto side = isSpanned(near + along); side && isSpanned(near - along)) return side;
  }
  return best;
}

/// A foot does not slide to the bottom of a crevice, but rests where that is as wide as a gap, if no higher than `top`.
Contact Replay::topOfCrevice(const Contact& flank, double top) const {
  const Vec3 across = atHeight(normalized(plan(flank.normal)) * (agent_.widestGap() + kLeeway), 0);
  const auto groundBeside = [&](double share) {
    const double from = top + agent_.step;
    return own_.castDown(atHeight(plan(flank.point + across * share), from), from - flank.point.z);
  };
  Contact highest = flank;
  for (const double share : {1.0, 0.8, 0.6, 0.4, 0.2}) {
    const auto ahead = groundBeside(share);
    if (!ahead) break;
    const auto behind = groundBeside(share - 1);
    if (!behind) continue;
    const Contact& lower = ahead->point.z < behind->point.z ? *ahead : *behind;
    if (lower.point.z > highest.point.z && lower.point.z <= top) highest = lower;
  }
  return highest;
}

/// A wider gap needs ground on two sides, no more than `widest` apart and over `best` at its bottom. A bar may be of
/// any thinness, so the probes begin where a sweep first meets something.
std::optional<Contact> Replay::sideOfGapAt(Vec3 near, double above, double below, const std::optional<Contact>& best,
                                           double widest) const {
  const double gap = std::max(agent_.widestGap(), 0.002);
  const Capsule probe{
      raised(near, std::max(above, agent_.step)),
      atHeight(plan(near), best ? best->point.z + 2 * kSameLevel : near.z - std::max(below, agent_.step)), 1e-5};
  const auto edgeToward = [&](Vec3 way, double first) -> std::optional<Contact> {
    std::optional<Contact> lower;
    for (int i = 0; first + i / 32.0 <= 1; ++i) {
      const auto edge = own_.castDown(raised(near + way * (first + 0.002 + i / 32.0), std::max(above, agent_.step)),
                                      std::max(above, agent_.step) + std::max(below, agent_.step));
      if (!edge || (best && edge->point.z <= best->point.z + 2 * kSameLevel)) continue;
      if (edge->point.z >= near.z - below) return edge;
      if (!lower) lower = edge;
    }
    return lower;
  };
  for (int k = 0; k < 8; ++k) {
    const Vec3 way = spoke(k / 2.0, gap + kLeeway);
    const double ahead = own_.shareBeforeGround(probe, way);
    const double behind = ahead > 1 ? ahead : own_.shareBeforeGround(probe, -way);
    const auto other = edgeToward(-way, behind);
    const auto one = other ? edgeToward(way, ahead) : std::nullopt;
    if (!one || !other || distance(plan(one->point), plan(other->point)) > widest + kLeeway) continue;
    for (const Contact& side : one->point.z > other->point.z ? std::array{*one, *other} : std::array{*other, *one}) {
      if (side.point.z <= near.z + above && side.point.z >= near.z - below) return side;
    }
  }
  return std::nullopt;
}

std::optional<Mishap> Replay::fit(Vec3 feet, const Gait& gait) const {
  const double lift = liftOf(gait.height);
  const auto touchedAt = [&](Vec3 at) {
    const Capsule body = bodyAt(at, lift, gait.height);
    const Object* door = gait.checksDoors ? own_.doorTouchedBy(body) : nullptr;
    return door != nullptr ? door : own_.touchedBy(body);
  };
  if (const Object* trigger =
          gait.inTrigger == nullptr ? own_.triggerTouchedBy(bodyAt(feet, 0, gait.height)) : nullptr) {
    return Mishap{"it touches the trigger " + describe(*trigger), feet};
  }
  const Object* touched = touchedAt(feet);
  if (touched == nullptr) return std::nullopt;
  // The back of a face bears no weight, so the feet may be on the floor under it.
  if (const auto back = own_.castDown(raised(feet, kLeeway), 2 * kLeeway); back && back->normal.z < 0) {
    const auto floor = own_.castDown(raised(back->point, -0.003), agent_.step);
    if (floor && touchedAt(floor->point) == nullptr) return std::nullopt;
  }
  // They may also rest on a step beside the centre, or have just left one.
  for (int k = 0; k < 64; ++k) {
    const Vec3 toe = feet + spoke(k / 4.0, agent_.radius * (k < 32 ? 0.5 : 0.25));
    const auto rest = own_.cast(raised(toe, agent_.step + kLeeway), {0, 0, -1}, 2 * (agent_.step + kLeeway));
    if (rest && std::abs(rest->point.z - feet.z) > 0.001 && touchedAt(atHeight(plan(feet), rest->point.z)) == nullptr) {
      return std::nullopt;
    }
  }
  return Mishap{touched->blocks() ? "the body touches " + describe(*touched)
                                  : "it passes " + describe(*touched) + " and does not say so",
                feet};
}

std::optional<Mishap> Replay::checkSides(Vec3 feet, Vec2 heading, const Gait& gait) const {
  const double steepest = std::tan(radians(std::clamp(agent_.slope, 60.0, 80.0)));
  for (const Vec3 side : {atHeight(leftOf(heading), 0), atHeight(-leftOf(heading), 0)}) {
    const double out = kLedgeShare * agent_.radius;
    const double rise = agent_.step + out * steepest + kLeeway;
    const Vec3 above = raised(feet, std::min(rise, gait.height / 2));
    // Ground that rises into the probe is no ledge.
    if (gait.checksLedges && !groundAt(raised(feet + side * out, -2 * rise), 2 * rise + above.z - feet.z, 0) &&
        !own_.between(above, above + side * out)) {
      return Mishap{"it is nearer to a ledge than the agent's radius", feet};
    }
    // Only an upright face over level ground is surely a wall, and not the riser of a stair.
    const auto wall = gait.size > agent_.radius
                          ? own_.cast(raised(feet, lowestHeight() * 0.75), side, gait.size - 2 * kLeeway)
                          : std::nullopt;
    const auto isLevelAt = [&](double share) {
      const auto floor = own_.cast(raised(feet + side * (wall->distance * share), lowestHeight() * 0.75), {0, 0, -1});
      return floor && std::abs(floor->point.z - feet.z) < kLeeway;
    };
    if (wall && std::abs(wall->normal.z) < 0.1 && std::ranges::all_of(std::array{0.3, 0.6, 0.9, 0.999}, isLevelAt)) {
      return Mishap{"its size is " + metres(gait.size) + ", but " + describe(*wall->object) + " is " +
                        metres(wall->distance) + " away",
                    feet};
    }
  }
  return std::nullopt;
}

std::optional<Mishap> Replay::stand(Vec3 feet, double within) const {
  if (!isWithinWorld(feet)) return Mishap{"it is outside the world", feet};
  const double waist = std::max(lowestHeight() / 2, mix(agent_.step, lowestHeight(), 0.1));
  if (own_.isSurelyInSolid(raised(feet, waist))) return Mishap{"it is inside a solid", feet};
  auto ground = groundAt(feet, within, within);
  // On a riser or over a groove, the feet may be anywhere between the ground under them and that beside.
  const auto overFeet = [&](Vec3 aside) { return own_.castDown(raised(feet + aside, agent_.step), agent_.step); };
  for (int k = 0; k < 16 && !ground && !overFeet({}); ++k) {
    ground = overFeet(spoke(k, agent_.widestGap() / (k < 8 ? 4 : 2)));
  }
  if (!ground) return Mishap{"it is not on the ground", feet};
  return fit(atHeight(plan(feet), ground->point.z), {.height = lowestHeight()});
}

std::optional<Mishap> Replay::hover(Vec3 feet) const {
  if (!isWithinWorld(feet)) return Mishap{"it is outside the world", feet};
  if (own_.isSurelyInSolid(raised(feet, agent_.height / 2))) return Mishap{"it is inside a solid", feet};
  const Object* touched = own_.touchedBy(bodyAt(feet, 0, agent_.height));
  return touched == nullptr ? std::nullopt : std::optional(Mishap{"the body touches " + describe(*touched), feet});
}

/// A foothold may lie between two samples. Returns the height of the last that is climbed to from `footing`.
double Replay::footingBetween(Vec3 from, Vec3 to, double footing, double stride) const {
  for (int k = 1; k < 8; ++k) {
    const auto passed = own_.castDown(atHeight(plan(mix(from, to, k / 8.0)), footing + stride), 2 * stride);
    // Not the bottom of a gap that the feet span.
    if (passed && isWalkable(*passed) && std::abs(passed->point.z - to.z) < std::abs(footing - to.z)) {
      footing = passed->point.z;
    }
  }
  return footing;
}

/// Whether walkable ground lies close above and below, within one stride. A walk along that may rise by any amount.
bool Replay::isBevel(const Contact& steep, double stride) const {
  const auto footingToward = [&](Vec2 way) {
    for (int k = 1, missed = 0; k * spacing() < 3 * agent_.step && missed * spacing() <= agent_.widestGap(); ++k) {
      const auto met = own_.castDown(steep.point + atHeight(way * (k * spacing()), stride), 2 * stride);
      if (met && isWalkable(*met)) return met;
      missed += met ? 0 : 1;
    }
    return std::optional<Contact>();
  };
  const auto below = footingToward(normalized(plan(steep.normal)));
  const auto above = footingToward(-normalized(plan(steep.normal)));
  return below && above && std::abs(above->point.z - below->point.z) <= stride;
}

/// The highest front of a solid face within a stride, if it is walkable.
std::optional<Contact> Replay::floorUnder(Vec3 feet, double stride) const {
  const auto castFrom = [&](Vec3 origin) { return own_.cast(origin, {0, 0, -1}, origin.z - feet.z + stride); };
  auto met = castFrom(raised(feet, stride));
  while (met && met->normal.z < 0) met = castFrom(raised(met->point, -0.003));
  return met && isWalkable(*met) ? met : std::nullopt;
}

/// How much of a straight `way` from `feet` checkSides surely passes, in metres seen from above.
double Replay::clearSidesAlong(Vec3 feet, Vec3 way, const Gait& gait) const {
  const Vec3 left = atHeight(leftOf(normalized(plan(way))), 0);
  double share = 1;
  for (const Vec3 side : {left, -left}) {
    if (!gait.checksLedges) break;
    const auto ground =
        own_.castDown(raised(feet + side * (kLedgeShare * agent_.radius), agent_.step), 2 * agent_.step);
    if (!ground || !isWalkable(*ground)) return 0;
    const Vec3 onFace = own_.wayOn(*ground, plan(ground->point + way));
    share = std::min(share, length(plan(onFace)) / length(plan(way)));
    // The side must keep level with the feet.
    const double drift = std::abs(dot(way, ground->normal) / ground->normal.z);
    if (drift * share > kLeeway) share = kLeeway / drift;
  }
  if (gait.size > agent_.radius && share > 0) {
    const Vec3 chest = raised(feet, lowestHeight() * 0.75);
    const Vec3 aside = left * (gait.size - 2 * kLeeway);
    if (const auto hit = own_.collision.sweep({chest - aside, chest + aside, 1e-5}, way * share)) {
      share *= hit->fraction;
    }
  }
  return share * length(plan(way));
}

/// Puts the feet, which have come from `before`, on the ground, and sweeps ahead toward `legEnd`.
std::optional<Mishap> Replay::tread(Walker& walker, Vec3 before, Vec3 legEnd) const {
  auto& [gait, stride, end, overhang, feet, footing, clearRun, onward] = walker;
  const bool mayHang = overhang > 0 && distance(plan(feet), plan(end)) <= overhang;
  auto ground = gait.sinks ? floorUnder(feet, stride) : std::nullopt;
  if (!ground) ground = mayHang ? own_.castDown(raised(feet, stride), 2 * stride) : groundAt(feet, stride, stride);
  if (!ground && !mayHang) return Mishap{"it meets a gap, or a fall of more than a step", feet};
  if (ground && (!mayHang || ground->point.z > std::min(feet.z, end.z - kSameLevel))) feet.z = ground->point.z;
  if (ground) footing = isWalkable(*ground) ? feet.z : footingBetween(before, feet, footing, stride);
  if (std::abs(feet.z - footing) > stride) {
    if (!ground || !isBevel(*ground, stride)) return Mishap{"the ground is too steep", feet};
    footing = feet.z;
  }
  if (ground && !mayHang && ground->point == feet && isWalkable(*ground)) {
    const Vec3 way = own_.clearWayFrom(*ground, plan(legEnd), 3 * spacing(), stride,
                                       bodyAt(feet, liftOf(gait.height), gait.height), bodyAt(feet, 0, gait.height));
    clearRun = length(plan(way));
    onward = way * (1 / std::max(clearRun, spacing()));
    if (clearRun > 0) return std::nullopt;  // the sweeps began here
  }
  return fit(feet, gait);
}

/// Treads, and checks that no thin wall lay between.
std::optional<Mishap> Replay::step(Walker& walker, Vec3 before, Vec3 legEnd) const {
  const double height = walker.gait.height;
  const Vec3 chest{0, 0, height * 0.75};
  const Vec3 level = walker.feet;
  auto found = tread(walker, before, legEnd);
  // A body that fits there holds the whole of so short a stride.
  const Capsule body = bodyAt(walker.feet, liftOf(height), height);
  const bool held = std::ranges::all_of(std::array{before + chest, level + chest}, [&](Vec3 end) {
    return distance(end, nearestOnSegment(end, body.a, body.b)) < body.radius / 2;
  });
  const auto wall = found || !held ? own_.between(before + chest, level + chest) : std::nullopt;
  return wall ? Mishap{"it goes through " + describe(*wall->object), level} : found;
}

/// The last `overhang` metres may be past a lip.
std::optional<Mishap> Replay::walk(std::span<const Vec3> route, const Gait& gait, double overhang) const {
  const auto mishap = walkOnce(route, gait, overhang);
  // Feet that span a narrow trench, or ride on the backs of low faces, may be lifted over what the way leads under.
  Gait sinking = gait;
  sinking.sinks = true;
  return mishap && walkOnce(route, sinking, overhang) ? mishap : std::nullopt;
}

/// Whether feet at `height` get to a place in one stride, or by a tread beside it, as at the tip of a winding stair.
bool Replay::isStepTo(Vec3 end, double height, double stride) const {
  bool reached = std::abs(height - end.z) <= stride;
  for (int k = 0; k < 32 && !reached; ++k) {
    const auto tread = own_.castDown(raised(end + spoke(k / 4.0, spacing()), stride), 2 * stride);
    reached = tread && isWalkable(*tread) && std::abs(tread->point.z - height) <= stride;
  }
  return reached;
}

std::optional<Mishap> Replay::walkOnce(std::span<const Vec3> route, const Gait& gait, double overhang) const {
  const double stride =
      agent_.step + kLeeway + (spacing() + kSameLevel) * std::tan(radians(std::min(agent_.slope, 70.0)));
  auto first = gait.sinks ? floorUnder(route.front(), stride) : std::nullopt;
  if (!first) first = groundAt(route.front(), stride, stride);
  if (!first) return Mishap{"it has no ground", route.front()};
  Walker walker{gait, stride, route.back(), overhang, atHeight(plan(route.front()), first->point.z), first->point.z};
  Vec3& feet = walker.feet;
  double untilSides = 0;
  auto mishap = sampleAlong(route, spacing(), [&](Vec3 point, Vec3 legEnd, double& clear) -> std::optional<Mishap> {
    const Vec3 before = std::exchange(feet, atHeight(plan(point), feet.z));
    const double gone = distance(before, feet);
    walker.clearRun -= gone;
    untilSides -= gone;
    if (walker.clearRun > 0) {
      walker.footing = feet.z += walker.onward.z * gone;
    } else if (auto found = step(walker, before, legEnd)) {
      return found;
    }
    if (untilSides <= 0 && gone > 0) {
      const double run = walker.clearRun;
      const double sure = run > 2 * agent_.radius ? clearSidesAlong(feet, walker.onward * run, gait) : 0;
      untilSides = std::max(agent_.radius / 2, sure);
      if (auto found = sure > 0 ? std::nullopt : checkSides(feet, normalized(plan(feet - before)), gait)) return found;
    }
    clear = std::min(walker.clearRun, untilSides);
    return std::nullopt;
  });
  if (!mishap && !isStepTo(route.back(), feet.z, stride)) return Mishap{"it ends on another floor", feet};
  return mishap;
}

std::optional<Mishap> Replay::roam(Vec3 from, Vec3 to) const {
  return walk(std::array{from, to}, {.height = lowestHeight()});
}

/// The whole capsule, through any portals. Near its ends it may be as high as it would rest there.
std::optional<Mishap> Replay::soar(std::span<const Vec3> feet, const Edge& edge) const {
  const std::string own = edge.action && edge.action->kind == kLiftKind ? edge.action->object : "";
  const bool namesDoors = edge.action && !edge.action->obstacles.empty();
  // It may leave its own trigger, or land in one.
  const Object* atEnd = own_.triggerTouchedBy(bodyAt(raised(feet.back(), -2 * kLeeway), 0, agent_.height));
  const std::string ownTrigger = edge.action ? edge.action->object : "";
  Arrival space{sector_};
  Vec3 before = feet.front();
  return sampleAlong(feet, spacing(), [&](Vec3 point, Vec3 /*end*/, double& /*clear*/) -> std::optional<Mishap> {
    if (edge.leavesSector() || (edge.action && edge.action->warp)) {
      const Arrival next = solids_.portals().trace(space.sector, std::array{space.warp(before), space.warp(point)});
      space = {next.sector, next.warp * space.warp};
    }
    const SolidSector& solid = solids_[space.sector];
    const Vec3 chest{0, 0, agent_.height * 0.75};
    const auto wall = solid.between(space.warp(std::exchange(before, point)) + chest, space.warp(point) + chest);
    if (wall && (own.empty() || wall->object->name != own)) {
      return Mishap{"it goes through " + describe(*wall->object), point};
    }
    const double fromEnd = distanceFromEnds(point, feet);
    const bool arcs = edge.action && edge.action->launch;
    const bool onEndLeg =
        !arcs && (distance(point, nearestOnSegment(point, feet[0], feet[1])) < 1e-9 ||
                  distance(point, nearestOnSegment(point, feet[feet.size() - 2], feet.back())) < 1e-9);
    const double lift = onEndLeg || fromEnd <= 2 * agent_.radius + spacing() ? liftOf(agent_.height) : kLeeway;
    const Capsule body = bodyAt(space.warp(point), lift, agent_.height);
    if (const Object* touched = solid.touchedBy(body, own)) {
      return Mishap{"the body touches " + describe(*touched), point};
    }
    if (const Object* trigger = solid.triggerTouchedBy(body, ownTrigger);
        trigger != nullptr && (atEnd == nullptr || trigger->name != atEnd->name)) {
      return Mishap{"it touches the trigger " + describe(*trigger), point};
    }
    const Object* door = namesDoors ? nullptr : solid.doorTouchedBy(body);
    return door == nullptr ? std::nullopt
                           : std::optional(Mishap{"it passes " + describe(*door) + " and does not say so", point});
  });
}

std::optional<Mishap> Replay::leap(const Edge& edge, std::span<const Vec3> route) const {
  const Vec3 takeOff = route[route.size() - 2];
  const std::optional<Launch> launch = edge.action ? edge.action->launch : std::nullopt;
  if (!launch) return Mishap{"it has no launch", takeOff};
  const auto [velocity, time] = *launch;
  const auto at = [&](double t) { return takeOff + velocity * t + Vec3{0, 0, -agent_.gravity * t * t / 2}; };
  if (const double miss = distance(at(time), route.back()); miss > kLeeway) {
    return Mishap{"its arc misses the landing by " + metres(miss), at(time)};
  }
  if (velocity.z - agent_.gravity * time > kLeeway) return Mishap{"it lands while rising", route.back()};
  if (edge.action->kind != kPadKind) {
    const double apex = velocity.z * std::abs(velocity.z) / (2 * agent_.gravity);
    if (apex < -kLeeway || apex > (edge.type == EdgeType::kJump ? agent_.jumpHeight + kLeeway : 1e-4)) {
      return Mishap{"its launch rises " + metres(apex) + ", more than the agent can", takeOff};
    }
    if (length(plan(velocity)) > agent_.runSpeed + kLeeway) return Mishap{"it needs more than run-speed", takeOff};
    if (takeOff.z - route.back().z > agent_.maxDrop + kLeeway) return Mishap{"it falls more than max-drop", takeOff};
    const Vec2 run = route.size() > 2 ? plan(takeOff - route[route.size() - 3]) : Vec2{};
    const double gained =
        std::sqrt(2 * std::abs(agent_.acceleration) * (std::max(0.0, dot(run, normalized(plan(velocity)))) + kLeeway));
    if (agent_.acceleration > 0 && gained < length(plan(velocity))) return Mishap{"its run-up is too short", takeOff};
  }
  const double overhang = (edge.type == EdgeType::kDrop ? agent_.radius : 0) + kLeeway;
  const Gait runUp{.height = agent_.height, .checksDoors = edge.action->obstacles.empty(), .checksLedges = false};
  if (auto mishap = walk(route.first(route.size() - 1), runUp, overhang)) return mishap;
  constexpr int kChords = 64;
  std::vector<Vec3> arc(kChords + 1);
  for (std::size_t i = 0; i < arc.size(); ++i) arc[i] = at(time * static_cast<double>(i) / kChords);
  if (auto mishap = soar(arc, edge)) return mishap;
  // Away from its ends, the body may be as far off as the margin says: to either side, or higher.
  const double margin = edge.action->margin.value_or(0);
  const Vec3 aside = atHeight(leftOf(normalized(plan(velocity))) * margin, 0);
  for (std::size_t i = kChords / 8; i < arc.size() - kChords / 8 && margin > 0 && !edge.leavesSector(); i += 2) {
    // Near an end, a body that strays uphill rests on the slope.
    const double fromEnd = distanceFromEnds(arc[i], arc);
    const double lift =
        liftOf(agent_.height) +
        (fromEnd < 3 * (agent_.radius + margin) ? margin * std::tan(radians(std::min(agent_.slope, 60.0))) : 0);
    for (const Vec3 error : {aside, -aside, Vec3{0, 0, margin}}) {
      if (const Object* touched = own_.touchedBy(bodyAt(arc[i] + error * 0.9, lift, agent_.height))) {
        return Mishap{"it has less than its margin of " + metres(margin) + " from " + describe(*touched), arc[i]};
      }
    }
  }
  return std::nullopt;
}

/// What a link of straight legs needs besides room.
std::optional<Mishap> Replay::checkMeans(const Edge& edge, std::span<const Vec3> route) const {
  const Box3 bounds = boxAround(route);
  const Box3 inReach = bounds.grown(std::max(agent_.height, 2 * edge.size.value_or(agent_.radius)));
  for (const auto& [type, tag] : {std::pair(EdgeType::kLadder, Tag::kLadder), std::pair(EdgeType::kRope, Tag::kRope),
                                  std::pair(EdgeType::kSwim, Tag::kWater)}) {
    const bool declared = hasDeclared_ && type != EdgeType::kSwim;
    if (edge.type == type && !declared && !edge.leavesSector() && !own_.hasMeansIn(tag, inReach)) {
      return Mishap{"there is no " + std::string(nameOf(tag)), route[0]};
    }
  }
  if (edge.type == EdgeType::kVault) {
    const bool mantles = edge.action && edge.action->kind == "mantle";
    if (bounds.hi.z - route.front().z > (mantles ? agent_.mantleHeight : agent_.vaultHeight) + kLeeway) {
      return Mishap{"it is higher than vault-height", route[0]};
    }
    if (bounds.hi.z - route.back().z > agent_.maxDrop + kLeeway) return Mishap{"it falls more than max-drop", route[0]};
    if (distance(plan(route.front()), plan(route.back())) > agent_.vaultDepth + 2 * (agent_.radius + kLeeway)) {
      return Mishap{"it is longer than vault-depth allows", route[0]};
    }
  }
  return std::nullopt;
}

std::optional<Mishap> Replay::follow(const Edge& edge, std::span<const Vec3> route) const {
  if (!isAble(agent_, edge)) return Mishap{"the agent is not able to do that", route.front()};
  if (isOnFoot(edge.type)) {
    const bool ducks = edge.type == EdgeType::kCrouch || edge.type == EdgeType::kDoor;
    return walk(route, {ducks ? lowestHeight() : agent_.height, edge.type != EdgeType::kDoor, true,
                        edge.size.value_or(0), own_.triggerTouchedBy(bodyAt(route.front(), 0, agent_.height))});
  }
  if (edge.type == EdgeType::kJump || edge.type == EdgeType::kDrop) return leap(edge, route);
  if (edge.vanishes()) return std::nullopt;
  if (auto mishap = checkMeans(edge, route)) return mishap;
  return soar(route, edge);
}

}  // namespace navbake
