#include "bake/surface/body_clearance.h"

#include "bake/core/parallel.h"
#include "bake/geometry/distance.h"
#include "bake/geometry/offset.h"
#include "bake/geometry/region_index.h"
#include "bake/surface/body.h"

namespace navbake {
namespace {

/// A corner of barred ground may stand out by this share of the radius. With more, polygons grow in number.
constexpr double kTipShare = 0.01;

/// Whether a convex polygon with some area holds the points, give or take rounding.
bool holdsAll(std::span<const Vec2> polygon, std::span<const Vec2> points) {
  Vec2 before = polygon.back();
  for (const Vec2 corner : polygon) {
    const auto isOutside = [&](Vec2 p) { return cross(corner - before, p - before) < -1e-12; };
    if (std::ranges::any_of(points, isOutside)) return false;
    before = corner;
  }
  return signedArea(polygon) > kShortest * kShortest;
}

/// The search over one piece.
class TouchFinder {
 public:
  TouchFinder(const Piece& floor, const Body& body, const RegionIndex& region, Region& areas)
      : floor_(floor), body_(body), region_(region), areas_(areas), standable_(floor.outline) {}

  /// Whether the region leaves no place on the floor.
  [[nodiscard]] bool isIdle() const { return standable_.empty(); }

  /// Nothing lower than this over the floor's plane can reach the capsule.
  [[nodiscard]] double harmless() const { return harmless_; }

  /// Adds the part of the floor on which the body touches a convex obstacle. That part is convex too, so it is found
  /// by cutting off, along a tangent, each corner at which the body is clear.
  void add(std::span<const Vec3> obstacle, Vec3 normal) {
    if (standable_.empty()) return;
    const Box2 reach = boxOfHighPart(obstacle).grown(body_.radius);
    if (!reach.touches(bounds_)) return;
    Convex area = standable_;
    if (!keepWithinReach(area, obstacle[0], normal) || !keepWithinReach(area, obstacle[0], -normal) ||
        !clipToBox(area, reach)) {
      return;
    }
    if (!narrowed_) {
      // Most obstacles are walls, which the region keeps clear of already.
      narrowed_ = true;
      if (!region_.narrow(standable_)) standable_.clear();
      bounds_ = boxAround(standable_);
      add(obstacle, normal);
      return;
    }
    if (isBarred(area)) return;
    if (!cutClearCorners(area, obstacle, normal)) return;
    if (area.size() < 3 || isBarred(area) || !region_.narrow(area)) return;
    areas_.emplace_back(area.begin(), area.end());
    boxes_.push_back(boxAround(area).grown(1e-9));
  }

 private:
  /// Returns whether any of the area is left.
  bool cutClearCorners(Convex& area, std::span<const Vec3> obstacle, Vec3 normal) const {
    InlineVector<Vec2, Convex::kCapacity> kept;
    while (area.size() < Convex::kCapacity - 2 && kept.size() < Convex::kCapacity) {
      const Vec2* corner = std::ranges::find_if(area, [&](Vec2 p) { return std::ranges::find(kept, p) == kept.end(); });
      if (corner == area.end()) break;
      const Capsule capsule = body_.at(floor_.plane.lift(*corner));
      const PointPair nearest = nearestToConvex(capsule.a, capsule.b, obstacle, normal);
      const bool touches = nearest.squaredGap() <= body_.radius * body_.radius;
      const Vec3 away = touches ? Vec3{} : normalized(nearest.first - nearest.second);
      if (touches || onlyBlunts(area, *corner, nearest.second, away)) {
        kept.push_back(*corner);
      } else if (!keepWithinReach(area, nearest.second, away)) {
        return false;
      }
    }
    return true;
  }

  /// Whether a cut would take just the tip off a corner, and so leave two for little gain.
  [[nodiscard]] bool onlyBlunts(const Convex& area, Vec2 corner, Vec3 point, Vec3 away) const {
    const double perMetre = length(plan(away) + floor_.plane.gradient * away.z);
    return -reachBehind(corner, point, away) <= body_.give() + kTipShare * body_.radius * perMetre &&
           std::ranges::all_of(area,
                               [&](Vec2 p) { return p == corner || reachBehind(p, point, away) >= -body_.give(); });
  }

