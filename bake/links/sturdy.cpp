// Each margin costs several sweeps, so only a few grades are tried: none, a tenth, a third, two thirds and all of the
// sturdy margin. A leap's width is likewise 2, 4 or 8 radii. Marked and declared leaps are measured, but never moved.
#include "bake/links/sturdy.h"

#include "bake/links/ballistics.h"
#include "bake/links/brinks.h"
#include "bake/links/link_check.h"
#include "bake/surface/tolerances.h"

namespace navbake {
namespace {

/// The margins that are tried, as shares of the most.
constexpr std::array kShares{0.1, 1.0 / 3, 2.0 / 3, 1.0};

Vec3 takeOffOf(const Link& leap) { return leap.route[leap.route.size() - 2]; }

/// Looks for a better leap near a given one, by changing one thing at a time.
class LeapImprover {
 public:
  LeapImprover(TestedLink& best, double most, const Arena& arena)
      : best_(best), most_(most), arena_(arena), agent_(arena.agent) {}

  /// Returns how many of the shares it has reached.
  std::size_t run() {
    grade_ = hasMargin(best_.link, most_, arena_) ? kShares.size() : gradeOf(best_.link, 0);
    for (std::size_t before = kShares.size(); grade_ < kShares.size() && grade_ != before;) {
      before = grade_;
      tryChanges();
    }
    return grade_;
  }

 private:
  [[nodiscard]] std::size_t gradeOf(const Link& leap, std::size_t known) const {
    while (known < kShares.size() && hasMargin(leap, most_ * kShares.at(known), arena_)) ++known;
    return known;
  }

  void tryChanges() {
    // In radii, ahead and to the left: of the take-off, and then of the landing.
    constexpr auto kChanges = std::to_array<std::pair<Vec2, Vec2>>({{{0, 0}, {0, 0}},
                                                                    {{0, 0}, {1, 0}},
                                                                    {{0, 0.8}, {0, 0.8}},
                                                                    {{0, -0.8}, {0, -0.8}},
                                                                    {{-1, 0}, {0, 0}},
                                                                    {{0, 0}, {0.5, 1.2}},
                                                                    {{0, 0}, {0.5, -1.2}},
                                                                    {{0, 0}, {-1, 0}},
                                                                    {{0, 1.2}, {0, 0}},
                                                                    {{0, -1.2}, {0, 0}},
                                                                    {{-2.5, 0}, {1, 0}},
                                                                    {{0, 0}, {3, 0}}});
    for (const auto& [first, last] : kChanges) {
      if (grade_ == kShares.size()) return;
      const Vec2 ahead = normalized(plan(best_.link.route.back() - takeOffOf(best_.link))) * agent_.radius;
      tryShifted(ahead * first.x + leftOf(ahead) * first.y, ahead * last.x + leftOf(ahead) * last.y);
    }
  }

  void tryShifted(Vec2 first, Vec2 last) {
    const auto start = stepBack(best_.hop.from, first, arena_);
    const auto landing = start ? stepBack(best_.hop.to, last, arena_) : std::nullopt;
    if (!start || !landing) return;
    Vec3 takeOff = takeOffOf(best_.link) + atHeight(first, 0);
    if (const Piece* piece = arena_.surface.ground().pieceAt(takeOff, agent_.step)) {
      takeOff = piece->plane.lift(plan(takeOff));
    }
    if (best_.link.route.size() == 2) takeOff = start->position;
    for (const Launch& launch : launchesFor(best_.link.type, landing->position - takeOff, agent_)) {
      Link changed = leap(best_.link.type, start->position, takeOff, landing->position, launch);
      if (!hasMargin(changed, most_ * kShares.at(grade_), arena_)) continue;
      changed = withRunUp(std::move(changed), arena_);
      const auto hop = tryLink(changed, arena_);
      if (!hop || hop->throughDoor != best_.hop.throughDoor) continue;
      grade_ = gradeOf(changed, grade_ + 1);
      best_.link = std::move(changed);
      best_.hop.from = hop->from;
      best_.hop.to = hop->to;
      best_.hop.length = hop->length;
      return;
    }
  }

