#include "bake/links/link_check.h"

#include <ranges>
#include <utility>

#include "bake/core/text.h"
#include "bake/links/ballistics.h"
#include "bake/links/contact_fault.h"
#include "bake/surface/body.h"
#include "bake/surface/tolerances.h"

namespace navbake {
namespace {

class LinkCheck {
 public:
  LinkCheck(const Link& link, const Arena& arena, double radius, Blame blame, ArcMemory* memory = nullptr)
      : link_(link),
        route_(link.route),
        arena_(arena),
        agent_(arena.agent),
        radius_(radius),
        blame_(blame),
        memory_(memory),
        give_(Body::of(agent_).give()) {
    if (link.action.kind != kLiftKind) return;
    counts_ = [this](const Triangle& triangle) {
      return arena_.sector.objects[triangle.object].name != link_.action.object;
    };
  }

  [[nodiscard]] std::optional<Fault> ends() const {
    for (const Vec3 end : {route_.front(), route_.back()}) {
      const auto spot = arena_.surface.locate(end);
      if (!spot || std::abs(spot->position.z - end.z) > kSameGround) return Fault{"no room to stand", end};
    }
    return std::nullopt;
  }

  [[nodiscard]] std::optional<Fault> limits() const {
    if (link_.type == EdgeType::kVault) return vaultLimits();
    if (link_.type != EdgeType::kJump && link_.type != EdgeType::kDrop) return std::nullopt;
    const Vec3 takeOff = route_[route_.size() - 2];
    if (!link_.action.launch) return Fault{"it has no launch", takeOff};
    const auto& [velocity, time] = *link_.action.launch;
    if (distance(pointInFlight(takeOff, velocity, fallOf(agent_), time), route_.back()) > 0.001) {
      return Fault{"the arc misses its landing", route_.back()};
    }
    if (velocity.z > agent_.gravity * time + 1e-6) return Fault{"it lands while rising", route_.back()};
    if (link_.action.kind == kPadKind) return std::nullopt;
    const double fastestUp = link_.type == EdgeType::kJump ? strongestJump(agent_) : 0;
    if (velocity.z < 0 || velocity.z > fastestUp + 1e-6 || length(plan(velocity)) > agent_.runSpeed + 1e-6) {
      return Fault{"the launch is too fast", takeOff};
    }
    if (takeOff.z - route_.back().z > agent_.maxDrop + kHeightSlack) return Fault{"it falls too far", route_.back()};
    const Vec2 run = route_.size() > 2 ? plan(takeOff - route_[route_.size() - 3]) : Vec2{};
    const double needed = runUpFor(length(plan(velocity)), agent_);
    if (needed > kShortest && (length(run) < needed || dot(normalized(run), normalized(plan(velocity))) < 0.9999)) {
      return Fault{"there is no room for its run-up", takeOff};
    }
    return std::nullopt;
  }

  [[nodiscard]] std::optional<Fault> passage() const {
    if (link_.vanishes()) return std::nullopt;
    if (!link_.action.launch) return legs();
    if (auto fault = flight(*link_.action.launch)) return fault;
    return runUp();
  }

