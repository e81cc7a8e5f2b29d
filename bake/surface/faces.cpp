#include "bake/surface/faces.h"

#include <algorithm>

namespace navbake {
namespace {

/// How far a corner may lie off the plane of the face that it joins, in metres.
constexpr double kFlat = 1e-6;
/// A corner this near to the line through its neighbours is dropped, in metres. It is so little that any number of
/// drops leave the outline where it was.
constexpr double kStraight = 1e-9;
/// How many faces back a partner is sought. Files list neighbours together, and a search of all finds few more.
constexpr std::size_t kWindow = 16;

using Joined = InlineVector<Vec3, 6>;

/// The corners round both faces, or none unless they share a whole side.
Joined outlineOfBoth(const Face& first, const Face& second) {
  const auto& own = first.corners;
  const auto& theirs = second.corners;
  Joined outline;
  for (std::size_t i = 0; i < own.size() && outline.empty(); ++i) {
    const std::size_t next = nextIndex(i, own.size());
    for (std::size_t k = 0; k < theirs.size(); ++k) {
      if (theirs[k] != own[i] || theirs[previousIndex(k, theirs.size())] != own[next]) continue;
      for (std::size_t n = 0; n + 1 < theirs.size(); ++n) outline.push_back(theirs[(k + n) % theirs.size()]);
      for (std::size_t n = 0; n + 1 < own.size(); ++n) outline.push_back(own[(next + n) % own.size()]);
      break;
    }
  }
  return outline;
}

/// Adds `other` to a face if they share a side, and make a flat, convex shape with no more than four true corners.
bool extend(Face& face, const Face& other) {
  if (dot(face.normal, other.normal) < 0.999 || !face.bounds.touches(other.bounds)) return false;
  const Joined outline = outlineOfBoth(face, other);
  InlineVector<Vec3, 4> corners;
  for (std::size_t i = 0; i < outline.size(); ++i) {
    if (std::abs(dot(outline[i] - outline[0], face.normal)) > kFlat) return false;
    const Vec3 arriving = outline[i] - outline[previousIndex(i, outline.size())];
    const Vec3 leaving = outline[nextIndex(i, outline.size())] - outline[i];
    const Vec3 turn = cross(arriving, leaving);
    const Vec3 chord = arriving + leaving;
    if (dot(turn, turn) <= kStraight * kStraight * dot(chord, chord) && dot(arriving, leaving) > 0) continue;
    if (dot(turn, face.normal) <= 0 || corners.size() == 4) return false;
    corners.push_back(outline[i]);
  }
  if (corners.size() < 3) return false;
  face.corners = corners;
  face.bounds = boxAround(corners);
  return true;
}

/// Merges the last face into an earlier one of its object, then that into another, for as long as one fits.
void mergeLast(std::vector<Face>& faces) {
  const std::size_t oldest = faces.size() - std::min(faces.size(), kWindow + 1);
  std::size_t grown = faces.size() - 1;
  for (std::size_t i = grown; i > oldest && faces[i - 1].object == faces[grown].object;) {
    --i;
    if (i == grown || !extend(faces[std::min(i, grown)], faces[std::max(i, grown)])) continue;
    faces.erase(faces.begin() + static_cast<std::ptrdiff_t>(std::max(i, grown)));
    grown = std::min(i, grown);
    i = faces.size();
  }
}

}  // namespace

bool Faces::anyOver(const Convex& area, Interval heights) const {
  bool found = false;
  tree.forEach(column(boxAround(area), heights.lo, heights.hi), [&](std::uint32_t i) {
    InlineVector<Vec3, Convex::kCapacity> part;
    for (const Vec3 corner : all[i].corners) part.push_back(corner);
    found = found || (clip(part, [&](Vec3 p) { return p.z - heights.lo; }) &&
                      clip(part, [&](Vec3 p) { return heights.hi - p.z; }) && clipToConvex(part, area));
  });
  return found;
}

Faces gatherFaces(const Sector& sector, std::span<const std::uint32_t> triangles) {
  Faces faces;
  faces.all.reserve(triangles.size());
  for (const std::uint32_t index : triangles) {
    const Triangle& triangle = sector.triangles[index];
    if (!triangle.hasArea()) continue;
    faces.all.push_back({{triangle.a, triangle.b, triangle.c},
                         normalized(triangle.areaNormal()),
                         triangle.bounds(),
                         triangle.object,
                         sector.objects[triangle.object].borrowed.has_value()});
    mergeLast(faces.all);
  }
  faces.tree = BoxTree::of(faces.all, [](const Face& face) { return face.bounds; });
  return faces;
}

}  // namespace navbake
