#include "formats/scene/hulls.h"

#include <algorithm>

#include "bake/geometry/hull.h"

namespace navbake {
namespace {

/// Twice the area, and six times the volume, seen from `origin`.
Vec2 measuresOf(std::span<const Triangle> triangles, Vec3 origin) {
  Vec2 sum;
  for (const Triangle& triangle : triangles) {
    sum = sum + Vec2{length(triangle.areaNormal()), dot(triangle.areaNormal(), triangle.a - origin)};
  }
  return sum;
}

std::vector<Triangle> hullTrianglesOf(std::span<const Triangle> own) {
  std::vector<Vec3> points;
  for (const Triangle& triangle : own) points.insert(points.end(), {triangle.a, triangle.b, triangle.c});
  std::vector<Triangle> hull;
  for (const auto& [a, b, c] : hullOf(points)) hull.push_back({a, b, c, own[0].object});
  const Vec2 before = measuresOf(own, points[0]);
  const Vec2 after = measuresOf(hull, points[0]);
  const bool sameVolume = std::abs(after.y - before.y) <= 1e-5 * std::pow(after.x, 1.5);
  const bool sameArea = std::abs(after.x - before.x) <= 1e-4 * after.x;
  // A flat hull has two sides, and a sheet has one.
  const bool sameSheet = std::abs(after.x - 2 * before.x) <= 1e-4 * after.x;
  return sameVolume && (sameArea || sameSheet) ? std::vector(own.begin(), own.end()) : hull;
}

}  // namespace

void makeHulls(Sector& sector) {
  if (std::ranges::none_of(sector.objects, &Object::convex)) return;
  std::vector<std::uint32_t> firsts;  // of each object's node
  for (const Object& object : sector.objects) {
    const bool joins = object.continues && sector.objects[firsts.back()].convex == object.convex;
    firsts.push_back(joins ? firsts.back() : static_cast<std::uint32_t>(firsts.size()));
  }
  // A node's triangles lie together.
  Triangles triangles;
  std::vector<Triangle> own;
  for (auto triangle = sector.triangles.begin(); triangle != sector.triangles.end(); own.clear()) {
    const std::uint32_t first = firsts[(*triangle).object];
    while (triangle != sector.triangles.end() && firsts[(*triangle).object] == first) own.push_back(*triangle++);
    if (sector.objects[first].convex) own = hullTrianglesOf(own);
    std::ranges::copy(own, std::back_inserter(triangles));
  }
  sector.triangles = std::move(triangles);
}

}  // namespace navbake
