#include "bake/surface/contour.h"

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

/// A side of a piece, as a frame: x runs along it in metres, y outward, and z up from the ground on the side.
struct Side {
  Vec3 origin;
  Vec2 along;
  Vec2 outward;
  double size;
  double climb;  // per metre along

  Side(Vec3 from, Vec3 to)
      : origin(from),
        along(normalized(plan(to - from))),
        outward(-leftOf(along)),
        size(distance(plan(from), plan(to))),
        climb((to.z - from.z) / size) {}

  [[nodiscard]] Vec2 toLocal(Vec2 p) const { return {dot(p - plan(origin), along), dot(p - plan(origin), outward)}; }
  [[nodiscard]] Vec2 toWorld(Vec2 local) const { return plan(origin) + along * local.x + outward * local.y; }
  [[nodiscard]] Box2 boxOf(const Box2& strip) const {
    return boxAround(std::array{toWorld(strip.lo), toWorld(Vec2{strip.lo.x, strip.hi.y}), toWorld(strip.hi),
                                toWorld(Vec2{strip.hi.x, strip.lo.y})});
  }
  [[nodiscard]] double heightAt(double x) const { return origin.z + climb * x; }
  [[nodiscard]] Vec3 pointAt(double x) const { return atHeight(toWorld({x, 0}), heightAt(x)); }
};

class Surveyor {
 public:
  Surveyor(std::uint32_t index, const Ground& ground, const std::vector<bool>& ignored, const Faces& faces,
           const AgentProfile& agent)
      : index_(index),
        ground_(ground),
        ignored_(ignored),
        faces_(faces),
        pieces_(ground.pieces()),
        piece_(pieces_[index]),
        bounds_(piece_.bounds()),
        slack_(piece_.roughness),
        step_(agent.step + kHeightSlack),
        headroom_(agent.height - 2 * kHeightSlack + slack_),
        crack_(crackOf(agent)),
        leastWalkable_(leastWalkableUpward(agent)) {
    nearPieces_.reserve(32);
    nearFaces_.reserve(32);
    const Box2 area = plan(bounds_).grown(kContact + kWeld);
    gatherPieces(area);
    gatherFaces(area, step_ - slack_ - 2 * kContact * length(piece_.plane.gradient));
  }

  Contour run() {
    contour_.outline.reserve(2 * piece_.outline.size());
    for (std::size_t i = 0; i < piece_.outline.size(); ++i) {
      const Vec2 from = piece_.outline[i];
      const Vec2 to = piece_.outline[nextIndex(i, piece_.outline.size())];
      contour_.outline.push_back(snapped(from));
      if (distance(from, to) >= kShortest) survey(Side(piece_.plane.lift(from), piece_.plane.lift(to)));
    }
    for (const auto& [side, part] : open_) surveyOpenPart(side, part);
    return std::move(contour_);
  }

 private:
  void gatherPieces(const Box2& area) {
    nearPieces_.clear();
    ground_.tree().forEach(column(area, bounds_.lo.z - step_, bounds_.hi.z + step_), [&](std::uint32_t i) {
      if (i != index_ && !ignored_[i]) nearPieces_.emplace_back(i, boxAround(pieces_[i].outline));
    });
  }

  /// Those that rise at least so far over the piece's plane.
  void gatherFaces(const Box2& area, double rise) {
    nearFaces_.clear();
    const Box3 space =
        column(area, bounds_.lo.z + std::max(rise, std::min(kLeastRise, step_)), bounds_.hi.z + headroom_);
    faces_.tree.forEach(space, [&](std::uint32_t i) {
      const auto isTall = [&](Vec3 corner) { return corner.z - piece_.plane.at(plan(corner)) >= rise; };
      if (std::ranges::any_of(faces_.all[i].corners, isTall)) nearFaces_.push_back(&faces_.all[i]);
    });
    nearLumps_.clear();
    faces_.lumpTree.forEach(space, [&](std::uint32_t i) { nearLumps_.push_back(&faces_.lumps[i]); });
  }

  void survey(const Side& side) {
    findFaces(side, {{0, -kWeld / 2}, {side.size, kContact + kWeld / 2}}, Purpose::kSeam, walls_);
    for (const Interval wall : walls_) addBorder(side, wall, BorderKind::kWall);
    settled_ = walls_;
    findSeams(side);
    unite(settled_, kShortest);
    forEachPartOutside({0, side.size}, settled_, kShortest, [&](Interval part) { open_.emplace_back(side, part); });
  }

  /// Besides what is over the knee, the feet of steep faces matter to a border, and low ground to a bridge.
  enum class Purpose : std::uint8_t { kSeam, kBridge, kBorder };