  /// The bodies that hold all that a leap's may stray to, in order, each with the way to the next.
  [[nodiscard]] std::vector<std::pair<Capsule, Vec3>> strayingBodies(double margin, double spacing) const {
    const Launch launch = link_.action.launch.value_or(Launch{});
    const Vec3 takeOff = route_[route_.size() - 2];
    const double across = distance(plan(takeOff), plan(route_.back()));
    const double fastest = length(launch.velocity) + agent_.gravity * launch.time / 2;
    const int chords = static_cast<int>(std::clamp(
        std::ceil(std::max(fastest * launch.time / spacing, launch.time * std::sqrt(agent_.gravity / margin))), 3.0,
        256.0));
    const auto slopeAt = [&](Vec3 end) {
      const Piece* piece = arena_.surface.ground().pieceAt(end, kSameGround);
      return piece == nullptr || piece->footing == Footing::kSteep ? Vec2{} : piece->plane.gradient;
    };
    const Vec2 firstSlope = slopeAt(takeOff);
    const Vec2 lastSlope = slopeAt(route_.back());
    const auto bodyAt = [&](int i) {
      const Vec3 feet = pointInFlight(takeOff, launch.velocity, fallOf(agent_), launch.time * i / chords);
      const double flown = across * i / chords;
      const double stray = strayAfter(flown, margin);
      const double radius = std::min(radius_, agent_.height / 2) + stray;
      // It cannot stray into the ground that it leaves or lands on, which may slope.
      double lowest = feet.z - stray;
      for (const auto& [end, gradient, away] :
           {std::tuple(takeOff, firstSlope, flown), std::tuple(route_.back(), lastSlope, across - flown)}) {
        if (away >= 3 * radius) continue;
        const double resting = radius * (length(atHeight(gradient, 1)) - 1) + 4 * kFootClearance;
        lowest = std::max(lowest, std::min(feet.z, end.z + dot(gradient, plan(feet - end))) + resting);
      }
      const double top = std::max(lowest + radius, feet.z + agent_.height + stray - radius);
      return Capsule{atHeight(plan(feet), lowest + radius), atHeight(plan(feet), top), radius};
    };
    std::vector<std::pair<Capsule, Vec3>> bodies;
    bodies.reserve(static_cast<std::size_t>(chords) + 1);
    for (int i = 0; i <= chords; ++i) {
      const Capsule body = bodyAt(i);
      if (i > 0) {
        const Capsule before = bodies.back().first;
        const Vec3 way = bodies.back().second = raised(body.a - before.a, before.radius - body.radius);
        // As the feet clear the ground, the body grows downward, and the head does not sink with its bottom.
        if (body.b.z > before.b.z + way.z + margin / 8) {
          bodies.emplace_back(Capsule{before.b, before.b, before.radius}, body.b - before.b);
        }
      }
      bodies.emplace_back(body, Vec3{});
    }
    return bodies;
  }

  static double strayAfter(double flown, double margin) { return margin * std::max(1.0, flown / 4); }

 private:
  [[nodiscard]] std::optional<Fault> vaultLimits() const {
    const double top = boxAround(route_).hi.z - kFootClearance - kHeightSlack;
    if (top - route_.front().z > (link_.action.kind == "mantle" ? agent_.mantleHeight : agent_.vaultHeight)) {
      return Fault{"it is higher than vault-height", route_.front()};
    }
    if (top - route_.back().z > agent_.maxDrop) return Fault{"it falls too far", route_.back()};
    if (distance(plan(route_.front()), plan(route_.back())) > longestVault(agent_)) {
      return Fault{"it is deeper than vault-depth", route_.back()};
    }
    return std::nullopt;
  }

  /// With its bottom raised by `lift` and its top by `extra`.
  [[nodiscard]] Capsule capsuleAt(Vec3 feet, double lift, double extra = 0) const {
    const double top = agent_.height + extra;
    const double radius = std::min(radius_ - give_, (top - lift) / 2);
    return {raised(feet, lift + radius), raised(feet, top - radius), radius};
  }

  [[nodiscard]] std::optional<Fault> sweep(Vec3 from, Vec3 to, double lift, double extra = 0) const {
    const Capsule capsule = capsuleAt(from, lift, extra);
    if (!arena_.collision.touches(capsule, to - from, counts_)) return std::nullopt;
    const auto hit = blame_ == Blame::kExact ? arena_.collision.sweep(capsule, to - from, counts_) : std::nullopt;
    return hit ? contactFault(arena_.collision, hit->triangle, mix(from, to, hit->fraction)) : roughContactFault(from);
  }

  /// How far the capsule's bottom is over the feet when it rests there, as on a slope or by a step.
  [[nodiscard]] double restingLift(Vec3 feet) const {
    if (memory_ != nullptr) {
      constexpr std::size_t kMostRestsTried = 16;
      for (const auto& rest : memory_->rests | std::views::reverse | std::views::take(kMostRestsTried)) {
        if (rest.feet == feet && rest.radius == radius_) return rest.lift;
      }
    }
    const double most = Body::of(agent_).bottom;
    const Capsule high = capsuleAt(feet, most);
    const double fall = most - 1e-5;  // short of level ground, which is then ruled out at once
    const auto hit = arena_.collision.sweep(Sphere{high.a, high.radius}, {0, 0, -fall});
    const double lift = std::min(most, (hit ? most - fall * hit->fraction : 0) + kFootClearance);
    if (memory_ != nullptr) memory_->rests.push_back({feet, radius_, lift});
    return lift;
  }

