#include "bake/surface/open_ground.h"

#include <algorithm>
#include <mutex>

#include "bake/core/parallel.h"
#include "bake/surface/carve.h"
#include "bake/surface/steep.h"

namespace navbake {
namespace {

/// Most solids are less than this across, in metres.
constexpr double kNearRay = 20;

/// Of two faces in one plane, the earlier lies higher by this much for each face between them. That gives all faces
/// at a point one order, so exactly one of them is the ground.
constexpr double kTieBreak = 1e-9;

/// The polygon seen from above and counter-clockwise, or its two ends if it has no width.
Convex shadowOf(const Convex3& polygon) {
  Convex shadow;
  for (const Vec3 corner : polygon) shadow.push_back(plan(corner));
  const Vec2 size = boxAround(shadow).size();
  if (std::max(size.x, size.y) < kThinnestObstacle && heightsOf(polygon).size() > kThinnestObstacle) {
    return convexOf(boxAround(shadow).grown(kThinnestObstacle / 2));
  }
  const double area = signedArea(shadow);
  if (std::abs(area) < kGridSpacing * (size.x + size.y) / 2) {
    const auto [first, last] = std::ranges::minmax(shadow, {}, size.x > size.y ? &Vec2::x : &Vec2::y);
    return distance(first, last) > kGridSpacing ? Convex{first, last} : Convex{};
  }
  if (area < 0) std::ranges::reverse(shadow);
  return shadow;
}

/// The sides of an outline, to rule out at little cost the neighbours that only touch it.
class Fence {
 public:
  explicit Fence(const Convex& outline) {
    for (std::size_t i = 0; i < outline.size(); ++i) {
      const Vec2 along = outline[nextIndex(i, outline.size())] - outline[i];
      if (dot(along, along) < kShortestSideSquared) continue;
      const Vec2 inward = leftOf(normalized(along));
      sides_.push_back({inward, dot(inward, outline[i]) + kGridSpacing / 2});
    }
  }

  [[nodiscard]] bool shutsOut(const InlineVector<Vec3, 4>& corners) const {
    double deepest = kInfinity;
    for (const auto& [inward, offset] : sides_) {
      const auto depth = [&](Vec3 corner) { return dot(inward, plan(corner)); };
      deepest = std::min(
          deepest, std::max({depth(corners[0]), depth(corners[1]), depth(corners[2]), depth(corners.back())}) - offset);
    }
    return deepest <= 0;
  }