  /// Neighbouring obstacles bar much the same ground, and overlaps are dear to unite.
  [[nodiscard]] bool isBarred(const Convex& area) const {
    const Box2 box = boxAround(area);
    for (std::size_t i = 0; i < boxes_.size(); ++i) {
      if (boxes_[i].contains(box.lo) && boxes_[i].contains(box.hi) && holdsAll(areas_[i], area)) return true;
    }
    return false;
  }

  [[nodiscard]] Box2 boxOfHighPart(std::span<const Vec3> obstacle) const {
    const auto riseOf = [&](Vec3 corner) { return corner.z - floor_.plane.at(plan(corner)) - harmless_; };
    Box2 box;
    Vec3 before = obstacle.back();
    for (const Vec3 corner : obstacle) {
      const double rise = riseOf(corner);
      const double riseBefore = riseOf(before);
      if (rise > 0) box.add(plan(corner));
      if ((rise > 0) != (riseBefore > 0)) box.add(plan(mix(corner, before, rise / (rise - riseBefore))));
      before = corner;
    }
    return box;
  }

  /// How far the body at `feet` reaches behind the plane through `point` whose unit normal is `away`, less its give.
  [[nodiscard]] double reachBehind(Vec2 feet, Vec3 point, Vec3 away) const {
    const Capsule capsule = body_.at(floor_.plane.lift(feet));
    return body_.radius - body_.give() - dot((away.z > 0 ? capsule.a : capsule.b) - point, away);
  }

  bool keepWithinReach(Convex& area, Vec3 point, Vec3 away) const {
    return clip(area, [&](Vec2 p) { return reachBehind(p, point, away); });
  }

  const Piece& floor_;
  const Body& body_;
  const RegionIndex& region_;
  Region& areas_;
  std::vector<Box2> boxes_;  // of those
  Convex standable_;
  Box2 bounds_ = plan(floor_.bounds());  // of that
  double harmless_ = body_.bottom + body_.radius -
                     (body_.radius - body_.give()) * std::sqrt(1 + dot(floor_.plane.gradient, floor_.plane.gradient));
  bool narrowed_ = false;
};

enum class Obstacles : std::uint8_t { kAll, kOverhead };

class LayerSearch {
 public:
  LayerSearch(const Region& region, const Layer& layer, const GroundMesh& groundMesh, const Faces& faces,
              const AgentProfile& agent)
      : region_(region),
        bounds_(boundsOf(region)),
        layer_(layer),
        groundMesh_(groundMesh),
        ground_(groundMesh.ground),
        faces_(faces),
        agent_(agent) {}

  [[nodiscard]] Region run() const {
    return parallelCollect<Ring>(layer_.pieces.size(), [&](std::size_t k, Region& found) {
      const Piece& floor = ground_.pieces()[layer_.pieces[k]];
      if (!region_.comesNear(plan(floor.bounds()).grown(kSameGround))) return;
      for (const Seam& seam : groundMesh_.contours[layer_.pieces[k]].seams) {
        if (const auto strip = stripPastStep(seam, floor)) append(found, touchesOver(*strip, Obstacles::kOverhead));
      }
      Region touching = touchesOver(floor);
      if (touching.empty()) return;
      const Region rested = whereFeetRest(floor, boundsOf(touching));
      append(found, rested.empty() ? std::move(touching) : subtract(touching, rested));
    });
  }

