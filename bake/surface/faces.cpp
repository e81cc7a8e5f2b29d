#include "bake/surface/faces.h"
#include "bake/core/parallel.h"

#include <algorithm>
#include <bit>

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

/// Adds a convex polygon as a fan of faces that are otherwise like `face`.
void addFan(std::span<const Vec3> corners, Face face, std::vector<Face>& faces) {
  for (std::size_t i = 1; i + 1 < corners.size(); i += 2) {
    face.corners = {corners[0], corners[i], corners[i + 1]};
    if (i + 2 < corners.size()) face.corners.push_back(corners[i + 2]);
    face.bounds = boxAround(face.corners);
    faces.push_back(face);
  }
}

/// Tells the triangles that have the same corners and front as an earlier one.
class Repeats {
 public:
  explicit Repeats(TriangleSpan all) : all_(all), slots_(std::bit_ceil(2 * all.size() + 1), kFree) {}

  bool holdsAlready(const Triangle& triangle) {
    const Box3 box = triangle.bounds();
    const auto bits =
        std::bit_cast<std::uint64_t>(dot(box.lo, {0.7548, 0.5698, 0.3821}) + dot(box.hi, {0.31, 0.83, 0.59}));
    for (std::size_t at = (bits ^ bits >> 32U) * 0x9E3779B97F4A7C15U >> 32U;; ++at) {
      std::uint32_t& slot = slots_[at & (slots_.size() - 1)];
      if (slot == kFree) return std::exchange(slot, triangle.number) != kFree;
      const Triangle other = all_[slot];
      const auto is = [&](Vec3 a, Vec3 b, Vec3 c) { return other.a == a && other.b == b && other.c == c; };
      const auto& [a, b, c, object, place] = triangle;
      if (is(a, b, c) || is(b, c, a) || is(c, a, b)) return true;
    }
  }

 private:
  static constexpr std::uint32_t kFree = ~0U;

  TriangleSpan all_;
  std::vector<std::uint32_t> slots_;
};

}  // namespace

bool Faces::anyOver(const Convex& area, Interval heights) const {
  bool found = false;
  tree.forEach(column(boxAround(area), heights.lo, heights.hi), [&](std::uint32_t i) {
    InlineVector<Vec3, Convex::kCapacity> part;
    for (const Vec3 corner : all[i].corners) part.push_back(corner);
    found = found || (clip(part, [&](Vec3 p) { return p.z - heights.lo; }) &&
                      clip(part, [&](Vec3 p) { return heights.hi - p.z; }) && clipToConvex(part, area));
  });
  lumpTree.forEach(column(boxAround(area), heights.lo, heights.hi), [&](std::uint32_t i) {
    found = found || (!separates(area, lumps[i].outline, 0) && !separates(lumps[i].outline, area, 0));
  });
  return found;
}

Faces gatherFaces(const Sector& sector, Detail detail) {
  Faces faces{.lumps = std::move(detail.lumps)};
  faces.all.reserve(detail.triangles.size() + 2 * detail.patches.size());
  const TriangleSpan kept{&sector.triangles.vertices, detail.triangles};
  Repeats repeats(kept);
  for (const Triangle& triangle : kept) {
    if (!triangle.hasArea() || repeats.holdsAlready(triangle)) continue;
    faces.all.push_back({{triangle.a, triangle.b, triangle.c},
                         normalized(triangle.areaNormal()),
                         triangle.bounds(),
                         triangle.object,
                         sector.objects[triangle.object].borrowed.has_value()});
    mergeLast(faces.all);
  }
  for (const auto& [outline, plane, roughness, object] : detail.patches) {
    InlineVector<Vec3, Convex::kCapacity> corners;
    for (const Vec2 corner : outline) corners.push_back(plane.lift(corner));
    addFan({corners.begin(), corners.end()},
           {.normal = normalized(atHeight(-plane.gradient, 1)),
            .object = object,
            .roughness = static_cast<float>(roughness)},
           faces.all);
  }
  faces.lumpTree = BoxTree::of(faces.lumps, [](const Lump& lump) { return lump.bounds; }, parallelFor);
  faces.tree = BoxTree::of(faces.all, [](const Face& face) { return face.bounds; }, parallelFor);
  return faces;
}

}  // namespace navbake
