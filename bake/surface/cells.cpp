// Outlines are simplified inward, so that only ground is given up, and are then triangulated. Triangles merge into
// convex cells while those stay within a step of the ground, or a sixth of a step on a smooth slope.
#include "bake/surface/cells.h"

#include <span>

#include "bake/core/parallel.h"
#include "bake/geometry/convex_merge.h"
#include "bake/geometry/simplify.h"

namespace navbake {
namespace {

/// Corners are not added nearer to each other than this, in metres. It ends the search for a fit at a sheer step.
constexpr double kFinest = 0.03;

/// Slopes are followed to this share of a step, by corners no nearer to each other than so many metres.
constexpr double kShareOnSlopes = 0.16;
constexpr double kFinestOnSlopes = 0.3;

/// Measures how well sides and triangles follow the ground of one merged layer.
class Fit {
 public:
  Fit(const Ground& ground, const AgentProfile& agent)
      : ground_(ground), tolerance_(std::max(agent.step - 4 * kHeightSlack, 0.01)) {
    Box3 bounds;
    for (const Piece& piece : ground.pieces()) {
      bounds.add(raised(piece.bounds().lo, -piece.roughness));
      bounds.add(raised(piece.bounds().hi, piece.roughness));
    }
    const bool rises = bounds.size().z > kShareOnSlopes * tolerance_;
    kinds_ = parallelMap(ground.pieces().size(), [&](std::size_t i) {
      const Piece& piece = ground.pieces()[i];
      const Box3 own = piece.bounds();
      return Kind{{own.lo.z - piece.roughness, own.hi.z + piece.roughness}, rises && isSmoothSlope(piece)};
    });
    level_ = bounds.size().z <= tolerance_ && std::ranges::none_of(kinds_, &Kind::smooth);
  }

  /// Of a point on the outline. It is asked from just inside, because another floor may begin beyond a cut.
  [[nodiscard]] double heightAt(Vec2 p, Vec2 inward) const {
    const Piece* piece = ground_.pieceAt(atHeight(p + inward * kWeld, 0), kInfinity);
    return piece != nullptr ? piece->plane.at(p) : ground_.pieces()[0].bounds().lo.z;
  }

  /// The ring on the ground, with corners added wherever a straight side would stray from it.
  [[nodiscard]] std::vector<Vec3> drape(const Ring& ring) const {
    std::vector<Vec3> corners;
    corners.reserve(ring.size());
    for (std::size_t i = 0; i < ring.size(); ++i) {
      const Vec2 before = normalized(ring[i] - ring[previousIndex(i, ring.size())]);
      const Vec2 after = normalized(ring[nextIndex(i, ring.size())] - ring[i]);
      corners.push_back(atHeight(ring[i], heightAt(ring[i], leftOf(normalized(before + after)))));
    }
    if (level_) return corners;
    std::vector<Vec3> draped;
    for (std::size_t i = 0; i < corners.size(); ++i) {
      const Vec3 to = corners[nextIndex(i, corners.size())];
      addSide(corners[i], to, profileOf(plan(corners[i]), plan(to)), draped);
    }
    return draped;
  }

