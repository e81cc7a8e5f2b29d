#include "bake/tools/explain/survey.h"

#include <numbers>

#include "bake/surface/tolerances.h"

namespace navbake {
namespace {

using Kind = Hindrance::Kind;

/// The radius of the rods that feel for the level, in metres.
constexpr double kFeeler = 0.004;
constexpr double kDegree = std::numbers::pi / 180;
constexpr std::size_t kMostBlockers = 2;
constexpr std::size_t kSamplesARadius = 8;

/// Surveys one straight leg.
class Surveyor {
 public:
  Surveyor(Vec3 from, Vec3 to, const SolidSector& solid, const AgentProfile& agent)
      : from_(from), to_(to), top_(std::max(from.z, to.z)), solid_(solid), agent_(agent) {}

  std::optional<std::vector<Hindrance>> run() && {
    // What was measured of an object that turns out to be in the way does not count.
    for (bool isClear = false; !isClear; isClear = readBody()) {
      found_ = blockers_;
      if (blockers_.size() > kMostBlockers || !readGround()) return std::nullopt;
    }
    readWidth();
    if (const Object* door =
            solid_.doorTouchedBy({raised(from_, agent_.height / 2), raised(to_, agent_.height / 2), agent_.radius})) {
      found_.push_back({Kind::kDoor, 0, mix(from_, to_, 0.5), door});
    }
    return std::move(found_);
  }

 private:
  struct Touch {
    double distance = 0;
    const Object* object = nullptr;  // null if the whole motion is free
  };

  [[nodiscard]] bool isBlocker(const Object& object) const {
    return std::ranges::any_of(blockers_,
                               [&](const Hindrance& one) { return labelOf(*one.object) == labelOf(object); });
  }

  /// Passes through the objects that have been found to be in the way.
  [[nodiscard]] Touch feel(Vec3 a, Vec3 b, Vec3 motion) const {
    const auto hit = solid_.collision.sweep(Capsule{a, b, kFeeler}, motion, [&](const Triangle& face) {
      return !isBlocker(solid_.sector.objects[face.object]);
    });
    if (!hit) return {length(motion)};
    return {hit->fraction * length(motion) + kFeeler,
            &solid_.sector.objects[solid_.sector.triangles[hit->triangle].object]};
  }

  /// Nothing over a gap. `share` is of the leg.
  [[nodiscard]] std::optional<Contact> groundAt(double share) const {
    const double bottom = std::min(from_.z, to_.z) - agent_.step;
    for (Vec3 eye = atHeight(plan(mix(from_, to_, share)), top_ + agent_.step); eye.z > bottom;) {
      const auto ground = solid_.castDown(eye, eye.z - bottom);
      // An object's bottom may lie in the floor's own plane.
      if (!ground || !isBlocker(*ground->object) || ground->point.z < bottom + 1.25 * agent_.step) return ground;
      eye = raised(ground->point, -kFeeler);
    }
    return std::nullopt;
  }

  /// The last ground on the way from one share of the leg to another, which has none.
  [[nodiscard]] Vec3 lipBetween(double firm, double open) const {
    for (int round = 0; round < 6; ++round) (groundAt((firm + open) / 2) ? firm : open) = (firm + open) / 2;
    return mix(from_, to_, firm);
  }

  /// Gives false if the rest of the leg is ground that cannot be stood on, so that the gap to cross is another.
  bool readGap(const Contact& before, Vec3 lip, Vec3 farLip, const Contact& after) {
    const double width = distance(plan(lip), plan(farLip));
    if (width > 2 * agent_.radius && distance(plan(from_), plan(to_)) > width + 4 * agent_.radius) return false;
    if (width > crackOf(agent_)) {
      found_.push_back({Kind::kGap, width, atHeight(plan(lip), before.point.z), before.object, after.object});
    }
    return true;
  }

