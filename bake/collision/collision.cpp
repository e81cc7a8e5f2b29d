// Floor that runs on under a block has headroom, but is no place to stand, so insideSolid must cope with open meshes
// too. It casts rays upward and to four sides, and a point is inside if each meets more backs of faces than fronts.
// - No ray goes down, since a box needs no bottom.
// - Faces within 2 mm of each other coincide, and are counted together. A back with a front against it lets the ray go
//   on, so a row of solids is inside and two-sided walls are not.
// - A sideways ray looks past sloping ground, so a rock that is sunk into a hill is solid. A hill over a ceiling does
//   not count, so a bunker is open.
// - A ray that first meets the back of a hollow building is in a room.
// - For solids within solids, a ray looks up to 16 m past other faces. If a sideways ray needs that, four diagonal rays
//   must agree.
#include "bake/collision/collision.h"

#include <algorithm>
#include <array>
#include <tuple>

#include "bake/collision/finder.h"
#include "bake/core/inline_vector.h"
#include "bake/geometry/convex.h"
#include "bake/geometry/distance.h"

namespace navbake {
namespace {

/// Faces this close along a ray are taken to coincide, in metres.
constexpr double kCoincident = 0.002;
/// A sweep that comes this close has touched, in metres.
constexpr double kSkin = 1e-6;
/// This and the sideways rays are a little askew, so that they do not run along the sides of a level built on a grid.
constexpr Vec3 kUp{0.0073, 0.0131, 1};

/// Whether the whole swept capsule stays more than its radius to one side of the triangle's plane.
bool clearsPlane(const Capsule& capsule, Vec3 motion, const Triangle& triangle) {
  const Vec3 normal = triangle.areaNormal();
  const auto [low, high] = std::minmax({dot(capsule.a - triangle.a, normal), dot(capsule.b - triangle.a, normal)});
  const double travel = dot(motion, normal);
  const double gap = std::max(low + std::min(travel, 0.0), -high - std::max(travel, 0.0));
  return gap > 0 && gap * gap > capsule.radius * capsule.radius * dot(normal, normal);
}

/// Rules out what is clear of a capsule over a part of its sweep, at little cost. It works in a frame that is turned
/// about the vertical to the way of the sweep, so it fits an upright capsule closely.
class BroadPhase {
 public:
  BroadPhase(const Capsule& capsule, Vec3 motion)
      : ends_(boxAround(capsule.a, capsule.b)),
        shift_(motion),
        origin_(capsule.a),
        radius_(capsule.radius + 2 * kSkin),
        ahead_(dot(plan(motion), plan(motion)) > 1e-18 ? normalized(plan(motion)) : Vec2{1, 0}),
        turnedEnds_(boxAround(Vec3{}, turned(capsule.b - capsule.a))),
        turnedShift_(turned(motion)) {}

  /// In fractions of the motion.
  void narrowTo(Interval time) {
    const auto swept = [&](const Box3& ends, Vec3 shift) {
      const Box3 shifts = boxAround(shift * time.lo, shift * time.hi);
      return Box3{ends.lo + shifts.lo, ends.hi + shifts.hi};
    };
    start_ = time.lo;
    core_ = swept(turnedEnds_, turnedShift_);
    inWorld_ = swept(ends_, shift_);
  }
  void endAt(double time) { narrowTo({std::min(start_, time), time}); }
  [[nodiscard]] Box3 bounds() const { return inWorld_.grown(radius_); }

  [[nodiscard]] bool passes(const Box3& box) const {
    const Vec3 centre = turned(mix(box.lo, box.hi, 0.5) - origin_);
    const Vec3 size = box.size() * 0.5;
    const Vec2 slant{std::abs(ahead_.x), std::abs(ahead_.y)};
    const Vec3 half{dot(slant, plan(size)), slant.y * size.x + slant.x * size.y, size.z};
    return reaches(inWorld_, box) && reaches(core_, {centre - half, centre + half});
  }

  [[nodiscard]] bool passes(const Triangle& triangle) const {
    Box3 box = boxAround(turned(triangle.a - origin_), turned(triangle.b - origin_));
    box.add(turned(triangle.c - origin_));
    return reaches(core_, box);
  }

 private:
  [[nodiscard]] bool reaches(const Box3& core, const Box3& box) const {
    const auto gapAlong = [&](double Vec3::* axis) {
      const double gap = std::max(box.lo.*axis - core.hi.*axis, core.lo.*axis - box.hi.*axis);
      return gap + std::abs(gap);  // twice its positive part, with no branch to mispredict
    };
    const Vec3 gap{gapAlong(&Vec3::x), gapAlong(&Vec3::y), gapAlong(&Vec3::z)};
    return dot(gap, gap) <= 4 * radius_ * radius_;
  }
  [[nodiscard]] Vec3 turned(Vec3 v) const { return {dot(plan(v), ahead_), cross(ahead_, plan(v)), v.z}; }