  /// A body that is held up by what it is about to pass, such as a rail, has not cleared that. Nor does anything hold
  /// up one that has run past the lip.
  [[nodiscard]] double liftAtTakeOff(Vec3 takeOff) const {
    const double lift = restingLift(takeOff);
    if (lift <= 2 * kFootClearance) return lift;
    const Piece* piece = arena_.surface.ground().pieceAt(takeOff, kSameGround);
    if (piece == nullptr) return kFootClearance;
    const double ofSlope = radius_ * (length(atHeight(piece->plane.gradient, 1)) - 1) + 2 * kFootClearance;
    const bool heldFromAhead =
        lift > ofSlope && restingLift(takeOff + atHeight(normalized(plan(route_.back() - takeOff)) * 0.02, 0)) >= lift;
    return heldFromAhead ? ofSlope : lift;
  }

  [[nodiscard]] std::optional<Fault> legs() const {
    for (std::size_t i = 1; i < route_.size(); ++i) {
      double lift = i == 1 ? restingLift(route_.front()) : 0;
      if (i + 1 == route_.size()) lift = std::max(lift, restingLift(route_.back()));
      if (auto fault = sweep(route_[i - 1], route_[i], lift, -kHeightSlack)) return fault;
    }
    return std::nullopt;
  }

  /// A flight as the chords that are swept.
  struct Arc {
    Vec3 takeOff;
    Launch launch;
    int chords = 0;
    int nearEnd = 0;  // so many at each end are swept at the height at which the capsule rests there
    double sag = 0;   // of a chord under the arc, so the capsule is that much taller
    std::optional<double> firstLift;
    std::optional<double> lastLift;
  };

  [[nodiscard]] Arc arcOf(const Launch& launch) const {
    const Vec3 takeOff = route_[route_.size() - 2];
    const double across = distance(plan(takeOff), plan(route_.back()));
    const double wanted =
        std::max(launch.time * std::sqrt(agent_.gravity / (8 * agent_.height / 120)), across / agent_.radius);
    const int chords = static_cast<int>(std::clamp(std::ceil(wanted), 2.0, 512.0));
    return {takeOff, launch, chords,
            std::max(1, static_cast<int>(std::min(2.0 * agent_.radius / std::max(across, 1e-9), 0.5) * chords)),
            agent_.gravity * std::pow(launch.time / chords, 2) / 8};
  }

  [[nodiscard]] Vec3 feetAfter(int chords, const Arc& arc) const {
    return pointInFlight(arc.takeOff, arc.launch.velocity, fallOf(agent_), arc.launch.time * chords / arc.chords);
  }

  /// How high the capsule rests at an end is only measured if it is `suspect` there, or touches when it is lower.
  [[nodiscard]] std::optional<Fault> sweepChord(int i, Arc& arc, bool suspect = false) const {
    const auto sweepAt = [&](double lift) { return sweep(feetAfter(i, arc), feetAfter(i + 1, arc), lift, arc.sag); };
    double lift = 0;
    if (i < arc.nearEnd || i >= arc.chords - arc.nearEnd) {
      std::optional<double>& resting = i < arc.nearEnd ? arc.firstLift : arc.lastLift;
      const double least = std::min(kFootClearance, Body::of(agent_).bottom);
      if (!resting && !suspect && !sweepAt(least + arc.sag)) return std::nullopt;
      if (!resting) resting = i < arc.nearEnd ? liftAtTakeOff(arc.takeOff) : restingLift(route_.back());
      lift = std::min(*resting + arc.sag, Body::of(agent_).bottom);
    }
    auto fault = sweepAt(lift);
    if (fault && memory_ != nullptr) memory_->blockedChord = 2 * i < arc.chords ? i : i - arc.chords;
    return fault;
  }