  /// Sets `found` to where faces stand in the agent's way over a `strip` of the side's frame.
  void findFaces(const Side& side, const Box2& strip, Purpose purpose, std::vector<Interval>& found) {
    found.clear();
    const Box2 reach = side.boxOf(strip).grown(kGridSpacing);
    for (const Face* face : nearFaces_) {
      if (!plan(face->bounds).touches(reach)) continue;
      const auto localOf = [&](Vec3 corner) {
        const Vec2 local = side.toLocal(plan(corner));
        return atHeight(local, corner.z - side.heightAt(local.x));
      };
      const auto& corners = face->corners;
      const std::array local{localOf(corners[0]), localOf(corners[1]), localOf(corners[2]), localOf(corners.back())};
      const Box3 extent = boxAround(local);
      const bool walkable = face->normal.z >= leastWalkable_;
      const bool countsLow = face->facesUp() && purpose == (walkable ? Purpose::kBridge : Purpose::kBorder);
      const double lowest = countsLow ? kLeastRise : knee();
      if (!extent.touches(column(strip, lowest, headroom_))) continue;
      part_.clear();
      for (std::size_t i = 0; i < corners.size(); ++i) part_.push_back(local[i]);
      if (!clip(part_, [&](Vec3 p) { return p.z - lowest; }) || !clipToBox(part_, strip) ||
          !clip(part_, [&](Vec3 p) { return headroom_ - p.z; })) {
        continue;
      }
      if (countsLow && walkable && hasHeadroom(side) && !clip(part_, [&](Vec3 p) { return p.z - knee(); })) continue;
      const Box3 box = boxAround(part_);
      // A card that is edge on would pass for rounding. One right across a gap has borders on the ground at either
      // side.
      if (purpose == Purpose::kBridge && box.size().x < kThinnestObstacle && box.size().y > kGridSpacing &&
          box.size().y < strip.hi.y - kGridSpacing) {
        found.push_back({box.lo.x - kThinnestObstacle, box.hi.x + kThinnestObstacle});
      } else if (box.size().x > kGridSpacing) {
        found.push_back({box.lo.x, box.hi.x});
      }
    }
    for (const Lump* lump : nearLumps_) {
      if (!plan(lump->bounds).touches(reach)) continue;
      Convex local;
      for (const Vec2 corner : lump->outline) local.push_back(side.toLocal(corner));
      if (clip(local, [&](Vec2 p) { return p.y - strip.lo.y; }) &&
          clip(local, [&](Vec2 p) { return strip.hi.y - p.y; }) &&
          clip(local, [&](Vec2 p) { return lump->bounds.hi.z - side.heightAt(p.x) - step_ + slack_; }) &&
          clip(local, [&](Vec2 p) { return side.heightAt(p.x) + headroom_ - lump->bounds.lo.z; })) {
        const Box2 box = boxAround(local).within(strip);
        if (box.size().x > kGridSpacing) found.push_back({box.lo.x, box.hi.x});
      }
    }
    unite(found, kShortest);
  }

  [[nodiscard]] double knee() const { return step_ + kHeightSlack - slack_; }

  /// Whether there is room over `part_`, which is ground within a gap that the feet would tread on.
  [[nodiscard]] bool hasHeadroom(const Side& side) const {
    const Box3 box = boxAround(part_);
    const Box2 area = plan(box).grown(-kWeld);
    const double top = side.heightAt(box.lo.x) + box.hi.z;
    const Convex outline{side.toWorld(area.lo), side.toWorld({area.lo.x, area.hi.y}), side.toWorld(area.hi),
                         side.toWorld({area.hi.x, area.lo.y})};
    return area.empty() || box.hi.z > knee() || !faces_.anyOver(outline, {top - box.hi.z + headroom_, top + headroom_});
  }