  /// The point of the ground under a triangle that is furthest from it, if that is too far.
  /// With `anyWillDo`, the first that is found to be too far.
  [[nodiscard]] std::optional<Vec3> worstPoint(const std::array<Vec3, 3>& triangle, bool anyWillDo = false) const {
    const Vec3 normal = cross(triangle[1] - triangle[0], triangle[2] - triangle[0]);
    if (level_ || normal.z < 1e-9) return std::nullopt;
    const HeightPlane plane = HeightPlane::through(triangle[0], normal);
    const Box3 bounds = boxAround(triangle);
    std::optional<Vec3> worst;
    double worstExcess = 0;
    // The pieces round a corner are equally far. The first of them counts, whatever the order of the search.
    constexpr double kSameExcess = 1e-7;  // metres
    std::uint32_t worstPiece = 0;
    // A thin triangle that lies aslant is near few of the pieces in its box.
    const auto mayOverlap = [&](const Box3& box) {
      const auto reaches = [&](Vec3 from, Vec3 to) {
        const Vec2 deepest{to.y > from.y ? box.lo.x : box.hi.x, to.x > from.x ? box.hi.y : box.lo.y};
        return cross(plan(to - from), deepest - plan(from)) > 0;
      };
      return !(anyWillDo && worst) && reaches(triangle[0], triangle[1]) && reaches(triangle[1], triangle[2]) &&
             reaches(triangle[2], triangle[0]);
    };
    ground_.tree().forEachWhere(column(plan(bounds)), mayOverlap, [&](std::uint32_t i) {
      const Piece& piece = ground_.pieces()[i];
      const auto& [heights, smooth] = kinds_[i];
      const double toBeat = worst ? worstExcess + (i < worstPiece ? -kSameExcess : kSameExcess) : 0;
      const double least = (smooth ? kShareOnSlopes : 1) * tolerance_ + toBeat;
      const auto errorAt = [&](Vec2 p) { return std::abs(piece.plane.at(p) - plane.at(p)) + piece.roughness; };
      const auto isFar = [&](auto p) { return errorAt(plan(p)) > least; };
      if (std::max(heights.hi - bounds.lo.z, bounds.hi.z - heights.lo) <= least ||
          std::ranges::none_of(triangle, isFar) || std::ranges::none_of(piece.outline, isFar)) {
        return;
      }
      Convex shared = piece.outline;
      if (!clipToConvex(shared, triangle) || signedArea(shared) < 1e-9) return;
      const Vec2 corner = std::ranges::max(shared, {}, errorAt);
      const auto isNear = [&](Vec3 other) { return distance(plan(other), corner) < kFinestOnSlopes; };
      const bool close = smooth && std::ranges::none_of(triangle, isNear);
      if (const double excess = errorAt(corner) - (close ? kShareOnSlopes : 1) * tolerance_; excess > toBeat) {
        worstExcess = excess;
        worstPiece = i;
        // Strictly inside both the piece and the triangle.
        const Vec2 inward = meanCorner(shared) - corner;
        worst = piece.plane.lift(corner + inward * std::min(0.5, kFinest / length(inward)));
      }
    });
    return worst;
  }

  [[nodiscard]] bool follows(std::span<const Vec3> polygon) const {
    if (level_) return true;
    // Flat triangles that each follow the ground still do so together.
    const Box3 bounds = boxAround(polygon);
    if (bounds.size().z < kGridSpacing) return true;
    for (std::size_t i = 2; i < polygon.size(); ++i) {
      if (worstPoint({polygon[0], polygon[i - 1], polygon[i]}, true)) return false;
    }
    return true;
  }

 private:
  struct Kind {
    Interval heights;
    bool smooth = false;  // a slope
  };
  /// A point of the ground, and whether it is on a smooth slope.
  using Sample = std::pair<Vec3, bool>;

  /// No polygon could follow a step, or a tight curve such as a log's, as closely as it does a slope.
  [[nodiscard]] bool isSmoothSlope(const Piece& piece) const {
    if (piece.footing != Footing::kWalkable || piece.roughness > 0.01F || length(piece.plane.gradient) < 0.02) {
      return false;
    }
    constexpr double kTightestBend = 0.2;  // change of gradient from one narrow piece to the next
    const auto isNarrow = [](const Piece& each) {
      return 2 * signedArea(each.outline) < kFinestOnSlopes * length(plan(each.bounds().size()));
    };
    for (std::size_t i = 0; i < piece.outline.size(); ++i) {
      const Vec2 a = piece.outline[i];
      const Vec2 b = piece.outline[nextIndex(i, piece.outline.size())];
      const Vec2 beyond = mix(a, b, 0.5) - leftOf(normalized(b - a)) * kFinest;
      const Piece* next = ground_.pieceAt(atHeight(beyond, 0), kInfinity);
      if (next == nullptr) continue;
      if (next->footing != Footing::kWalkable ||
          std::abs(next->plane.at(mix(a, b, 0.5)) - piece.plane.at(mix(a, b, 0.5))) > kFinest ||
          (distance(next->plane.gradient, piece.plane.gradient) > kTightestBend && isNarrow(piece) &&
           isNarrow(*next))) {
        return false;
      }
    }
    return true;
  }