 private:
  /// Where, near `area` of a floor, the body is clear with its feet on the next step up.
  [[nodiscard]] Region whereFeetRest(const Piece& floor, const Box2& area) const {
    Region clear;
    const Box3 near = column(area.grown(body_.toeReach()), floor.bounds().lo.z, floor.bounds().hi.z + agent_.step);
    ground_.tree().forEach(near, [&](std::uint32_t index) {
      for (const Seam& seam : groundMesh_.contours[index].seams) {
        const auto rest = restBefore(seam, ground_.pieces()[index]);
        if (!rest || !plan(rest->bounds()).touches(area)) continue;
        const auto withinStep = [&](Vec2 p) {
          return rest->plane.at(p) > floor.plane.at(p) &&
                 rest->plane.at(p) - floor.plane.at(p) <= agent_.step + kHeightSlack;
        };
        if (!std::ranges::all_of(rest->outline, withinStep)) continue;
        Region touching = touchesOver(*rest);
        // Where treads run together, a controller would ride up on later ones, far over the feet.
        Piece lowest = *rest;
        lowest.plane = {floor.plane.gradient, floor.plane.offset + std::min(agent_.step, body_.radius) / 4};
        if (lowest.bounds().hi.z < rest->bounds().lo.z) append(touching, touchesOver(lowest));
        append(clear, subtract({Ring(rest->outline.begin(), rest->outline.end())}, touching));
      }
    });
    return clear;
  }

  /// If the seam is a step up onto a tread that is deep enough: the strip before it, at the tread's height.
  [[nodiscard]] std::optional<Piece> restBefore(const Seam& seam, const Piece& floor) const {
    const Piece& tread = ground_.pieces()[seam.other];
    const auto& [from, to] = seam.along;
    const Vec3 edge = tread.plane.lift(mix(from, to, 0.5));
    if (edge.z - floor.plane.at(plan(edge)) < kShortest || floor.footing == Footing::kGap) return std::nullopt;
    const Vec2 along = normalized(to - from);
    const double shallowestTread = 0.71 * body_.toeReach();  // 14 cm for a person
    const Piece* ahead = ground_.pieceAt(edge - atHeight(leftOf(along) * shallowestTread, 0), agent_.step / 4);
    const double underToe = tread.plane.at(plan(edge) - leftOf(along) * body_.toeReach());
    if (ahead == nullptr || underToe - floor.plane.at(plan(edge)) > agent_.step + kHeightSlack) return std::nullopt;
    return stripBeside(seam.along, 0.9 * body_.toeReach(), tread);
  }

  /// If the seam is a step down: the strip beyond it, at the floor's height. Feet do not drop the instant that the
  /// centre passes an edge, any more than they fall into a crack, so the head must clear there too.
  [[nodiscard]] std::optional<Piece> stripPastStep(const Seam& seam, const Piece& floor) const {
    constexpr double kLeastDrop = 0.02;
    const Vec2 middle = mix(seam.along.from, seam.along.to, 0.5);
    if (floor.plane.at(middle) - ground_.pieces()[seam.other].plane.at(middle) < kLeastDrop) return std::nullopt;
    return stripBeside({seam.along.to, seam.along.from}, std::min(0.7 * kSameGround, body_.radius / 4), floor);
  }

  /// A strip to the left of `edge`, at the height that a piece has along it, and a little over to cover the welds.
  static Piece stripBeside(const Segment& edge, double width, const Piece& piece) {
    const Vec2 along = normalized(edge.to - edge.from);
    const Vec2 first = edge.from - (along + leftOf(along)) * kShortest;
    const Vec2 last = edge.to + (along - leftOf(along)) * kShortest;
    const Vec2 across = leftOf(along) * (width + kShortest);
    const Vec2 gradient = along * dot(along, piece.plane.gradient);
    return {.outline = {first, last, last + across, first + across},
            .plane = {gradient, piece.plane.at(edge.from) - dot(gradient, edge.from)},
            .roughness = piece.roughness};
  }