  /// Finds gaps, steps and slopes, and the line of the feet.
  bool readGround() {
    const int count = 1 + static_cast<int>(kSamplesARadius * distance(plan(from_), plan(to_)) / agent_.radius);
    std::optional<Contact> last = groundAt(0);
    if (!last || std::abs(last->point.z - from_.z) > agent_.step) return false;
    feet_ = {last->point};
    double lastShare = 0;
    double steepFrom = last->point.z;
    for (int k = 1; k <= count; ++k) {
      const double share = 1.0 * k / count;
      const auto ground = groundAt(share);
      if (!ground) continue;
      const double rise = ground->point.z - last->point.z;
      if (share - lastShare > 1.5 / count) {
        const Vec3 lip = lipBetween(lastShare, lastShare + 1.0 / count);
        if (!readGap(*last, lip, lipBetween(share, share - 1.0 / count), *ground)) return false;
      }
      const double slope = std::acos(std::min(std::abs(ground->normal.z), 1.0)) / kDegree;
      if (std::abs(rise) > agent_.step + kHeightSlack) {
        const Contact& upper = rise > 0 ? *ground : *last;
        const Vec3 lower = (rise > 0 ? *last : *ground).point;
        if (solid_.between(raised(lower, kFeeler), atHeight(plan(lower), upper.point.z))) return false;
        found_.push_back({rise > 0 ? Kind::kRise : Kind::kDrop, std::abs(rise), upper.point, upper.object});
        feet_.push_back(atHeight(plan(lower), upper.point.z));
      } else if (slope > agent_.slope && std::abs(ground->point.z - steepFrom) > agent_.step) {
        found_.push_back({Kind::kSteep, slope, ground->point, ground->object});
      }
      // On a steep flight, the body meets a later riser while the feet are still on this tread.
      const double climb = ground->point.z - feet_[feet_.size() - std::min(feet_.size(), kSamplesARadius)].z;
      if (slope < 10 && rise > 0.1 * agent_.step && rise <= agent_.step && climb > agent_.step + 0.01) {
        found_.push_back({Kind::kRise, climb, ground->point, ground->object, nullptr, true});
      }
      if (slope <= agent_.slope) steepFrom = ground->point.z;
      feet_.push_back(ground->point);
      last = ground;
      lastShare = share;
    }
    return lastShare == 1 && std::abs(last->point.z - to_.z) <= agent_.step;
  }

  /// Finds the least room over the feet. Gives false if something leaves none worth the name, and is a new blocker.
  bool readBody() {
    const double knee = agent_.step + 2 * kFeeler;
    room_ = kInfinity;
    for (std::size_t i = 1; i < feet_.size(); ++i) {
      // Beside a riser, the rod might touch it.
      const auto isRiser = [&](std::size_t k) {
        return k > 0 && k < feet_.size() && plan(feet_[k - 1]) == plan(feet_[k]);
      };
      const bool isAtFoot =
          (isRiser(i + 1) && feet_[i + 1].z > feet_[i].z) || (isRiser(i - 1) && feet_[i - 2].z > feet_[i - 1].z);
      if (isRiser(i) || isAtFoot) continue;
      const Touch lid = feel(raised(feet_[i - 1], knee), raised(feet_[i], knee), {0, 0, agent_.height - knee});
      if (lid.object == nullptr) continue;
      room_ = std::min(room_, knee + lid.distance);
      found_.push_back({Kind::kHeadroom, knee + lid.distance, feet_[i], lid.object});
      if (room_ > agent_.height / 3 + knee / 2) continue;
      const auto rise = heightOfFence(feet_[i]);
      blockers_.push_back({rise ? Kind::kRise : Kind::kBlocked, rise.value_or(0), feet_[i], lid.object});
      return false;
    }
    return true;
  }

  /// Of what is in the way, if it could be climbed over.
  [[nodiscard]] std::optional<double> heightOfFence(Vec3 feet) const {
    for (const double share : {2.0, 1.5}) {
      const double sky = feet.z + share * agent_.height;
      const Touch top = feel(atHeight(plan(from_), sky), atHeight(plan(to_), sky), {0, 0, feet.z - sky});
      const double rise = sky - top.distance - feet.z;
      if (top.distance > 0.6 * agent_.height && rise > agent_.vaultHeight) return rise;
    }
    return std::nullopt;
  }