  void findSeams(const Side& side) {
    const Vec2 from = side.toWorld({0, kContact});
    const Vec2 to = side.toWorld({side.size, kContact});
    const Box2 probe = boxAround(from, to).grown(kGridSpacing);
    joints_.clear();
    for (const auto& [index, box] : nearPieces_) {
      const Piece& other = pieces_[index];
      if (!box.touches(probe)) continue;
      Interval span = spanInside(other.outline, from, to);
      if (span.empty()) continue;
      keepWithinStep(span, other, other.plane.at(side.toWorld({0, 0})) - side.heightAt(0),
                     other.plane.at(side.toWorld({side.size, 0})) - side.heightAt(side.size));
      if (span.empty() || isOnCliff(side, span.middle() * side.size, other)) continue;
      settled_.push_back({span.lo * side.size, span.hi * side.size});
      forEachPartOutside(settled_.back(), walls_, kShortest, [&](Interval part) {
        contour_.seams.push_back({index, {side.toWorld({part.lo, 0}), side.toWorld({part.hi, 0})}});
      });
      for (const Vec2 corner : other.outline) {
        const Vec2 local = side.toLocal(corner);
        if (std::abs(local.y) < kGridSpacing && local.x > kGridSpacing && local.x < side.size - kGridSpacing) {
          joints_.emplace_back(local.x, snapped(corner));
        }
      }
    }
    std::ranges::sort(joints_, {}, &std::pair<double, Vec2>::first);
    for (const auto& joint : joints_) contour_.outline.push_back(joint.second);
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

  void keepWithinStep(Interval& span, const Piece& other, double riseAtZero, double riseAtOne) const {
    const double step = step_ - slack_ - other.roughness;
    span.keepNonNegative(step - riseAtZero, step - riseAtOne);
    if (!span.empty()) span.keepNonNegative(step + riseAtZero, step + riseAtOne);
  }

  /// The near edge of another piece across a crack, in the frame of a side.
  struct Shore {
    std::uint32_t piece = 0;
    Vec2 first;
    Vec2 last;

    [[nodiscard]] double distanceAt(double x) const { return mix(first.y, last.y, (x - first.x) / (last.x - first.x)); }
  };

  /// Nothing touches this part of the side: it is a crack, a ledge, or a wall that stands a little way off.
  void surveyOpenPart(const Side& side, Interval part) {
    const Box2 strip{{part.lo, 0}, {part.hi, crack_}};
    gatherPieces(side.boxOf(strip));
    gatherFaces(side.boxOf(strip), -kInfinity);
    shores_.clear();
    for (const auto& [index, box] : nearPieces_) findShores(index, side, strip);
    // The nearest hide the rest.
    std::ranges::sort(shores_, {},
                      [](const Shore& shore) { return std::pair(shore.first.y + shore.last.y, shore.piece); });
    settled_.clear();
    for (const Shore& shore : shores_) bridgeTo(shore, side);

    findFaces(side, {{part.lo, 0}, {part.hi, std::min(crack_, kSameGround)}}, Purpose::kBorder, walls_);
    forEachPartOutside(part, settled_, kShortest, [&](Interval border) {
      for (const Interval wall : walls_) addBorder(side, wall.within(border), BorderKind::kWall);
      forEachPartOutside(border, walls_, kShortest,
                         [&](Interval ledge) { addBorder(side, ledge, BorderKind::kLedge); });
    });
  }

  void findShores(std::uint32_t index, const Side& side, const Box2& strip) {
    Convex near;
    for (const Vec2 corner : pieces_[index].outline) near.push_back(side.toLocal(corner));
    if (!clipToBox(near, strip)) return;
    for (std::size_t i = 0; i < near.size(); ++i) {
      const Vec2 first = near[nextIndex(i, near.size())];  // the frame is mirrored, so the near sides run backward
      const Vec2 last = near[i];
      if (last.x - first.x >= kShortest && std::max(first.y, last.y) >= kGridSpacing) {
        shores_.push_back({index, first, last});
      }
    }
  }

  void bridgeTo(const Shore& shore, const Side& side) {
    const auto& [index, first, last] = shore;
    const Piece& other = pieces_[index];
    Interval span;
    keepWithinStep(span, other, other.plane.at(side.toWorld(first)) - side.heightAt(first.x),
                   other.plane.at(side.toWorld(last)) - side.heightAt(last.x));
    if (span.empty()) return;
    std::vector<Interval> wanted;
    forEachPartOutside({mix(first.x, last.x, span.lo), mix(first.x, last.x, span.hi)}, settled_, kShortest,
                       [&](Interval part) { wanted.push_back(part); });
    for (const Interval whole : wanted) {
      if (isOnCliff(side, whole.middle(), other)) continue;
      const double widest = std::max(shore.distanceAt(whole.lo), shore.distanceAt(whole.hi));
      findFaces(side, {{whole.lo, 0}, {whole.hi, widest}}, Purpose::kBridge, walls_);
      forEachPartOutside(whole, walls_, kShortest, [&](Interval part) {
        const auto farEnd = [&](double x) { return side.toWorld({x, shore.distanceAt(x) + kGridSpacing}); };
        const Vec2 gradient = side.along * side.climb;
        const Piece bridge{
            .outline = {side.toWorld({part.lo, 0}), farEnd(part.lo), farEnd(part.hi), side.toWorld({part.hi, 0})},
            .footing = Footing::kGap,
            .object = piece_.object,
            .plane = {gradient, side.origin.z - dot(gradient, plan(side.origin))}};
        contour_.bridges.push_back({bridge, index});
        settled_.push_back(part);
      });
    }
    unite(settled_, kShortest);
  }

  void addBorder(const Side& side, Interval part, BorderKind kind) {
    if (part.size() >= kShortest) contour_.borders.push_back({side.pointAt(part.lo), side.pointAt(part.hi), kind});
  }

  std::uint32_t index_;
  const Ground& ground_;
  const std::vector<bool>& ignored_;
  const Faces& faces_;
  const std::vector<Piece>& pieces_;
  const Piece& piece_;
  Box3 bounds_;
  double slack_;  // how far the triangles may be from the piece
  double step_;
  double headroom_;
  double crack_;
  double leastWalkable_;
  std::vector<std::pair<std::uint32_t, Box2>> nearPieces_;
  std::vector<const Face*> nearFaces_;
  std::vector<const Lump*> nearLumps_;
  std::vector<std::pair<Side, Interval>> open_;
  Contour contour_;

  // Scratch space for one side.
  std::vector<Interval> walls_;
  std::vector<Interval> settled_;
  std::vector<Shore> shores_;
  std::vector<std::pair<double, Vec2>> joints_;
  Convex3 part_;
};

}  // namespace

Contour traceContour(std::uint32_t index, const Ground& ground, const std::vector<bool>& ignored, const Faces& faces,
                     const AgentProfile& agent) {
  return Surveyor(index, ground, ignored, faces, agent).run();
}

}  // namespace navbake
