#include "bake/surface/rim.h"

#include <algorithm>
#include <array>
#include <span>

#include "bake/surface/steep.h"

namespace navbake {
namespace {

/// A steep face that rises more than this beside the ground makes a wall of what would be a ledge, in metres.
constexpr double kLeastRise = 0.01;

/// Risers that are nearer together than this count as one, in metres.
constexpr double kLeastTread = 0.07;

/// Calls keep(part) for each part of `whole` that is in none of the sorted `holes` and is not negligibly short.
template <class Keep>
void forEachPartOutside(Interval whole, std::span<const Interval> holes, Keep keep) {
  for (const Interval hole : holes) {
    if (hole.lo >= whole.hi) break;
    if (hole.lo - whole.lo >= kShortest) keep(Interval{whole.lo, hole.lo});
    whole.lo = std::max(whole.lo, hole.hi);
  }
  if (whole.size() >= kShortest) keep(whole);
}

/// A side of a piece, as a frame: x runs along it in metres, y outward, and z up from the ground on the side.
struct Side {
  Vec3 origin;
  Vec2 along;
  Vec2 outward;
  double size;
  double climb;  // per metre along
  Box2 reach;

  Side(Vec3 from, Vec3 to)
      : origin(from),
        along(normalized(plan(to - from))),
        outward(-leftOf(along)),
        size(distance(plan(from), plan(to))),
        climb((to.z - from.z) / size),
        reach(boxAround(plan(from), plan(to)).grown(kCrack)) {}

  [[nodiscard]] Vec2 toLocal(Vec2 p) const { return {dot(p - plan(origin), along), dot(p - plan(origin), outward)}; }
  [[nodiscard]] Vec2 toWorld(Vec2 local) const { return plan(origin) + along * local.x + outward * local.y; }
  [[nodiscard]] double heightAt(double x) const { return origin.z + climb * x; }
  [[nodiscard]] Vec3 pointAt(double x) const { return atHeight(toWorld({x, 0}), heightAt(x)); }
};

class Surveyor {
 public:
  Surveyor(std::uint32_t index, const Ground& ground, const std::vector<bool>& ignored, const Faces& faces,
           const AgentProfile& agent)
      : ground_(ground),
        pieces_(ground.pieces()),
        piece_(pieces_[index]),
        step_(agent.step + kHeightSlack),
        headroom_(agent.height - 2 * kHeightSlack),
        leastWalkable_(leastWalkableUpward(agent)) {
    const Box2 area = plan(piece_.bounds).grown(kCrack);
    const double low = piece_.bounds.lo.z;
    const double high = piece_.bounds.hi.z;
    nearPieces_.reserve(32);
    ground.tree().forEach(column(area, low - step_, high + step_), [&](std::uint32_t i) {
      if (i != index && !ignored[i]) nearPieces_.push_back(i);
    });
    nearFaces_.reserve(32);
    // The ground beside a side is taken to be level with it, so a face may be this much higher over that than the
    // plane.
    const double slack = kCrack * length(piece_.plane.gradient);
    faces.tree.forEach(column(area, low + std::min(kLeastRise, step_), high + agent.height), [&](std::uint32_t i) {
      nearFaces_.push_back(&faces.all[i]);
      const auto isTall = [&](Vec3 corner) { return corner.z - piece_.plane.at(plan(corner)) + slack >= step_; };
      if (std::ranges::any_of(faces.all[i].corners, isTall)) std::swap(nearFaces_[tallFaces_++], nearFaces_.back());
    });
  }

  Rim run() {
    rim_.outline.reserve(2 * piece_.outline.size());
    for (std::size_t i = 0; i < piece_.outline.size(); ++i) {
      const Vec2 from = piece_.outline[i];
      const Vec2 to = piece_.outline[nextIndex(i, piece_.outline.size())];
      rim_.outline.push_back(snapped(from));
      if (distance(from, to) >= kShortest) survey(Side(piece_.plane.lift(from), piece_.plane.lift(to)));
    }
    return std::move(rim_);
  }

 private:
  void survey(const Side& side) {
    findFaces(side, {{0, -kWeld / 2}, {side.size, kContact + kWeld / 2}}, false, walls_);
    for (const Interval wall : walls_) addBorder(side, wall, BorderKind::kWall);
    settled_ = walls_;
    findSeams(side);
    unite(settled_, kShortest);
    open_.clear();
    forEachPartOutside({0, side.size}, settled_, [&](Interval part) { open_.push_back(part); });
    for (const Interval part : open_) surveyOpenPart(side, part);
  }