  [[nodiscard]] std::optional<Fault> sweepMiddle(Arc& arc) const {
    constexpr int kChordsAtOnce = 5;  // in open air, one taller capsule clears them all
    for (int end = arc.chords - arc.nearEnd; end > arc.nearEnd; end -= kChordsAtOnce) {
      const int begin = std::max(arc.nearEnd, end - kChordsAtOnce);
      const Vec3 from = feetAfter(begin, arc);
      const Capsule tall = capsuleAt(from, 0, arc.sag * (end - begin) * (end - begin));
      if (end - begin > 2 && tall.radius >= capsuleAt({}, 0, arc.sag).radius &&
          !arena_.collision.touches(tall, feetAfter(end, arc) - from, counts_)) {
        continue;
      }
      for (int i = end; i-- > begin;) {
        if (auto fault = sweepChord(i, arc)) return fault;
      }
    }
    return std::nullopt;
  }

  /// The tests are in the order in which they are likely to fail for what they cost.
  [[nodiscard]] std::optional<Fault> flight(const Launch& launch) const {
    Arc arc = arcOf(launch);
    if (const auto blocked = memory_ != nullptr ? std::exchange(memory_->blockedChord, {}) : std::nullopt) {
      const int chord = std::clamp(*blocked, -arc.chords, arc.chords - 1);
      if (auto fault = sweepChord(chord < 0 ? chord + arc.chords : chord, arc, true)) return fault;
    }
    constexpr int kChordsARay = 4;  // still well within the capsule
    for (int i = 0; i < arc.chords && radius_ == agent_.radius; i += kChordsARay) {
      const Vec3 to = feetAfter(std::min(i + kChordsARay, arc.chords), arc);
      if (auto fault = checkLine(feetAfter(i, arc), to, 0.6 * agent_.height, arena_.collision, blame_)) return fault;
    }
    for (int n = 0; n < 2 * arc.nearEnd; ++n) {
      if (auto fault = sweepChord(n % 2 == 0 ? arc.chords - 1 - n / 2 : n / 2, arc)) return fault;
    }
    return sweepMiddle(arc);
  }

  [[nodiscard]] std::optional<Fault> runUp() const {
    const double lift = Body::of(agent_).bottom + 3 * kHeightSlack;
    std::vector<GroundSpan> spans;
    for (std::size_t i = 1; i + 1 < route_.size(); ++i) {
      spans.clear();
      arena_.surface.ground().follow(route_[i - 1], plan(route_[i]), agent_.step, spans);
      for (const auto& [from, to, piece] : spans) {
        if (auto fault = sweep(from, to, lift, -kHeightSlack)) return fault;
      }
      const Vec3 lip = spans.empty() ? route_[i - 1] : spans.back().to;
      if (std::abs(lip.z - route_[i].z) > kSameGround) return Fault{"the run-up leaves the ground", lip};
      if (skirtsAnEdge(route_[i - 1], lip)) return Fault{"the run-up climbs along the very edge of a stair", lip};
      if (distance(plan(lip), plan(route_[i])) < kShortest) continue;
      if (link_.type != EdgeType::kDrop || i + 2 != route_.size()) return Fault{"the run-up leaves the ground", lip};
      if (auto fault = overhang(lip, route_[i])) return fault;
    }
    return std::nullopt;
  }

  /// Whether a run just beside this one would stay on a floor that is more than a step lower.
  [[nodiscard]] bool skirtsAnEdge(Vec3 start, Vec3 lip) const {
    if (lip.z - start.z <= agent_.step) return false;
    const Vec3 aside = atHeight(leftOf(normalized(plan(lip - start))) * (agent_.radius / 8), 0);
    return std::ranges::any_of(std::array{aside, -aside}, [&](Vec3 shift) {
      std::vector<GroundSpan> spans;
      return arena_.surface.ground().follow(start + shift, plan(lip + shift), agent_.step, spans) && !spans.empty() &&
             spans.back().to.z < lip.z - agent_.step;
    });
  }

  /// The last of a drop's run-up, with the centre past the lip.
  [[nodiscard]] std::optional<Fault> overhang(Vec3 lip, Vec3 takeOff) const {
    if (distance(lip, takeOff) > agent_.radius + kShortest) return Fault{"it runs too far past the lip", takeOff};
    // Feet would follow a slope that falls away from the lip, and the drop would not leave level.
    const Vec3 clear = lip + normalized(takeOff - lip) * std::min(kSameGround, distance(lip, takeOff));
    const double thickness = 0.7 * distance(lip, clear);
    const Capsule underfoot{raised(clear, -thickness), raised(clear, -agent_.step - 2 * kSameGround), thickness};
    if (arena_.collision.touches(underfoot, takeOff - clear)) return Fault{"the ground goes on past the lip", lip};
    return sweep(lip, takeOff, Body::of(agent_).bottom, -kHeightSlack);
  }