  /// Of the widest straight corridor along the leg when that is turned about its middle.
  [[nodiscard]] Hindrance widthWhenTurned(double angle) const {
    const Vec2 half = plan(to_ - from_) * 0.5;
    const Vec2 along = turned(half, angle);
    const Vec3 side = atHeight(leftOf(normalized(along)) * (2.5 * agent_.radius), 0);
    std::array<Touch, 2> walls{Touch{kInfinity}, Touch{kInfinity}};
    const double tallest = std::min(room_, agent_.height) - agent_.radius / 2;
    for (const double share : {0.05, 0.35, 0.65, 1.0}) {
      const Vec3 middle = atHeight(plan(from_) + half, top_ + mix(agent_.step, tallest, share));
      for (const std::size_t hand : {0U, 1U}) {
        const Touch touch = feel(middle - atHeight(along, 0), middle + atHeight(along, 0), hand == 0 ? side : -side);
        if (touch.distance < walls.at(hand).distance) walls.at(hand) = touch;
      }
    }
    return {Kind::kNarrow, walls[0].distance + walls[1].distance, mix(from_, to_, 0.5), walls[0].object,
            walls[1].object};
  }

  /// Of ground that has ledges on both sides, such as a beam.
  [[nodiscard]] Hindrance widthOfGround(Vec3 feet) const {
    const Vec3 stride = atHeight(leftOf(normalized(plan(to_ - from_))) * (agent_.radius / 40), 0);
    Hindrance width{Kind::kNarrow, 0, feet};
    for (const double hand : {1.0, -1.0}) {
      for (double k = 0.5; width.measure < 2.5 * agent_.radius; ++k) {
        const auto ground = solid_.castDown(raised(feet + stride * (hand * k), agent_.step), 2 * agent_.step);
        if (!ground) break;
        width = {Kind::kNarrow, width.measure + length(stride), feet, ground->object, ground->object};
      }
    }
    return width;
  }

  void readWidth() {
    if (distance(plan(from_), plan(to_)) < kFeeler) return;
    Hindrance widest = widthWhenTurned(0);
    // A gap up to a tenth wider than the agent may be closed too.
    const double ample = 2 * (1 + kOutlineShare) * agent_.radius;
    double angle = 0;
    for (int halvings = 0; halvings < 6 && widest.measure < ample; ++halvings) {
      const double turn = std::ldexp(12 * kDegree, -halvings);
      for (const double other : {angle - turn, angle + turn}) {
        if (const Hindrance turned = widthWhenTurned(other); turned.measure > widest.measure) {
          std::tie(widest, angle) = std::pair(turned, other);
        }
      }
    }
    if (widest.measure >= ample && found_.empty()) widest = widthOfGround(feet_[feet_.size() / 2]);
    const bool tight = widest.measure < (found_.empty() ? ample : 2 * agent_.radius);
    if (tight && widest.object != nullptr && widest.other != nullptr) found_.push_back(widest);
  }

  Vec3 from_;
  Vec3 to_;
  double top_;
  const SolidSector& solid_;
  const AgentProfile& agent_;
  std::vector<Vec3> feet_;
  double room_ = kInfinity;
  std::vector<Hindrance> blockers_;
  std::vector<Hindrance> found_;
};

}  // namespace

std::optional<std::vector<Hindrance>> survey(std::span<const Vec3> way, const SolidSector& solid,
                                             const AgentProfile& agent) {
  // A path's bends lie on polygons, which smooth over stairs.
  std::vector<Vec3> feet(way.begin(), way.end());
  for (std::size_t i = 1; i + 1 < feet.size(); ++i) {
    if (const auto ground = solid.castDown(raised(feet[i], agent.height / 2), agent.height)) feet[i] = ground->point;
  }
  std::vector<Hindrance> worst;
  bool isStair = false;
  for (std::size_t i = 1; i < way.size(); ++i) {
    const auto found = Surveyor(feet[i - 1], feet[i], solid, agent).run();
    if (!found) return std::nullopt;
    for (const Hindrance& one : *found) {
      const auto known = std::ranges::find(worst, one.kind, &Hindrance::kind);
      isStair = isStair || (one.kind == Kind::kRise && known != worst.end());
      const bool lessIsWorse = one.kind == Kind::kNarrow || one.kind == Kind::kHeadroom;
      if (known == worst.end() || one.kind == Kind::kBlocked) {
        worst.push_back(one);
      } else if (lessIsWorse ? one.measure < known->measure - 0.001 : one.measure > known->measure + 0.001) {
        *known = one;
      }
    }
  }
  for (Hindrance& one : worst) one.isStair = one.kind == Kind::kRise && (isStair || one.isStair);
  return worst;
}

}  // namespace navbake