 private:
  struct Side {
    Vec2 inward;
    double offset = 0;
  };
  InlineVector<Side, Convex::kCapacity> sides_;
};

/// The shadows of all that stands in the way of an agent on `floor`, a part of face number `index`.
std::vector<Convex> blockersOver(const Piece& floor, std::uint32_t index, const Faces& faces,
                                 const AgentProfile& agent) {
  const double slack = floor.roughness;
  const double headroom = agent.height - kHeightSlack + slack;
  const double knee = agent.step + kHeightSlack - slack;
  const Box2 area = plan(floor.bounds()).grown(-kGridSpacing / 2);
  std::vector<Convex> blockers;
  const Fence fence(floor.outline);
  Convex3 part;  // with heights measured from the floor
  const Box3 space = column(area, floor.bounds().lo.z - kHeightSlack, floor.bounds().hi.z + headroom);
  bool covered = false;
  const auto add = [&](const Convex& shadow) {
    covered = isWithin(floor.outline, shadow, kGridSpacing);
    if (covered) blockers.clear();
    blockers.push_back(shadow);
  };
  faces.lumpTree.forEach(space, [&](std::uint32_t i) {
    if (covered) return;
    const Box3& bounds = faces.lumps[i].bounds;
    Convex shadow = faces.lumps[i].outline;
    if (clip(shadow, [&](Vec2 p) { return bounds.hi.z - floor.plane.at(p) - knee; }) &&
        clip(shadow, [&](Vec2 p) { return floor.plane.at(p) + headroom - bounds.lo.z; }) && shadow.size() > 2 &&
        !separates(floor.outline, shadow, kGridSpacing)) {
      add(shadow);
    }
  });
  if (covered) return blockers;
  faces.tree.forEach(space, [&](std::uint32_t other) {
    const Face& face = faces.all[other];
    if (covered || other == index || !plan(face.bounds).touches(area) || fence.shutsOut(face.corners)) return;
    // Other ground takes the floor's place however low it is. Anything else is stepped over up to a step.
    const bool ground = face.facesUp();
    const double lowest = ground ? (static_cast<double>(other) - index) * kTieBreak : knee;
    const HeightPlane plane = ground ? face.plane() : HeightPlane{};
    part.clear();
    for (const Vec3 corner : face.corners) {
      const double height = ground ? plane.at(plan(corner)) : corner.z;
      part.push_back(atHeight(plan(corner), height - floor.plane.at(plan(corner))));
    }
    if (!clip(part, [&](Vec3 p) { return p.z - lowest; }) || !clip(part, [&](Vec3 p) { return headroom - p.z; })) {
      return;
    }
    const Convex shadow = shadowOf(part);
    if (shadow.empty() || separates(floor.outline, shadow, kGridSpacing)) return;
    if (shadow.size() > 2 || !ground || boxAround(part).hi.z > agent.step) add(shadow);
  });
  return blockers;
}

}  // namespace

bool SolidQueries::giveSameAnswers(const AgentProfile& agent, const Collision& collision) const {
  const auto holds = [&](const auto& point) { return collision.insideSolid(point.first) == point.second; };
  return std::ranges::all_of(inside, holds) && std::ranges::all_of(farInside, holds) &&
         std::ranges::all_of(crossable, [&](const auto& steep) {
           return canStepAcross(steep.first, agent, collision) == steep.second;
         });
}

double solidQueryReach(const AgentProfile& agent, const Collision& collision) {
  return std::max({collision.driftOfUpwardRays(), 4 * agent.step, kNearRay}) + 1;
}

std::vector<Piece> findOpenGround(const Faces& faces, const Box2& area, const AgentProfile& agent,
                                  const Collision& collision, SolidQueries* queries) {
  std::mutex mutex;
  const auto noted = [&](auto list, const auto& question, bool answer) {
    if (queries == nullptr) return answer;
    const std::scoped_lock lock(mutex);
    (queries->*list).emplace_back(question, answer);
    return answer;
  };
  const auto isInSolid = [&](Vec3 point) {
    double sideways = 0;
    const bool inside = collision.insideSolid(point, sideways);
    return noted(sideways <= kNearRay ? &SolidQueries::inside : &SolidQueries::farInside, point, inside);
  };
  const std::function<bool(const Piece&)> isCrossable = [&](const Piece& strip) {
    return noted(&SolidQueries::crossable, strip, canStepAcross(strip, agent, collision));
  };
  const double leastWalkable = leastWalkableUpward(agent);
  const double waist = std::max(agent.height / 2, mix(agent.step, agent.height, 0.1));
  return parallelCollect<Piece>(faces.all.size(), [&](std::size_t index, std::vector<Piece>& pieces) {
    const Face& face = faces.all[index];
    if (!face.facesUp()) return;
    Piece piece{.footing = face.normal.z >= leastWalkable ? Footing::kWalkable : Footing::kSteep,
                .object = face.object,
                .plane = face.plane(),
                .roughness = face.roughness};
    for (const Vec3 corner : face.corners) piece.outline.push_back(plan(corner));
    if (!clipToBox(piece.outline, area) || widthOf(piece.outline) < kGridSpacing) return;
    const auto blockers = blockersOver(piece, static_cast<std::uint32_t>(index), faces, agent);
    const auto keepIfOutside = [&](const Convex& outline) {
      // No wall crosses a piece, so one point speaks for all of it. What is behind a portal may well be in a solid on
      // this side.
      if (!face.borrowed && isInSolid(raised(piece.plane.lift(meanCorner(outline)), waist))) return;
      piece.outline = outline;
      pieces.push_back(piece);
    };
    for (const Convex& outline : carve(piece.outline, blockers)) {
      // A hairline is left as a crack. It may be a glimpse of a lower floor, whose walls would cut this one in two.
      if (widthOf(outline) < 2 * kShortest) continue;
      if (piece.footing == Footing::kWalkable) {
        keepIfOutside(outline);
        continue;
      }
      piece.outline = outline;
      for (const Convex& part : crossableParts(piece, isCrossable)) {
        if (widthOf(part) >= 2 * kShortest) keepIfOutside(part);
      }
    }
  });
}

}  // namespace navbake
