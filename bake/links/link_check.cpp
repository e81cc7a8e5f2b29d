#include "bake/links/link_check.h"

#include "bake/core/text.h"
#include "bake/links/ballistics.h"
#include "bake/surface/body.h"
#include "bake/surface/tolerances.h"

namespace navbake {
namespace {

constexpr const char* kTouches = "the body touches something";

class LinkCheck {
 public:
  LinkCheck(const Link& link, const Arena& arena, double radius, Blame blame)
      : link_(link), route_(link.route), arena_(arena), agent_(arena.agent), radius_(radius), blame_(blame) {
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
    return std::nullopt;
  }

  [[nodiscard]] std::optional<Fault> passage() const {
    if (link_.vanishes()) return std::nullopt;
    if (!link_.action.launch) return legs();
    if (auto fault = flight(*link_.action.launch)) return fault;
    return runUp();
  }

 private:
  [[nodiscard]] std::optional<Fault> vaultLimits() const {
    const double top = boxAround(route_).hi.z - kFootClearance - kHeightSlack;
    if (top - route_.front().z > agent_.vaultHeight) return Fault{"it is higher than vault-height", route_.front()};
    if (top - route_.back().z > agent_.maxDrop) return Fault{"it falls too far", route_.back()};
    if (distance(plan(route_.front()), plan(route_.back())) > longestVault(agent_)) {
      return Fault{"it is deeper than vault-depth", route_.back()};
    }
    return std::nullopt;
  }

  /// With its bottom raised by `lift` and its top by `extra`.
  [[nodiscard]] Capsule capsuleAt(Vec3 feet, double lift, double extra = 0) const {
    const double top = agent_.height + extra;
    const double radius = std::min(radius_ - Body::of(agent_).give(), (top - lift) / 2);
    return {raised(feet, lift + radius), raised(feet, top - radius), radius};
  }

  [[nodiscard]] std::optional<Fault> sweep(Vec3 from, Vec3 to, double lift, double extra = 0) const {
    const Capsule capsule = capsuleAt(from, lift, extra);
    if (!arena_.collision.touches(capsule, to - from, counts_)) return std::nullopt;
    const auto hit = blame_ == Blame::kExact ? arena_.collision.sweep(capsule, to - from, counts_) : std::nullopt;
    if (!hit) return Fault{kTouches, from};
    return Fault{kTouches, mix(from, to, hit->fraction), arena_.sector.triangles[hit->triangle].object};
  }

  /// How far the capsule's bottom is over the feet when it rests there, as on a slope or by a step.
  [[nodiscard]] double restingLift(Vec3 feet) const {
    const double most = Body::of(agent_).bottom;
    const Capsule high = capsuleAt(feet, most);
    const auto hit = arena_.collision.sweep(Sphere{high.a, high.radius}, {0, 0, -most});
    return std::min(most, (hit ? most * (1 - hit->fraction) : 0) + kFootClearance);
  }

  [[nodiscard]] std::optional<Fault> legs() const {
    for (std::size_t i = 1; i < route_.size(); ++i) {
      double lift = i == 1 ? restingLift(route_.front()) : 0;
      if (i + 1 == route_.size()) lift = std::max(lift, restingLift(route_.back()));
      if (auto fault = sweep(route_[i - 1], route_[i], lift, -kHeightSlack)) return fault;
    }
    return std::nullopt;
  }

  [[nodiscard]] std::optional<Fault> flight(const Launch& launch) const {
    const Vec3 takeOff = route_[route_.size() - 2];
    const double across = distance(plan(takeOff), plan(route_.back()));
    // A chord lies under its arc by `sag`, so the capsule is that much taller.
    const double wanted =
        std::max(launch.time * std::sqrt(agent_.gravity / (8 * agent_.height / 120)), across / agent_.radius);
    const int chords = static_cast<int>(std::clamp(std::ceil(wanted), 2.0, 512.0));
    const double sag = agent_.gravity * std::pow(launch.time / chords, 2) / 8;
    const auto at = [&](int i) {
      return pointInFlight(takeOff, launch.velocity, fallOf(agent_), launch.time * i / chords);
    };
    constexpr int kChordsARay = 4;  // still well within the capsule
    for (int i = 0; i < chords; i += kChordsARay) {
      const Vec3 from = raised(at(i), 0.6 * agent_.height);
      if (arena_.collision.surelyBlocks(from, raised(at(std::min(i + kChordsARay, chords)), 0.6 * agent_.height))) {
        return Fault{kTouches, at(i)};
      }
    }
    // Near each end the capsule is as high as it rests there.
    const int nearEnd =
        std::max(1, static_cast<int>(std::min(2.0 * agent_.radius / std::max(across, 1e-9), 0.5) * chords));
    const auto sweepAll = [&](double first, double last, bool endsOnly) -> std::optional<Fault> {
      // From both ends inward, since that is where most arcs fail.
      for (int n = 0; n < (endsOnly ? std::min(2 * nearEnd, chords) : chords); ++n) {
        const int i = n % 2 == 0 ? chords - 1 - n / 2 : n / 2;
        const double lift = std::max(i < nearEnd ? first + sag : 0, i >= chords - nearEnd ? last + sag : 0);
        if (auto fault = sweep(at(i), at(i + 1), lift, sag)) return fault;
      }
      return std::nullopt;
    };
    // How high it rests is dear to measure, and most arcs fail however high that is.
    if (auto fault = sweepAll(Body::of(agent_).bottom, Body::of(agent_).bottom, false)) return fault;
    return sweepAll(restingLift(takeOff), restingLift(route_.back()), true);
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
      if (distance(plan(lip), plan(route_[i])) < kShortest) continue;
      if (link_.type != EdgeType::kDrop || i + 2 != route_.size()) return Fault{"the run-up leaves the ground", lip};
      if (auto fault = overhang(lip, route_[i])) return fault;
    }
    return std::nullopt;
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
  std::function<bool(const Triangle&)> counts_;
};

}  // namespace

Capsule wholeCapsuleOf(const AgentProfile& agent) {
  const double radius = std::min(agent.radius, agent.height / 2);
  return {{0, 0, radius}, {0, 0, agent.height - radius}, radius - Body::of(agent).give()};
}

std::vector<Vec3> feetAlong(const Link& link, const AgentProfile& agent) {
  return travelled(link.route, link.action.launch, fallOf(agent));
}

std::optional<Fault> checkLink(const Link& link, const Arena& arena, Blame blame) {
  const LinkCheck check(link, arena, arena.agent.radius, blame);
  if (auto fault = check.limits()) return fault;
  if (auto fault = check.passage()) return fault;
  return check.ends();
}

bool fitsAlong(const Link& link, const Arena& arena, double radius) {
  return !LinkCheck(link, arena, radius, Blame::kRough).passage();
}

double sizeOfLink(const Link& link, double widest, const Arena& arena) {
  Interval radius{arena.agent.radius, widest};
  for (double tried = widest; radius.size() > arena.agent.radius / 16; tried = radius.middle()) {
    (fitsAlong(link, arena, tried) ? radius.lo : radius.hi) = tried;
  }
  return radius.lo;
}

}  // namespace navbake