  /// Sets `found` to where faces stand in the agent's way over a `strip` of the side's frame.
  void findFaces(const Side& side, const Box2& strip, bool withSteepFeet, std::vector<Interval>& found) {
    found.clear();
    for (const Face* face : std::span(nearFaces_).first(withSteepFeet ? nearFaces_.size() : tallFaces_)) {
      if (!plan(face->bounds).touches(side.reach)) continue;
      const auto localOf = [&](Vec3 corner) {
        const Vec2 local = side.toLocal(plan(corner));
        return atHeight(local, corner.z - side.heightAt(local.x));
      };
      const auto& corners = face->corners;
      const std::array local{localOf(corners[0]), localOf(corners[1]), localOf(corners[2]), localOf(corners.back())};
      const Box3 extent = boxAround(local);
      const bool steep = withSteepFeet && face->facesUp() && face->normal.z < leastWalkable_;
      const double lowest = steep ? kLeastRise : step_ + kHeightSlack;
      if (!extent.touches(column(strip, lowest, headroom_))) continue;
      part_.clear();
      for (std::size_t i = 0; i < corners.size(); ++i) part_.push_back(local[i]);
      if (clip(part_, [&](Vec3 p) { return p.z - lowest; }) && clipToBox(part_, strip) &&
          clip(part_, [&](Vec3 p) { return headroom_ - p.z; })) {
        const Box3 box = boxAround(part_);
        if (box.size().x > kGridSpacing) found.push_back({box.lo.x, box.hi.x});
      }
    }
    unite(found, kShortest);
  }

  void findSeams(const Side& side) {
    const Vec2 from = side.toWorld({0, kContact});
    const Vec2 to = side.toWorld({side.size, kContact});
    const Box2 probe = boxAround(from, to).grown(kGridSpacing);
    joints_.clear();
    for (const std::uint32_t index : nearPieces_) {
      const Piece& other = pieces_[index];
      if (!plan(other.bounds).touches(probe)) continue;
      Interval span = spanInside(other.outline, from, to);
      if (span.empty()) continue;
      keepWithinStep(span, other.plane.at(side.toWorld({0, 0})) - side.heightAt(0),
                     other.plane.at(side.toWorld({side.size, 0})) - side.heightAt(side.size));
      if (span.empty() || isOnCliff(side, span.middle() * side.size, other)) continue;
      settled_.push_back({span.lo * side.size, span.hi * side.size});
      forEachPartOutside(settled_.back(), walls_, [&](Interval part) {
        rim_.seams.push_back({index, {side.toWorld({part.lo, 0}), side.toWorld({part.hi, 0})}});
      });
      for (const Vec2 corner : other.outline) {
        const Vec2 local = side.toLocal(corner);
        if (std::abs(local.y) < kGridSpacing && local.x > kGridSpacing && local.x < side.size - kGridSpacing) {
          joints_.emplace_back(local.x, snapped(corner));
        }
      }
    }
    std::ranges::sort(joints_, {}, &std::pair<double, Vec2>::first);
    for (const auto& joint : joints_) rim_.outline.push_back(joint.second);
  }

  /// Whether the riser between this piece and another is followed so closely by more that they add up to a cliff.
  [[nodiscard]] bool isOnCliff(const Side& side, double along, const Piece& other) const {
    const double own = side.heightAt(along);
    const double beside = other.plane.at(side.toWorld({along, 0}));
    if (std::abs(own - beside) < 2 * kLeastRise || piece_.footing != Footing::kWalkable ||
        other.footing != Footing::kWalkable) {
      return false;
    }
    const Vec2 below = side.toWorld({along, own > beside ? kLeastTread : -kLeastTread});
    const double top = std::max(own, beside);
    double highest = -kInfinity;
    ground_.tree().forEach(column({below, below}, top - 4 * step_, top + step_), [&](std::uint32_t i) {
      const Piece& piece = pieces_[i];
      if (!encloses(piece.outline, below)) return;
      // Carried back to the riser, so that a slope at its foot adds nothing.
      const double height = piece.plane.at(piece.footing == Footing::kWalkable ? side.toWorld({along, 0}) : below);
      if (height < top + step_) highest = std::max(highest, height);
    });
    return highest > -kInfinity && highest < top - step_;
  }