  TestedLink& best_;
  double most_;
  const Arena& arena_;
  const AgentProfile& agent_;
  std::size_t grade_ = 0;
};

/// Whether both ends and the run-up keep their ground all the way as a leap is moved, and it still works there.
bool slidesBy(const Link& leap, Vec3 shift, const Spot& from, const Spot& to, const Arena& arena) {
  for (const Spot& end : {from, to}) {
    const auto moved = stepBack(end, plan(shift), arena);
    if (!moved || std::abs(moved->position.z - end.position.z) > kFootClearance) return false;
  }
  // Just short of the lip, which a drop may have run past.
  const Vec3 run = takeOffOf(leap) - leap.route.front();
  const Vec3 lip =
      takeOffOf(leap) -
      normalized(run) * std::min(length(run), (leap.type == EdgeType::kDrop ? arena.agent.radius : 0) + 0.01);
  std::vector<GroundSpan> spans;
  if (!arena.surface.ground().follow(lip, plan(lip + shift), kSameGround, spans)) return false;
  Link moved = leap;
  for (Vec3& point : moved.route) point = point + shift;
  return tryLink(moved, arena).has_value();
}

}  // namespace

bool isLeap(const Link& link) {
  return (link.type == EdgeType::kJump || link.type == EdgeType::kDrop) && link.action.launch &&
         link.action.kind != kPadKind;
}

Link withRunUp(Link leap, const Arena& arena) {
  const AgentProfile& agent = arena.agent;
  const Vec2 velocity = plan(leap.action.launch.value_or(Launch{}).velocity);
  const double needed = runUpFor(length(velocity), agent);
  if (needed == 0) return leap;
  const Vec3 takeOff = takeOffOf(leap);
  const Vec3 back = atHeight(normalized(velocity) * -1, 0);
  // A drop may leave from past the lip.
  const Vec3 onGround = takeOff + back * (leap.type == EdgeType::kDrop ? 1.01 * agent.radius : 0.002);
  std::vector<GroundSpan> spans;
  for (const double further : {0.02, 0.5, 1.2, 2.5}) {
    spans.clear();
    const Vec3 aim = takeOff + back * (std::max(needed, 1.02 * agent.radius) + further * agent.radius);
    if (!arena.surface.ground().follow(onGround, plan(aim), agent.step, spans) || spans.empty()) break;
    if (const auto start = arena.surface.locate(spans.back().to)) {
      leap.route = {start->position, takeOff, leap.route.back()};
      break;
    }
  }
  return leap;
}

double marginOf(const Link& leap, double most, const Arena& arena) {
  for (std::size_t i = kShares.size(); i-- > 0;) {
    if (hasMargin(leap, most * kShares.at(i), arena)) return most * kShares.at(i);
  }
  return 0;
}

void makeSturdy(TestedLink& leap, double most, const Arena& arena) {
  const std::size_t grade = LeapImprover(leap, most, arena).run();
  leap.link.action.margin = grade == 0 ? 0 : most * kShares.at(grade - 1);
}

void measureWidth(Link& leap, const Arena& arena) {
  const AgentProfile& agent = arena.agent;
  const double margin = sturdyMargin(agent);
  const auto from = arena.surface.locate(leap.route.front());
  const auto to = arena.surface.locate(leap.route.back());
  if (!from || !to || leap.action.margin < margin || !leap.action.object.empty()) return;
  const Pinch ledge = arena.surface.pinchAt(from->position);
  const Vec2 outward =
      plan(ledge.clearance < 1.999 * agent.radius ? ledge.onBorder - from->position : takeOffOf(leap) - from->position);
  const Vec3 along = atHeight(leftOf(normalized(outward)), 0);
  // Doors and bans could lie between the places that are tested.
  const double widest = 8 * agent.radius;
  if (along == Vec3{} ||
      arena.zones.isNear(std::array{leap.route.front() - along * widest, leap.route.front() + along * widest,
                                    leap.route.back() - along * widest, leap.route.back() + along * widest})) {
    return;
  }
  for (const double half : {widest, widest / 2, widest / 4}) {
    if (slidesBy(leap, along * half, *from, *to, arena) && slidesBy(leap, along * -half, *from, *to, arena) &&
        clearsSideways(leap, along * half, margin, arena)) {
      leap.action.slide = along * half;
      return;
    }
  }
}

}  // namespace navbake