  Box3 ends_;
  Vec3 shift_;
  Vec3 origin_;
  double radius_;
  Vec2 ahead_;
  Box3 turnedEnds_;
  Vec3 turnedShift_;
  double start_ = 0;
  Box3 inWorld_;  // round the axis, as core_ is in the turned frame
  Box3 core_;
};

/// Conservative advancement, no further than `latest`. The gap is convex in time, so a step of the gap over its closing
/// speed never overshoots, and a gap that has stopped closing never closes again.
std::optional<double> firstContact(const Capsule& capsule, Vec3 motion, const Triangle& triangle, double latest) {
  double fraction = 0;
  for (int round = 0; round < 64; ++round) {
    const Vec3 shift = motion * fraction;
    const PointPair nearest =
        nearestToTriangle(capsule.a + shift, capsule.b + shift, triangle.a, triangle.b, triangle.c);
    const double apart = std::sqrt(nearest.squaredGap());
    if (apart <= capsule.radius + kSkin) return fraction;
    const double closing = dot(motion, nearest.second - nearest.first) / apart;
    if (closing * (std::min(1.0, latest + 1e-4) - fraction) < apart - capsule.radius) return std::nullopt;
    fraction += (apart - capsule.radius) / closing;
  }
  return fraction;
}

/// What a ray's hits say of the place where it began.
enum class Verdict : std::uint8_t {
  kOutside,
  kInside,  ///< it has left more solids than it entered
  kUnsure,  ///< it first met a back with a front against it: solids side by side, or two-sided walls
};

Verdict verdictOf(const std::vector<RayHit>& hits, Vec3 direction, double reach) {
  int depth = 0;
  for (std::size_t i = 0; i < hits.size() && (i == 0 || hits[i].distance <= reach);) {
    for (const double end = hits[i].distance + kCoincident; i < hits.size() && hits[i].distance <= end; ++i) {
      depth += dot(hits[i].normal, direction) > 0 ? 1 : -1;
    }
    if (depth > 0) return Verdict::kInside;
  }
  const bool backFirst = std::ranges::any_of(hits, [&](const RayHit& hit) {
    return hit.distance <= hits[0].distance + kCoincident && dot(hit.normal, direction) > 0;
  });
  return backFirst ? Verdict::kUnsure : Verdict::kOutside;
}

/// Takes out both of each two hits in a row that `match`.
void erasePairs(std::vector<RayHit>& hits, const auto& match) {
  auto pair = hits.begin();
  while ((pair = std::adjacent_find(pair, hits.end(), match)) != hits.end()) pair = hits.erase(pair, pair + 2);
}

/// Takes out the hits of a sideways ray on sloping ground that says nothing of what the ray began in.
void eraseSlopes(std::vector<RayHit>& hits, Vec3 direction, bool hasCeiling, bool looksPast, const SolidList& solids) {
  const auto isLoose = [&](const RayHit& hit) { return solids.of(hit.triangle) >= solids.all.size(); };
  const auto areTwins = [&](const RayHit& a, const RayHit& b) {
    return b.distance - a.distance < kSkin && dot(a.normal, b.normal) < -0.999 && std::abs(a.normal.z) > 0.3 &&
           isLoose(a) && isLoose(b);
  };
  // The underside of a two-sided slope goes with its top, or it would count as the way into a solid.
  if (hasCeiling) erasePairs(hits, areTwins);
  // The slope that a rock is sunk into has no back to leave by, and a room under a hill is not inside it.
  std::erase_if(hits, [&](const RayHit& hit) {
    return hit.normal.z > 0.3 && isLoose(hit) && (hasCeiling || (looksPast && dot(hit.normal, direction) < 0));
  });
}

}  // namespace

Collision::Collision(const Sector& sector) : Collision(sector, &Object::blocks) {
  if (std::ranges::count(sector.objects, Tag::kGlass, &Object::tag) == 0) return;
  lessGlass_ = std::make_unique<Collision>(sector, [](const Object& object) { return object.tag == Tag::kNone; });
}

Collision::Collision(const Sector& sector, const std::function<bool(const Object&)>& includes)
    : sector_(sector),
      solids_(BoxTree::of(sector.solids.all, [](const Solid& solid) { return solid.bounds; })),
      onlyBrushes_(
          std::ranges::all_of(sector.objects, [](const Object& object) { return object.brush || !object.blocks(); })),
      finder_(std::make_unique<Finder>(sector, includes)) {}

Collision::~Collision() = default;

std::optional<RayHit> Collision::castRay(Vec3 origin, Vec3 direction, double reach) const {
  const std::vector<RayHit> hits = finder_->hitsAlong(origin, direction, reach, 0, kCoincident);
  if (hits.empty()) return std::nullopt;
  for (const RayHit& hit : hits) {
    if (hit.distance <= hits[0].distance + kCoincident && dot(hit.normal, direction) < 0) return hit;
  }
  return hits[0];
}

bool Collision::overlaps(const Sphere& sphere) const {
  return touches({sphere.centre, sphere.centre, sphere.radius}, {});
}

bool Collision::overlaps(const Capsule& capsule) const { return touches(capsule, {}); }

std::optional<SweepHit> Collision::sweep(const Sphere& sphere, Vec3 motion) const {
  return sweep(Capsule{sphere.centre, sphere.centre, sphere.radius}, motion);
}

bool Collision::surelyBlocks(Vec3 from, Vec3 to, Blockers* recent) const {
  return finder_->blocks(from, to, true, recent);
}

bool Collision::blocks(Vec3 from, Vec3 to, Blockers* recent) const { return finder_->blocks(from, to, false, recent); }

void Collision::forEachIn(const Box3& box, const std::function<void(const Triangle&)>& visit) const {
  finder_->index().forEach(
      box.grown(kSkin), [](const Box3& /*bounds*/) { return true; },
      [&](std::uint32_t index) {
        visit(sector_.triangles[index]);
        return true;
      });
}

std::optional<SweepHit> Collision::sweep(const Capsule& capsule, Vec3 motion,
                                         const std::function<bool(const Triangle&)>& counts) const {
  return findContact(capsule, motion, counts, true);
}

bool Collision::touches(const Capsule& capsule, Vec3 motion, const std::function<bool(const Triangle&)>& counts) const {
  return findContact(capsule, motion, counts, false).has_value();
}

std::optional<SweepHit> Collision::findContact(const Capsule& capsule, Vec3 motion,
                                               const std::function<bool(const Triangle&)>& counts,
                                               bool wantsFirst) const {
  // A long sweep is covered by a chain of boxes.
  const Vec3 extent{std::abs(motion.x), std::abs(motion.y), std::abs(motion.z)};
  const double aslant = extent.x + extent.y + extent.z - std::max({extent.x, extent.y, extent.z});
  const int links = static_cast<int>(std::clamp(std::ceil(aslant / std::max(5 * capsule.radius, 0.5)), 1.0, 1024.0));
  std::optional<SweepHit> first;
  BroadPhase broad(capsule, motion);
  const auto test = [&](std::uint32_t index) {
    const Triangle& triangle = sector_.triangles[index];
    if (clearsPlane(capsule, motion, triangle) || !broad.passes(triangle) || (counts && !counts(triangle))) return true;
    const auto fraction = firstContact(capsule, motion, triangle, first ? first->fraction : 1);
    if (!fraction || (first && std::tie(first->fraction, first->triangle) <= std::tie(*fraction, index))) return true;
    first = SweepHit{*fraction, index};
    broad.endAt(*fraction);
    return wantsFirst;
  };
  for (int link = 0; link < links && (!first || (wantsFirst && first->fraction * links >= link)); ++link) {
    broad.narrowTo({static_cast<double>(link) / links, static_cast<double>(link + 1) / links});
    finder_->index().forEach(broad.bounds(), [&](const Box3& bounds) { return broad.passes(bounds); }, test);
  }
  return first;
}

double Collision::driftOfUpwardRays() const { return length(plan(kUp)) * finder_->height(); }

bool Collision::holds(std::uint32_t solid, Vec3 point, std::vector<RayHit> hits) const {
  const Vec3 up = normalized(kUp);
  const auto isOther = [&](const RayHit& hit) { return sector_.solids.of(hit.triangle) != solid; };
  const double top = 1.001 * (sector_.solids.all[solid].bounds.hi.z - point.z) + kCoincident;
  // Only if need be, since a welded tower is one solid, and each storey would count all those above it.
  if (top > kNestedSolidReach && std::ranges::all_of(hits, isOther)) {
    hits = finder_->hitsAlong(point, up, top, top, kCoincident);
  }
  std::erase_if(hits, isOther);
  if (sector_.solids.all[solid].volume < 0) return !hits.empty() && dot(hits[0].normal, up) < 0;
  return verdictOf(hits, up, kInfinity) == Verdict::kInside;
}

bool Collision::insideSolid(Vec3 point) const {
  double sideways = 0;
  return insideSolid(point, sideways);
}

bool Collision::insideSolid(Vec3 point, double& sideways) const {
  static constexpr std::array<Vec3, 8> kSideways{{{1, 0.0171, 0.0113},
                                                  {-1, 0.0097, 0.0113},
                                                  {0.0157, 1, 0.0113},
                                                  {0.0083, -1, 0.0113},
                                                  {1, 0.93, 0.0151},
                                                  {-1, -0.91, 0.0151},
                                                  {-0.94, 1, 0.0151},
                                                  {0.92, -1, 0.0151}}};
  bool hasCeiling = false;
  const auto leadsOutOfRoom = [&](const RayHit& hit, Vec3 direction) {
    return dot(hit.normal, direction) > 0 && sector_.solids.of(hit.triangle) == kHollow;
  };
  const auto look = [&](Vec3 ray, double reach) {
    const Vec3 direction = normalized(ray);
    std::vector<RayHit> hits = finder_->hitsAlong(point, direction, kInfinity, reach + kCoincident, kCoincident);
    if (!hits.empty() && leadsOutOfRoom(hits[0], direction)) hits.clear();
    if (ray == kUp) return verdictOf(hits, direction, reach);
    sideways = std::max({sideways, reach, hits.empty() ? kInfinity : hits[0].distance});
    eraseSlopes(hits, direction, hasCeiling, reach > 0, sector_.solids);
    return verdictOf(hits, direction, reach);
  };
  sideways = 0;
  bool anyFacesOut = false;
  solids_.forEach({point, point},
                  [&](std::uint32_t solid) { anyFacesOut = anyFacesOut || sector_.solids.all[solid].volume > 0; });
  if (onlyBrushes_ && !anyFacesOut) return false;
  const Vec3 up = normalized(kUp);
  const std::vector<RayHit> overhead =
      finder_->hitsAlong(point, up, kInfinity, kNestedSolidReach + kCoincident, kCoincident);
  if (overhead.empty()) return false;
  std::optional<double> least;  // of the volumes
  solids_.forEach({point, point}, [&](std::uint32_t solid) {
    const double volume = sector_.solids.all[solid].volume;
    const bool less = !least || std::pair(std::abs(volume), -volume) < std::pair(std::abs(*least), -*least);
    if (anyFacesOut && less && holds(solid, point, overhead)) least = volume;
  });
  if (least > 0.0 || onlyBrushes_) return least > 0.0;
  if (leadsOutOfRoom(overhead[0], up)) return false;

  const Verdict above = verdictOf(overhead, up, kNestedSolidReach);
  if (above == Verdict::kOutside || (above == Verdict::kUnsure && look(kUp, kInfinity) != Verdict::kInside)) {
    return false;
  }
  hasCeiling = verdictOf(overhead, up, 0) == Verdict::kOutside;
  // Ground that is under a hill on three sides is buried, though a gap in the hill may show on the fourth.
  const auto isBackOfSlope = [&](const std::optional<RayHit>& hit, Vec3 direction) {
    return hit && hit->normal.z > 0.3 && hit->normal.z < 0.99 && dot(hit->normal, direction) > 0;
  };
  const auto leavesBySlope = [&](Vec3 ray) { return isBackOfSlope(castRay(point, normalized(ray)), ray); };
  if (!hasCeiling && isBackOfSlope(overhead[0], up) &&
      std::ranges::count_if(std::span(kSideways).first(4), leavesBySlope) >= 3) {
    sideways = kInfinity;
    return true;
  }
  InlineVector<Vec3, kSideways.size()> unsure;
  std::size_t rays = 4;
  for (std::size_t i = 0; i < rays; ++i) {
    const Vec3 ray = kSideways.at(i);
    Verdict verdict = look(ray, 0);
    if (verdict == Verdict::kOutside) {
      verdict = look(ray, kNestedSolidReach);
      rays = kSideways.size();  // a back behind other things may be a lone face, so ask for more evidence
    }
    if (verdict == Verdict::kOutside) return false;
    if (verdict == Verdict::kUnsure) unsure.push_back(ray);
  }
  // A row of solids, however long, ends in a bare back. A row of two-sided walls does not.
  const auto endsWithin = [&](double reach) {
    return std::ranges::any_of(unsure, [&](Vec3 ray) { return look(ray, reach) == Verdict::kInside; });
  };
  // Most rows are short, and a ray with no limit gathers hits right across the level.
  return unsure.empty() || endsWithin(kNestedSolidReach) || endsWithin(kInfinity);
}

}  // namespace navbake