  const Link& link_;
  const std::vector<Vec3>& route_;
  const Arena& arena_;
  const AgentProfile& agent_;
  double radius_;
  Blame blame_;
  ArcMemory* memory_;
  double give_;
  std::function<bool(const Triangle&)> counts_;
};

/// Whether a body that is `high` metres over its arc still comes down. Near the top of a jump that takes it far on, and
/// past the crown of a rock it never does.
bool landsFrom(double high, const Link& leap, const Arena& arena) {
  const AgentProfile& agent = arena.agent;
  const auto [velocity, time] = leap.action.launch.value_or(Launch{});
  const double falling = agent.gravity * time - velocity.z;
  const double later = (std::sqrt(falling * falling + 2 * agent.gravity * high) - falling) / agent.gravity;
  const Vec2 overshoot = plan(velocity) * later;
  if (length(overshoot) < agent.radius / 2) return true;
  const Vec3 landing = leap.route.back();
  std::vector<GroundSpan> spans;
  return arena.surface.ground().follow(landing, plan(landing) + overshoot, agent.step, spans) &&
         spans.back().to.z >= landing.z - high / 2;
}

}  // namespace

Capsule wholeCapsuleOf(const AgentProfile& agent) {
  const double radius = std::min(agent.radius, agent.height / 2);
  return {{0, 0, radius}, {0, 0, agent.height - radius}, radius - Body::of(agent).give()};
}

std::vector<Vec3> feetAlong(const Link& link, const AgentProfile& agent) {
  return travelled(link.route, link.action.launch, fallOf(agent));
}

std::optional<Fault> checkLink(const Link& link, const Arena& arena, Blame blame, ArcMemory* memory) {
  const LinkCheck check(link, arena, arena.agent.radius, blame, memory);
  if (auto fault = check.limits()) return fault;
  if (auto fault = check.passage()) return fault;
  return check.ends();
}

bool fitsAlong(const Link& link, const Arena& arena, double radius, ArcMemory* memory) {
  return !LinkCheck(link, arena, radius, Blame::kRough, memory).passage();
}

bool hasMargin(const Link& leap, double margin, const Arena& arena) {
  const double radius = arena.agent.radius;
  const double stray =
      LinkCheck::strayAfter(distance(plan(leap.route[leap.route.size() - 2]), plan(leap.route.back())), margin);
  if (stray > radius / 2 &&
      arena.surface.pinchAt(leap.route.back()).clearance < std::min(stray + radius / 2, 1.99 * radius)) {
    return false;
  }
  if (!landsFrom(margin / 3, leap, arena)) return false;
  const auto bodies = LinkCheck(leap, arena, radius, Blame::kRough).strayingBodies(margin, 4 * radius);
  // From both ends inward, since that is where most fail.
  for (std::size_t n = 0; n < bodies.size(); ++n) {
    const auto& [body, way] = bodies[n % 2 == 0 ? bodies.size() - 1 - n / 2 : n / 2];
    if (arena.collision.touches(body, way)) return false;
  }
  return true;
}

bool clearsSideways(const Link& leap, Vec3 shift, double margin, const Arena& arena) {
  const auto bodies =
      LinkCheck(leap, arena, arena.agent.radius, Blame::kRough).strayingBodies(margin, arena.agent.radius);
  const Capsule walker = Body::of(arena.agent).at(mix(leap.route.front(), leap.route[leap.route.size() - 2], 0.5));
  const auto isClear = [&](const Capsule& body) { return !arena.collision.touches(body.moved(-shift), shift * 2); };
  return isClear(walker) && std::ranges::all_of(bodies, isClear, &std::pair<Capsule, Vec3>::first);
}

double sizeOfLink(const Link& link, double widest, const Arena& arena) {
  Interval radius{arena.agent.radius, widest};
  ArcMemory memory;
  for (double tried = widest; radius.size() > arena.agent.radius / 16; tried = radius.middle()) {
    (fitsAlong(link, arena, tried, &memory) ? radius.lo : radius.hi) = tried;
  }
  return radius.lo;
}

}  // namespace navbake
