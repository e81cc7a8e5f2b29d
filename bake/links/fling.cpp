#include "bake/links/fling.h"

#include "bake/geometry/distance.h"
#include "bake/links/ballistics.h"
#include "bake/links/link_check.h"
#include "bake/surface/body.h"

namespace navbake {
namespace {

constexpr double kTick = 0.04;        // seconds
constexpr double kLongestFling = 12;  // seconds
constexpr double kSkin = 0.004;       // metres that the body is kept from what it slides along

class Flier {
 public:
  Flier(std::uint32_t trigger, const TriggerEffect& effect, std::optional<Vec3> aim, const Arena& arena)
      : trigger_(trigger), effect_(effect), aim_(aim), arena_(arena) {}

  Fling from(Vec3 feet) && {
    Motion& now = fling_.end = {raised(effect_.exit.value_or(feet), kSkin), effect_.velocity};
    fling_.top = now;
    for (leaving_ = !effect_.exit; now.time < kLongestFling;) {
      const bool pushed = leaving_ && effect_.keepsPushing;
      if (pushed) now.velocity = effect_.velocity;
      if (aim_ && !pushed) steer(now, *aim_);
      // Short steps while it is pushed, since the place where that ends decides the whole arc.
      const double tick = pushed ? kTick / 8 : kTick;
      now.velocity.z -= agent_.gravity * tick / 2;
      if (!move(now, tick)) break;
      now.velocity.z -= agent_.gravity * tick / 2;
      now.time += tick;
      leaving_ = leaving_ && arena_.zones.triggers()[trigger_].holds(now.feet, 0.03);
      if (now.feet.z > fling_.top.feet.z) fling_.top = now;
    }
    return fling_;
  }

 private:
  /// With three quarters of its strength, and to no more than its running speed.
  void steer(Motion& now, Vec3 aim) const {
    const double left = std::max(kTick, launchWith(now.velocity.z, aim - now.feet, agent_).time);
    const Vec2 change = plan(aim - now.feet) * (1 / left) - plan(now.velocity);
    const double room = std::max(0.0, agent_.runSpeed - dot(plan(now.velocity), normalized(change)));
    now.velocity =
        now.velocity + atHeight(normalized(change) * std::min({length(change), 0.75 * effect_.steer * kTick, room}), 0);
  }

  /// Returns false once the flight is over.
  bool move(Motion& now, double time) {
    for (int bump = 0; bump < 4; ++bump) {
      const auto hit = arena_.collision.sweep(body_.moved(now.feet), now.velocity * time);
      const Vec3 next = now.feet + now.velocity * (time * (hit ? hit->fraction : 1));
      if (const auto ban =
              arena_.zones.firstBanAlong(now.feet, next, leaving_ ? std::optional(trigger_) : std::nullopt)) {
        now.feet = mix(now.feet, next, ban->fraction);
        fling_.trigger = ban->trigger;
        return false;
      }
      now.feet = next;
      if (!hit) return true;
      const Triangle& face = arena_.sector.triangles[hit->triangle];
      const auto [onBody, onFace] = nearestToTriangle(body_.a + next, body_.b + next, face.a, face.b, face.c);
      const Vec3 normal = normalized(onBody - onFace);
      fling_.lands =
          normal.z >= leastWalkableUpward(agent_) && now.velocity.z <= 0 && !(leaving_ && effect_.keepsPushing);
      if (fling_.lands || normal == Vec3{}) return false;
      now.feet = next + normal * (body_.radius + kSkin - distance(onBody, onFace));
      now.velocity = now.velocity - normal * std::min(0.0, dot(now.velocity, normal));
      time *= 1 - hit->fraction;
    }
    return true;
  }

  std::uint32_t trigger_;
  const TriggerEffect& effect_;
  std::optional<Vec3> aim_;
  const Arena& arena_;
  const AgentProfile& agent_ = arena_.agent;
  Capsule body_ = wholeCapsuleOf(agent_);
  bool leaving_ = false;  // it has not yet got clear of its trigger
  Fling fling_;
};

}  // namespace

Fling flingFrom(Vec3 feet, std::uint32_t trigger, const TriggerEffect& effect, std::optional<Vec3> aim,
                const Arena& arena) {
  return Flier(trigger, effect, aim, arena).from(feet);
}

}  // namespace navbake
