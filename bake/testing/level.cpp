#include "bake/testing/level.h"

#include <numbers>

namespace navbake::testing {
namespace {

Vec2 polar(double radius, double angle) { return Vec2{std::cos(angle), std::sin(angle)} * radius; }

}  // namespace

Level::Level(double yaw, Vec3 shift) : yaw_(yaw), shift_(shift), scene_{"test", kWorkingFrame, {{.name = "level"}}} {
  object("ground");
}

Vec3 Level::place(Vec3 p) const { return atHeight(polar(p.x, yaw_) + leftOf(polar(p.y, yaw_)), p.z) + shift_; }

Level& Level::object(const std::string& name, Tag tag, const Properties& properties) {
  scene_.sectors[0].objects.push_back({.name = name, .properties = properties, .tag = tag});
  return *this;
}

Level& Level::marker(const std::string& name, Vec3 position, Tag tag, const Properties& properties) {
  scene_.sectors[0].markers.push_back({name, place(position), properties, tag});
  return *this;
}

Level& Level::face(const std::vector<Vec3>& corners) {
  Sector& target = scene_.sectors[0];
  const auto owner = static_cast<std::uint32_t>(target.objects.size() - 1);
  for (std::size_t i = 2; i < corners.size(); ++i) {
    target.triangles.push_back({place(corners[0]), place(corners[i - 1]), place(corners[i]), owner});
  }
  return *this;
}

Level& Level::floor(Vec2 lo, Vec2 hi, double z) { return ramp(atHeight(lo, z), atHeight(hi, z)); }

Level& Level::ramp(Vec3 lo, Vec3 hi) { return face({lo, {hi.x, lo.y, hi.z}, hi, {lo.x, hi.y, lo.z}}); }

Level& Level::prism(const Ring& ring, double bottom, double top) {
  std::vector<Vec3> lid;
  std::vector<Vec3> base;
  for (std::size_t i = 0; i < ring.size(); ++i) {
    const Vec2 next = ring[nextIndex(i, ring.size())];
    face({atHeight(ring[i], bottom), atHeight(next, bottom), atHeight(next, top), atHeight(ring[i], top)});
    lid.push_back(atHeight(ring[i], top));
    base.insert(base.begin(), atHeight(ring[i], bottom));
  }
  return face(lid).face(base);
}

Level& Level::box(Vec3 lo, Vec3 hi) { return prism({plan(lo), {hi.x, lo.y}, plan(hi), {lo.x, hi.y}}, lo.z, hi.z); }

Level& Level::stairs(Vec3 lo, double width, int steps, double rise, double tread) {
  for (int i = 0; i < steps; ++i) box(lo + Vec3{i * tread, 0, 0}, lo + Vec3{(i + 1) * tread, width, (i + 1) * rise});
  return *this;
}

Level& addTwoRooms(Level& level, double opening) {
  return level.floor({-6, -4}, {6, 4})
      .box({-0.1, -4, 0}, {0.1, -opening / 2, 3})
      .box({-0.1, opening / 2, 0}, {0.1, 4, 3});
}

Level& addOverpass(Level& level) {
  return level.floor({-10, -8}, {6, 8}).box({-3, -1.2, 2.3}, {3, 1.2, 2.5}).ramp({-8, -1.2, 0}, {-3, 1.2, 2.5});
}

Level& Level::subdivide(double longestSide) {
  Triangles& triangles = scene_.sectors[0].triangles;
  std::vector<Triangle> waiting(triangles.begin(), triangles.end());
  std::ranges::reverse(waiting);
  triangles = {};
  while (!waiting.empty()) {
    Triangle whole = waiting.back();
    waiting.pop_back();
    while (distance(whole.a, whole.b) < std::max(distance(whole.b, whole.c), distance(whole.c, whole.a))) {
      whole = {whole.b, whole.c, whole.a, whole.object};
    }
    if (distance(whole.a, whole.b) <= longestSide) {
      triangles.push_back(whole);
      continue;
    }
    const Vec3 middle = (whole.a + whole.b) * 0.5;
    waiting.insert(waiting.end(), {{whole.a, middle, whole.c, whole.object}, {middle, whole.b, whole.c, whole.object}});
  }
  return *this;
}

Level& Level::turnInsideOut() {
  for (IndexedTriangle& triangle : scene_.sectors[0].triangles.faces) {
    if (triangle.object + 1 == sector().objects.size()) triangle.turnOver();
  }
  return *this;
}

Level& addSpiral(Level& level) {
  constexpr int kPerTurn = 20;
  const auto at = [](double radius, int k) { return polar(radius, 2 * std::numbers::pi * k / kPerTurn); };
  Ring post;
  for (int k = 0; k < kPerTurn; ++k) post.push_back(at(0.4, k));
  level.floor({-6, -6}, {6, 6}).prism(post, 0, 10);
  for (int k = 0; k < 2 * kPerTurn; ++k) {
    level.prism({at(0.4, k), at(2.4, k), at(2.4, k + 1), at(0.4, k + 1)}, 0.16 * k + 0.06, 0.16 * (k + 1));
  }
  return level.box({0.4, 0, 6.3}, {5, 2.4, 6.4});
}

Level clutteredYard(unsigned seed, double scale) {
  Random random(seed);
  Level level(random.between(0, 6.28), random.within(40));
  level.floor(Vec2{-10, -10} * scale, Vec2{10, 10} * scale);
  for (int i = 0; i < 36 * scale * scale; ++i) {
    const Vec2 centre = plan(random.within(9 * scale));
    const Vec2 along = polar(1, random.between(0, 6.28));
    const Vec2 u = along * random.between(0.03, 2.5);
    const Vec2 v = leftOf(along) * random.between(0.03, 1.5);
    const Ring ring{centre - u - v, centre + u - v, centre + u + v, centre - u + v};
    const double size = random.between(0, 1);
    if (i % 4 == 0) level.prism(ring, -0.1, 0.5 + 2.5 * size);
    if (i % 4 == 1) level.prism(ring, 0, 0.02 + 0.6 * size);
    if (i % 4 == 2) level.prism(ring, 1.6 + size, 1.7 + size);
    if (i % 4 != 3) continue;
    const std::vector plank{atHeight(ring[0], -0.05), atHeight(ring[1], 2.6 * size), atHeight(ring[2], 2.6 * size),
                            atHeight(ring[3], -0.05)};
    level.face(plank).face({plank.rbegin(), plank.rend()});
  }
  return level;
}

}  // namespace navbake::testing
