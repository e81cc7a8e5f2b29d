#include "bake/collision/collision.h"

#include <gtest/gtest.h>

#include <numeric>
#include <set>

#include "bake/collision/triangle_index.h"
#include "bake/geometry/distance.h"
#include "bake/testing/level.h"

namespace navbake::testing {
namespace {

bool inside(const Level& level, Vec3 point) { return Collision(level.sector()).insideSolid(level.place(point)); }

TEST(Collision, RaysGiveExactDistancesFarFromTheOrigin) {
  const Level level = Level(0, {250000, -400000, 30}).box({1, -1, -1}, {2, 1, 1});
  const Collision collision(level.sector());
  const RayHit hit = collision.castRay(level.place({0.123456, 0, 0}), {1, 0, 0}).value_or(RayHit{});
  EXPECT_NEAR(hit.distance, 0.876544, 1e-9);
  EXPECT_EQ(hit.normal, (Vec3{-1, 0, 0}));
  EXPECT_FALSE(collision.castRay(level.place({}), {1, 0, 0}, 0.99));
  EXPECT_FALSE(collision.castRay(level.place({}), {-1, 0, 0}));
}

TEST(Collision, OfTwoFacesInOnePlaceTheFrontWins) {
  const Level level = Level().face({{0, 0, 0}, {0, 1, 0}, {1, 0, 0}}).face({{0, 0, 0}, {1, 0, 0}, {0, 1, 0}});
  EXPECT_EQ(Collision(level.sector()).castRay({0.2, 0.2, 1}, {0, 0, -1}).value_or(RayHit{}).normal.z, 1);
}

TEST(Collision, ARayInThePlaneOfAWallBehindItFindsTheFloor) {
  const Level level = Level().floor({-5, -1}, {-1, 7}, 11).face({{-13, -7, 16}, {-6.3333F, -0.3333F, 16}, {-3, 3, 19}});
  EXPECT_NEAR(Collision(level.sector()).castRay({-3, 3, 12}, {0, 0, -1}).value_or(RayHit{}).distance, 1, 1e-9);
}

TEST(Collision, ATriangleWithNoAreaIsNotThere) {
  const Level level = Level().face({{0, -5, 1}, {0, 5, 1}, {0, 5, 1}});
  EXPECT_FALSE(Collision(level.sector()).overlaps(Sphere{{0, 0, 1}, 0.5}));
}

TEST(Collision, TaggedObjectsBlockOnlyWhenAskedFor) {
  const Level level = Level().object("door", Tag::kDoor).box({1, -1, -1}, {2, 1, 1});
  EXPECT_FALSE(Collision(level.sector()).castRay({}, {1, 0, 0}));
  EXPECT_TRUE(Collision(level.sector(), [](const Object& o) { return o.tag == Tag::kDoor; }).castRay({}, {1, 0, 0}));
}

TEST(Collision, OverlapsAndSweepsStopAtTheRadius) {
  const Level level = Level().box({10, -1, 0}, {11, 1, 1});
  const Collision collision(level.sector());
  EXPECT_TRUE(collision.overlaps(Sphere{{9.51, 0, 0.5}, 0.5}));
  EXPECT_FALSE(collision.overlaps(Sphere{{9.6, 1.4, 0.5}, 0.5}));
  EXPECT_TRUE(collision.overlaps(Capsule{{10.5, -5, 1.4}, {10.5, 5, 1.4}, 0.41}));
  EXPECT_FALSE(collision.overlaps(Capsule{{10.5, -5, 1.4}, {10.5, 5, 1.4}, 0.39}));
  EXPECT_NEAR(collision.sweep(Sphere{{0, 0, 0.5}, 0.5}, {100, 0, 0}).value_or(SweepHit{}).fraction, 0.095, 1e-6);
  EXPECT_FALSE(collision.sweep(Capsule{{0, 1.501, 0}, {0, 1.501, 2}, 0.5}, {100, 0, 0})) << "grazing a wall";
}

TEST(Collision, ASegmentThatIsSurelyBlockedHasAHitAndNearlyAllHitsAreSure) {
  const Level level = clutteredYard(1);
  const Collision collision(level.sector());
  Random random(2);
  const Vec3 eye = level.place({0, 0, 5});
  int sure = 0;
  int hits = 0;
  for (int i = 0; i < 200; ++i) {
    const Vec3 end = level.place(random.within(8));
    const bool blocked = collision.surelyBlocks(eye, end);
    const bool hit = collision.castRay(eye, normalized(end - eye), distance(eye, end)).has_value();
    EXPECT_TRUE(hit || !blocked);
    sure += blocked ? 1 : 0;
    hits += hit ? 1 : 0;
  }
  EXPECT_NEAR(hits, 110, 60);
  EXPECT_GE(sure, hits - 2);
}

TEST(Collision, RecentBlockersChangeNoAnswerForShortLinesOrLong) {
  const Level level = clutteredYard(2);
  const Collision collision(level.sector());
  Random random(5);
  Blockers recent;
  int blocked = 0;
  for (int i = 0; i < 2000; ++i) {
    const Vec3 from = level.place(raised(random.within(6), 2));
    const Vec3 to = from + random.within(i % 2 == 0 ? 2 : 12);
    const auto hit = collision.castRay(from, normalized(to - from));
    const bool expected = hit && hit->distance <= distance(from, to);
    EXPECT_EQ(collision.blocks(from, to, &recent), expected);
    EXPECT_EQ(collision.surelyBlocks(from, to, &recent), collision.surelyBlocks(from, to));
    blocked += expected ? 1 : 0;
  }
  EXPECT_GT(blocked, 200);
}

TEST(TriangleIndex, FindsEveryTriangleWhoseBoxTouchesAndFewOthers) {
  for (const Vec3 middle : {Vec3{}, Vec3{-900000.3, 700000.1, 50}}) {
    Random random(5);
    Sector sector{.objects = {Object{}}};
    for (int i = 0; i < 600; ++i) {
      // Runs of triangles that lie together, some of them level.
      const Vec3 near = i % 20 == 0 ? middle + random.within(6) : sector.triangles[sector.triangles.size() - 1].a;
      const auto corner = [&] {
        return i % 60 < 20 ? near + atHeight(plan(random.within(1)), 0) : near + random.within(1);
      };
      sector.triangles.push_back({near, corner(), corner()});
    }
    TriangleIndex index(sector, &Object::blocks);
    index.buildTree();
    std::size_t touching = 0;
    std::size_t visited = 0;
    for (const Triangle& triangle : sector.triangles) {
      const Box3 box = boxAround(triangle.b, triangle.b + random.within(0.3));
      std::set<std::uint32_t> found;
      index.forEach(
          box, [&](const Box3& bounds) { return bounds.touches(box); },
          [&](std::uint32_t i) { return found.insert(i).second; });
      visited += found.size();
      for (std::uint32_t i = 0; i < sector.triangles.size(); ++i) {
        if (!sector.triangles[i].bounds().touches(box)) continue;
        ++touching;
        ASSERT_TRUE(found.contains(i));
      }
    }
    EXPECT_LT(visited, touching + touching / 3);
  }
}

TEST(Collision, SweepsAgreeWithDenseSampling) {
  const Level level = clutteredYard(3);
  const Collision collision(level.sector());
  const auto touches = [&](const Capsule& capsule, Vec3 shift, double radius) {
    return std::ranges::any_of(level.sector().triangles, [&](const Triangle& t) {
      return nearestToTriangle(capsule.a + shift, capsule.b + shift, t.a, t.b, t.c).squaredGap() < radius * radius;
    });
  };
  Random random(4);
  int hits = 0;
  for (int round = 0; round < 60; ++round) {
    const Vec3 start = level.place(atHeight(plan(random.within(9)), 4));
    const Capsule capsule{start, start + random.within(0.5), 0.3};
    const Vec3 motion = random.within(8);
    const auto hit = collision.sweep(capsule, motion);
    const double free = hit ? hit->fraction : 1;
    hits += hit ? 1 : 0;
    EXPECT_TRUE(!hit || touches(capsule, motion * free, 0.3001));
    for (int i = 0; i <= 30 && free > 0; ++i) EXPECT_FALSE(touches(capsule, motion * (free * i / 30), 0.2999));
  }
  EXPECT_GT(hits, 5);
}

TEST(Collision, LongSlantingWallsAreMetOnceAllAlongThem) {
  Level level(0.7);
  for (int i = 0; i < 4; ++i) level.box({i * 4.0, 0, 0}, {i * 4.0 + 2, 600, 3});
  const Collision collision(level.sector());
  const Vec3 across = level.place({1, 0, 0});
  for (int i = 1; i < 400; ++i) {
    const Vec3 between = level.place({3, i * 1.5, 1});
    for (const double reach : {2.0, kInfinity}) {
      EXPECT_NEAR(collision.castRay(between, across, reach).value_or(RayHit{}).distance, 1, 1e-6) << i;
    }
    EXPECT_TRUE(collision.overlaps(Sphere{between, 1.01})) << i;
    EXPECT_FALSE(collision.insideSolid(between)) << i;
    EXPECT_TRUE(collision.insideSolid(between + across * 2)) << i;
  }
}

TEST(InsideSolid, NeedsNoBottomButNeedsSides) {
  Level open(0.3);
  open.floor({-1, -1}, {1, 1}, 2);
  EXPECT_FALSE(inside(open, {0, 0, 1})) << "under a one-sided floor";
  const Ring ring{{-1, -1}, {1, -1}, {1, 1}, {-1, 1}};
  for (std::size_t i = 0; i < 4; ++i) {
    open.face(
        {atHeight(ring[i], 0), atHeight(ring[(i + 1) % 4], 0), atHeight(ring[(i + 1) % 4], 2), atHeight(ring[i], 2)});
  }
  EXPECT_TRUE(inside(open, {0, 0, 1}));
  EXPECT_FALSE(inside(open, {1.5, 0, 1}));
}

TEST(InsideSolid, SeesPastOverlappingAndAbuttingSolids) {
  EXPECT_TRUE(inside(Level().box({-3, -3, 0}, {3, 3, 3}).box({1, -5, 0}, {2, 5, 4}), {0, 0, 1}));
  Level row;
  for (int i = -20; i < 20; ++i) row.box({2.0 * i, -1, 0}, {2.0 * i + 2, 1, 3});
  EXPECT_TRUE(inside(row, {1, 0, 1}));
}

TEST(InsideSolid, ARoomIsNotWhateverItsWallsAreMadeOf) {
  Level twoSided;
  twoSided.floor({-2, -2}, {2, 2}, 3);
  const Ring ring{{-2, -2}, {2, -2}, {2, 2}, {-2, 2}};
  for (std::size_t i = 0; i < 4; ++i) {
    const Vec2 a = ring[i];
    const Vec2 b = ring[(i + 1) % 4];
    twoSided.face({atHeight(a, 0), atHeight(b, 0), atHeight(b, 3), atHeight(a, 3)});
    twoSided.face({atHeight(b, 0), atHeight(a, 0), atHeight(a, 3), atHeight(b, 3)});
  }
  EXPECT_FALSE(inside(twoSided, {0, 0, 1}));
  EXPECT_FALSE(inside(Level().box({-500, -500, -500}, {500, 500, 500}).box({2, -9, 0}, {3, 9, 3}), {0, 0, 1}))
      << "a wall within a sky box that faces outward";
}

TEST(Collision, AnExceptionFromAVisitorReachesTheCaller) {
  const Level level = Level().floor({0, 0}, {4, 4});
  const auto fail = [](const Triangle&) { throw std::runtime_error("stop"); };
  EXPECT_THROW(Collision(level.sector()).forEachIn({{0, 0, -1}, {2, 2, 1}}, fail), std::runtime_error);
}

}  // namespace
}  // namespace navbake::testing