  void keepWithinStep(Interval& span, double riseAtZero, double riseAtOne) const {
    span.keepNonNegative(step_ - riseAtZero, step_ - riseAtOne);
    if (!span.empty()) span.keepNonNegative(step_ + riseAtZero, step_ + riseAtOne);
  }

  /// Nothing touches this part of the side: it is a crack, a ledge, or a wall that stands a little way off.
  void surveyOpenPart(const Side& side, Interval part) {
    const Box2 strip{{part.lo, 0}, {part.hi, kCrack}};
    settled_.clear();
    for (const std::uint32_t index : nearPieces_) {
      if (plan(pieces_[index].bounds).touches(side.reach)) bridgeTo(index, side, strip);
    }
    unite(settled_, kShortest);
    findFaces(side, strip, true, walls_);
    forEachPartOutside(part, settled_, [&](Interval border) {
      for (const Interval wall : walls_) addBorder(side, wall.within(border), BorderKind::kWall);
      forEachPartOutside(border, walls_, [&](Interval ledge) { addBorder(side, ledge, BorderKind::kLedge); });
    });
  }

  void bridgeTo(std::uint32_t index, const Side& side, const Box2& strip) {
    const Piece& other = pieces_[index];
    Convex shore;
    for (const Vec2 corner : other.outline) shore.push_back(side.toLocal(corner));
    if (!clipToBox(shore, strip)) return;
    const Box2 box = boxAround(shore);
    if (box.size().x < kShortest || box.hi.y < kContact) return;
    // The far piece is convex, so the line between its nearest points at either end lies on it.
    Vec2 first{box.lo.x, kInfinity};
    Vec2 last{box.hi.x, kInfinity};
    for (const Vec2 p : shore) {
      if (p.x < first.x + kGridSpacing) first.y = std::min(first.y, p.y);
      if (p.x > last.x - kGridSpacing) last.y = std::min(last.y, p.y);
    }
    Interval span;
    keepWithinStep(span, other.plane.at(side.toWorld(first)) - side.heightAt(first.x),
                   other.plane.at(side.toWorld(last)) - side.heightAt(last.x));
    if (span.empty() || isOnCliff(side, mix(first.x, last.x, span.middle()), other)) return;
    findFaces(side, {{first.x, 0}, {last.x, std::max(first.y, last.y)}}, false, walls_);
    forEachPartOutside({mix(first.x, last.x, span.lo), mix(first.x, last.x, span.hi)}, walls_, [&](Interval part) {
      const auto farEnd = [&](double x) {
        return side.toWorld({x, mix(first.y, last.y, (x - first.x) / (last.x - first.x)) + kGridSpacing});
      };
      const Vec2 gradient = side.along * side.climb;
      Piece bridge{
          .outline = {side.toWorld({part.lo, 0}), farEnd(part.lo), farEnd(part.hi), side.toWorld({part.hi, 0})},
          .plane = {gradient, side.origin.z - dot(gradient, plan(side.origin))},
          .object = piece_.object,
          .footing = Footing::kGap};
      bridge.updateBounds();
      rim_.bridges.push_back({bridge, index});
      settled_.push_back(part);
    });
  }

  void addBorder(const Side& side, Interval part, BorderKind kind) {
    if (part.size() >= kShortest) rim_.borders.push_back({side.pointAt(part.lo), side.pointAt(part.hi), kind});
  }

  const Ground& ground_;
  const std::vector<Piece>& pieces_;
  const Piece& piece_;
  double step_;
  double headroom_;
  double leastWalkable_;
  std::vector<std::uint32_t> nearPieces_;
  std::vector<const Face*> nearFaces_;
  std::size_t tallFaces_ = 0;  // those that rise more than a step come first
  Rim rim_;

  // Scratch space for one side.
  std::vector<Interval> walls_;
  std::vector<Interval> settled_;
  std::vector<Interval> open_;
  std::vector<std::pair<double, Vec2>> joints_;
  Convex3 part_;
};

}  // namespace

Rim surveyRim(std::uint32_t index, const Ground& ground, const std::vector<bool>& ignored, const Faces& faces,
              const AgentProfile& agent) {
  return Surveyor(index, ground, ignored, faces, agent).run();
}

}  // namespace navbake