  /// The ends of each piece's stretch of a side.
  [[nodiscard]] std::vector<Sample> profileOf(Vec2 from, Vec2 to) const {
    const Vec2 inward = leftOf(normalized(to - from)) * kWeld;
    std::vector<Sample> points;
    ground_.tree().forEachAlong(column(boxAround(from, to).grown(kWeld)), from, to, kWeld, [&](std::uint32_t i) {
      const Piece& piece = ground_.pieces()[i];
      const Interval span = spanInside(piece.outline, from + inward, to + inward);
      const double inset = kShortest / distance(from, to);
      if (span.size() < 2 * inset) return;
      for (const double t : {span.lo + inset, span.hi - inset}) {
        points.emplace_back(piece.plane.lift(mix(from, to, t)), kinds_[i].smooth);
      }
    });
    return points;
  }

  /// Appends `from` and the corners that are needed before `to`.
  void addSide(Vec3 from, Vec3 to, const std::vector<Sample>& profile, std::vector<Vec3>& out) const {
    const Vec3* worst = nullptr;
    double worstExcess = 0;
    const double size = distance(plan(from), plan(to));
    for (const auto& [point, smooth] : profile) {
      const double t = nearestFraction(plan(point), plan(from), plan(to));
      const double apart = std::min(t, 1 - t) * size;
      // It leaves the triangles inside a little room.
      const double allowed = 0.9 * tolerance_ * (smooth && apart > kFinestOnSlopes ? kShareOnSlopes : 1);
      if (const double excess = std::abs(mix(from.z, to.z, t) - point.z) - allowed;
          excess > worstExcess && apart > kFinest) {
        worst = &point;
        worstExcess = excess;
      }
    }
    if (worst == nullptr) {
      out.push_back(from);
      return;
    }
    addSide(from, *worst, profile, out);
    addSide(*worst, to, profile, out);
  }

  const Ground& ground_;
  double tolerance_;
  std::vector<Kind> kinds_;  // for each piece
  bool level_ = false;
};

Cell cellOf(MeshPolygon polygon) {
  Cell cell{std::move(polygon.corners), {}};
  const std::size_t count = cell.corners.size();
  for (std::size_t i = 0; i < count; ++i) {
    const std::uint32_t other = polygon.neighbours[i];
    if (other == kNoNeighbour || other == polygon.neighbours[previousIndex(i, count)]) continue;
    std::size_t end = nextIndex(i, count);
    while (polygon.neighbours[end] == other) end = nextIndex(end, count);
    cell.passages.push_back({other, plan(cell.corners[i]), plan(cell.corners[end])});
  }
  return cell;
}

}  // namespace

std::vector<Cell> divideIntoCells(const MergedLayer& mergedLayer, const AgentProfile& agent) {
  if (mergedLayer.ground.pieces().empty()) return {};
  const auto isCut = [&](const Segment& side) {
    return (side.from.x == side.to.x || side.from.y == side.to.y) &&
           std::ranges::any_of(mergedLayer.cuts,
                               [&](const Segment& cut) { return cut.from == side.from && cut.to == side.to; });
  };
  const Fit fit(mergedLayer.ground, agent);
  std::vector<std::vector<Vec3>> rings;
  for (const Ring& ring : simplifyInward(mergedLayer.region, kOutlineShare * agent.radius, isCut)) {
    rings.push_back(fit.drape(ring));
  }
  const auto pointIn = [&](const std::array<Vec3, 3>& triangle) {
    const auto point = fit.worstPoint(triangle);
    const auto crowds = [&](Vec3 corner) { return distance(plan(corner), plan(*point)) < kFinest / 2; };
    return point && std::ranges::none_of(triangle, crowds) ? point : std::nullopt;
  };
  const TriangleMesh mesh = triangulate(rings, {pointIn, [&](Vec2 p, Vec2 inward) { return fit.heightAt(p, inward); }});
  std::vector<Cell> cells;
  for (MeshPolygon& polygon :
       mergeIntoConvex(mesh, [&](std::span<const Vec3> merged) { return fit.follows(merged); })) {
    cells.push_back(cellOf(std::move(polygon)));
  }
  return cells;
}

}  // namespace navbake