  [[nodiscard]] Region touchesOver(const Piece& floor, Obstacles obstacles = Obstacles::kAll) const {
    const Box3 own = floor.bounds();
    const Box2 used = plan(own).within(bounds_);
    if (used.empty()) return {};
    Region found;
    const Box2 near = used.grown(body_.radius);
    const Body body{body_.radius, body_.bottom - floor.roughness, body_.top + floor.roughness};
    TouchFinder finder(floor, body, region_, found);
    const auto addCap = [&](const Lump& lump, double height) {
      InlineVector<Vec3, Convex::kCapacity> cap;
      for (const Vec2 corner : lump.outline) cap.push_back(atHeight(corner, height));
      finder.add(cap, {0, 0, 1});
    };
    const double harmless = finder.harmless();
    double lowest = own.lo.z;
    double highest = own.hi.z;
    const Box3 space = column(near, own.lo.z - agent_.height, own.hi.z + agent_.height);
    // Ground that is level with the floor changes nothing, and there may be a great deal of it.
    const double fall = length(floor.plane.gradient) * 2 * body_.radius;
    const double harmful = own.lo.z - fall + harmless - agent_.step / 2;
    const auto matters = [&](const Box3& box) {
      return box.lo.z < lowest - kWeld || box.hi.z > std::min(highest + kWeld, harmful);
    };
    ground_.tree().forEachWhere(space, matters, [&](std::uint32_t i) {
      if (finder.isIdle()) return;
      const Piece& other = ground_.pieces()[i];
      const Box3 theirs = other.bounds();
      const auto rises = [&](Vec2 p) { return other.plane.at(p) + other.roughness - floor.plane.at(p) > harmless; };
      const bool higher =
          obstacles == Obstacles::kAll && other.footing != Footing::kGap && std::ranges::any_of(other.outline, rises);
      if ((!higher && theirs.lo.z >= lowest && theirs.hi.z <= highest) || !layer_.has(i)) return;
      lowest = std::min(lowest, theirs.lo.z);
      highest = std::max(highest, theirs.hi.z);
      if (!higher) return;
      InlineVector<Vec3, Convex::kCapacity> obstacle;
      for (const Vec2 corner : other.outline) obstacle.push_back(raised(other.plane.lift(corner), other.roughness));
      finder.add(obstacle, normalized(atHeight(-other.plane.gradient, 1)));
    });

    if (finder.isIdle()) return {};

    // A low rail, or a steep or flipped face, is stepped over on its own floor, but may stand higher than that over
    // this one.
    const Box3 low = column(near, own.lo.z + body_.bottom + body_.give(), highest + agent_.step);
    if (obstacles == Obstacles::kAll && low.lo.z < low.hi.z) {
      faces_.tree.forEach(low, [&](std::uint32_t i) {
        const Face& face = faces_.all[i];
        if (face.normal.z < leastWalkable_) finder.add(face.corners, face.normal);
      });
      faces_.lumpTree.forEach(low, [&](std::uint32_t i) {
        if (const Lump& lump = faces_.lumps[i]; lump.bounds.hi.z <= low.hi.z) addCap(lump, lump.bounds.hi.z);
      });
    }
    // What is over open ground is at least the agent's height above it. Anything lower stands beyond a border.
    const Box3 overhead = column(near, lowest + agent_.height - kHeightSlack, own.hi.z + body.top - body_.give());
    if (overhead.lo.z < overhead.hi.z) {
      faces_.tree.forEach(overhead, [&](std::uint32_t i) { finder.add(faces_.all[i].corners, faces_.all[i].normal); });
      faces_.lumpTree.forEach(overhead, [&](std::uint32_t i) {
        if (const Lump& lump = faces_.lumps[i]; lump.bounds.lo.z >= overhead.lo.z) addCap(lump, lump.bounds.lo.z);
      });
    }
    return found.empty() ? found : grownRings(smoothed(found, 0), kWeld);
  }

  RegionIndex region_;
  Box2 bounds_;
  const Layer& layer_;
  const GroundMesh& groundMesh_;
  const Ground& ground_;
  const Faces& faces_;
  const AgentProfile& agent_;
  Body body_ = Body::of(agent_);
  double leastWalkable_ = leastWalkableUpward(agent_);
};

}  // namespace

Region whereBodyTouches(const Region& region, const Layer& layer, const GroundMesh& groundMesh, const Faces& faces,
                        const AgentProfile& agent) {
  return LayerSearch(region, layer, groundMesh, faces, agent).run();
}

}  // namespace navbake
