#include "bake/zones/prism.h"

#include "bake/surface/faces.h"

namespace navbake {
namespace {

/// What lies between a top face and each bottom face under it. The bottoms have their planes as `high`.
std::vector<Prism> partsOver(const Prism& top, const std::vector<Prism>& bottoms, const BoxTree& tree) {
  std::vector<Prism> parts;
  tree.forEach(top.bounds(), [&](std::uint32_t i) {
    Prism part{top.outline, bottoms[i].high, top.high};
    if (!clipToConvex(part.outline, bottoms[i].outline) || widthOf(part.outline) < kGridSpacing) return;
    if (const Vec2 middle = meanCorner(part.outline); part.low.at(middle) <= part.high.at(middle)) {
      parts.push_back(part);
    }
  });
  return parts;
}

}  // namespace

Box3 Prism::bounds() const {
  Box3 box;
  for (const Vec2 corner : outline) {
    box.add(low.lift(corner));
    box.add(high.lift(corner));
  }
  return box;
}

Interval Prism::span(Vec3 a, Vec3 b) const {
  // The slack closes the seams between the prisms of one volume.
  Interval inside = spanInside(outline, plan(a), plan(b), kGridSpacing);
  if (!inside.empty()) inside.keepNonNegative(a.z - low.at(plan(a)), b.z - low.at(plan(b)));
  if (!inside.empty()) inside.keepNonNegative(high.at(plan(a)) - a.z, high.at(plan(b)) - b.z);
  return inside;
}

Prism Prism::grown(double margin, double down, double up) const {
  Prism larger = *this;
  larger.low.offset -= down;
  larger.high.offset += up;
  if (margin == 0) return larger;
  if (margin < 0) {
    for (std::size_t i = 0; i < outline.size(); ++i) {
      const Vec2 inward = leftOf(normalized(outline[nextIndex(i, outline.size())] - outline[i]));
      if (inward != Vec2{}) clip(larger.outline, [&](Vec2 p) { return dot(p - outline[i], inward) + margin; });
    }
    return larger;
  }
  std::vector<Vec2> normals;
  for (std::size_t i = 0; i < outline.size() && i < 8; ++i) {
    normals.push_back(-leftOf(normalized(outline[nextIndex(i, outline.size())] - outline[i])));
  }
  const std::vector<Vec2> corners = directionsFrom(std::ranges::max(normals, {}, [](Vec2 n) { return dot(n, n); }), 8);
  normals.insert(normals.end(), corners.begin(), corners.end());
  larger.outline = boundingPolygon({outline.begin(), outline.end()}, normals, margin);
  return larger;
}

Prism prismOf(const Box3& box) { return {convexOf(plan(box)), levelAt(box.lo.z), levelAt(box.hi.z)}; }

std::vector<Prism> prismsOf(const Prop& volume, const Sector& sector) {
  const std::vector<Face> faces = gatherFaces(sector, asTheyAre(sector, volume.triangles)).all;
  // A volume that was turned inside out, or a plane that faces down, has its highest faces pointing down.
  const auto height = [](const Face& face) {
    return std::pair(face.upright() ? -kInfinity : meanCorner(face.corners).z, face.facesUp());
  };
  const bool flipped = !std::ranges::max(faces, {}, height).facesUp();
  std::vector<Prism> tops;
  std::vector<Prism> bottoms;
  for (const Face& face : faces) {
    if (face.upright()) continue;
    Prism prism{.low = levelAt(volume.bounds.lo.z), .high = face.plane()};
    for (const Vec3 corner : face.corners) prism.outline.push_back(plan(corner));
    if (!face.facesUp()) std::ranges::reverse(prism.outline);
    (face.facesUp() == flipped ? bottoms : tops).push_back(prism);
  }
  const BoxTree tree = BoxTree::of(bottoms, [](const Prism& bottom) { return bottom.bounds(); });
  std::vector<Prism> prisms;
  for (const Prism& top : tops) {
    const std::vector<Prism> parts = partsOver(top, bottoms, tree);
    double area = 0;
    for (const Prism& part : parts) area += signedArea(part.outline);
    const auto isRaised = [&](const Prism& part) {
      return part.low.gradient != Vec2{} || part.low.offset > volume.bounds.lo.z + kWeld;
    };
    if (area > 0.999 * signedArea(top.outline) && std::ranges::any_of(parts, isRaised)) {
      prisms.insert(prisms.end(), parts.begin(), parts.end());
    } else {
      prisms.push_back(top);
    }
  }
  return prisms;
}

}  // namespace navbake
