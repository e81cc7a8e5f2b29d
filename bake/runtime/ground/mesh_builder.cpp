#include "bake/runtime/ground/mesh_builder.h"

#include <numbers>

#include "bake/core/union_find.h"

namespace navbake::runtime {

PolygonId MeshBuilder::add(std::span<const Vec3> ring, MeshFace face) {
  face.firstSide = static_cast<SideId>(corners_.size());
  for (std::size_t i = 0; i < ring.size(); ++i) {
    if (plan(ring[i]) != plan(ring[nextIndex(i, ring.size())])) corners_.push_back(ring[i]);
  }
  if (corners_.size() == face.firstSide) corners_.push_back(ring[0]);
  face.endSide = static_cast<SideId>(corners_.size());
  lastSeams_.resize(corners_.size(), kNone);
  face.level = bounds_.emplace_back(boxAround(ring)).size().z < kFileRounding;
  const Vec3 normal = areaNormalOf(ring);
  face.folded = !face.level && std::ranges::any_of(ring, [&](Vec3 corner) {
    return std::abs(dot(corner - ring[0], normal)) > 0.01 * normal.z;
  });
  mesh_.polygons.push_back(face);
  return static_cast<PolygonId>(mesh_.polygons.size() - 1);
}

/// The stretch that the side from a to b shares with the one from c to d, which runs the other way.
std::optional<std::pair<Vec2, Vec2>> MeshBuilder::sharedBy(Vec2 a, Vec2 b, Vec2 c, Vec2 d) const {
  if (a == d && b == c) return std::pair(a, b);
  if (dot(b - a, c - d) <= 0 || !boxAround(a, b).grown(tolerance_).touches(boxAround(c, d))) return std::nullopt;
  const Vec2 along = normalized(b - a + c - d);
  const Vec2 from = dot(d - a, along) > 0 ? d : a;
  const Vec2 to = dot(b - c, along) > 0 ? c : b;
  const auto isOnBoth = [&](Vec2 p) {
    return distance(p, nearestOnSegment(p, a, b)) <= tolerance_ && distance(p, nearestOnSegment(p, c, d)) <= tolerance_;
  };
  if (dot(to - from, along) <= tolerance_ || !isOnBoth(from) || !isOnBoth(to)) return std::nullopt;
  return std::pair(from, to);
}

/// Where sectors overlap, two polygons may lie beyond one stretch of a side.
bool MeshBuilder::isTaken(SideId side, Vec2 from, Vec2 to) const {
  const Vec2 along = normalized(to - from);
  for (std::uint32_t at = lastSeams_[side]; at != kNone; at = seams_[at].before) {
    const double overlap =
        std::min(dot(to, along), dot(seams_[at].to, along)) - std::max(dot(from, along), dot(seams_[at].from, along));
    if (overlap > 2 * tolerance_) return true;
  }
  return false;
}

bool MeshBuilder::join(PolygonId a, PolygonId b, EdgeId there, EdgeId back) {
  const Box2 reach = plan(bounds_[b]).grown(tolerance_);
  if (a == b || !plan(bounds_[a]).touches(reach)) return false;
  const auto endOf = [&](const MeshFace& face, SideId side) {
    return plan(corners_[side + 1 == face.endSide ? face.firstSide : side + 1]);
  };
  const MeshFace& own = mesh_.polygons[a];
  const MeshFace& other = mesh_.polygons[b];
  const std::size_t before = seams_.size();
  for (SideId i = own.firstSide; i < own.endSide; ++i) {
    if (!boxAround(plan(corners_[i]), endOf(own, i)).touches(reach)) continue;
    for (SideId k = other.firstSide; k < other.endSide; ++k) {
      if (const auto shared = sharedBy(plan(corners_[i]), endOf(own, i), plan(corners_[k]), endOf(other, k))) {
        if (isTaken(i, shared->first, shared->second) || isTaken(k, shared->second, shared->first)) continue;
        seams_.push_back({i, shared->first, shared->second, b, there, lastSeams_[i]});
        seams_.push_back({k, shared->second, shared->first, a, back, lastSeams_[k]});
        lastSeams_[k] = static_cast<std::uint32_t>(seams_.size() - 1);
        lastSeams_[i] = lastSeams_[k] - 1;
      }
    }
  }
  return seams_.size() > before;
}

/// Divides a side as given into its seams and the walls between them.
void MeshBuilder::addSides(SideId side, Vec3 end, std::vector<std::uint32_t>& seams, std::vector<SideId>& sideOfSeam) {
  const Vec3 start = corners_[side];
  const Vec2 along = normalized(plan(end - start));
  const auto reached = [&](Vec2 p) { return dot(p - plan(start), along); };
  const auto emit = [&](Vec2 from, PolygonId beyond, EdgeId edge) {
    mesh_.corners.push_back(atHeight(from, mix(start.z, end.z, nearestFraction(from, plan(start), plan(end)))));
    mesh_.sides.push_back({.beyond = beyond, .edge = edge});
  };
  std::ranges::sort(seams, {}, [&](std::uint32_t seam) { return std::pair(reached(seams_[seam].from), seam); });
  Vec2 done = plan(start);
  for (const std::uint32_t index : seams) {
    const Seam& seam = seams_[index];
    if (reached(seam.from) - reached(done) > tolerance_) {
      emit(done, kNone, kBarredSide);
      done = seam.from;
    }
    sideOfSeam[index] = static_cast<SideId>(mesh_.sides.size());
    emit(done, seam.beyond, seam.edge);
    done = seam.to;
  }
  if (seams.empty() || reached(plan(end)) - reached(done) > tolerance_) emit(done, kNone, kBarredSide);
}

/// Gives the corners that meet one number and one place seen from above, so that no line slips between them.
void MeshBuilder::weld() {
  UnionFind meetings(mesh_.sides.size());
  for (SideId side = 0; side < mesh_.sides.size(); ++side) {
    if (const SideId twin = mesh_.sides[side].twin; twin != kNone) meetings.join(side, mesh_.sides[twin].next);
  }
  std::uint32_t count = 0;
  for (SideId side = 0; side < mesh_.sides.size(); ++side) {
    const SideId first = meetings.find(side);
    mesh_.sides[side].vertex = first == side ? count++ : mesh_.sides[first].vertex;
    mesh_.corners[side] = atHeight(plan(mesh_.corners[first]), mesh_.corners[side].z);
  }
  std::vector<double> angles(count);
  mesh_.juts.resize(count);
  for (SideId side = 0; side < mesh_.sides.size(); ++side) {
    const Vec2 before = mesh_.rightOf(side) - mesh_.rightOf(mesh_.sides[side].previous);
    const Vec2 after = mesh_.leftOf(side) - mesh_.rightOf(side);
    const double turn = std::atan2(cross(before, after), dot(before, after));
    // The tip of a sliver may round to a turn the other way.
    angles[mesh_.sides[side].vertex] += turn < -3 ? 0 : std::numbers::pi - turn;
  }
  for (const MeshSide& side : mesh_.sides) {
    if (side.beyond == kNone && angles[side.vertex] > std::numbers::pi - 1e-9) mesh_.juts[side.vertex] = true;
  }
}

Mesh MeshBuilder::finish() && {
  std::vector<SideId> sideOfSeam(seams_.size());
  std::vector<std::uint32_t> seams;
  for (MeshFace& face : mesh_.polygons) {
    const auto first = static_cast<SideId>(mesh_.sides.size());
    for (SideId side = face.firstSide; side < face.endSide; ++side) {
      seams.clear();
      for (std::uint32_t seam = lastSeams_[side]; seam != kNone; seam = seams_[seam].before) seams.push_back(seam);
      addSides(side, corners_[side + 1 == face.endSide ? face.firstSide : side + 1], seams, sideOfSeam);
    }
    face.firstSide = first;
    face.endSide = static_cast<SideId>(mesh_.sides.size());
    for (SideId side = first; side < face.endSide; ++side) {
      mesh_.sides[side].next = side + 1 == face.endSide ? first : side + 1;
      mesh_.sides[mesh_.sides[side].next].previous = side;
      mesh_.sides[side].polygon = static_cast<PolygonId>(&face - mesh_.polygons.data());
    }
  }
  for (std::uint32_t seam = 0; seam < seams_.size(); ++seam) mesh_.sides[sideOfSeam[seam]].twin = sideOfSeam[seam ^ 1U];
  weld();
  mesh_.tree = BoxTree(bounds_);
  return std::move(mesh_);
}

}  // namespace navbake::runtime
