// A level that is cut into tiny triangles must give the ground that it gave whole, but for the tolerance.
#include "bake/surface/detail/detail.h"

#include <gtest/gtest.h>

#include <numbers>

#include "bake/core/lists.h"
#include "bake/core/text.h"
#include "bake/pipeline/route_check.h"
#include "bake/testing/baked.h"

namespace navbake::testing {
namespace {

constexpr Vec3 kWestOfIt{-2, 0.5, 0};
constexpr Vec3 kEastOfIt{2, -0.5, 0};

Level court(unsigned pose) { return Level(0.83 * pose, {7.7 * pose, -3.1 * pose, 0}).floor({-3, -2}, {3, 2}); }

bool isCrossed(Level level, double eastHeight = 0) {
  return Terrain(std::move(level.subdivide(0.08))).joins(kWestOfIt, raised(kEastOfIt, eastHeight));
}

std::size_t countShapesFor(const Level& level) {
  const Detail detail = simplifyDetail(level.sector(), numbersBelow(level.sector().triangles.size()), {});
  return detail.triangles.size() + detail.patches.size() + detail.lumps.size();
}

class DenseLevel : public ::testing::TestWithParam<unsigned> {};
INSTANTIATE_TEST_SUITE_P(Seeds, DenseLevel, ::testing::Range(0U, 4U));

/// Bars 1 cm thick and 5 cm apart, over a rectangle whose sides are multiples of that.
Level& addGrating(Level& level, Vec2 lo, Vec2 size) {
  const Vec3 hi = atHeight(lo + size + Vec2{0.01, 0.01}, 0);
  for (int i = 0; i * 0.05 < size.x + 0.01; ++i) {
    level.box({lo.x + i * 0.05, lo.y, -0.03}, {lo.x + i * 0.05 + 0.01, hi.y, 0});
  }
  for (int i = 0; i * 0.05 < size.y + 0.01; ++i) {
    level.box({lo.x, lo.y + i * 0.05, -0.03}, {hi.x, lo.y + i * 0.05 + 0.01, 0});
  }
  return level;
}

TEST_P(DenseLevel, AWideGratingIsAFewPatches) {
  Level grating(0.83 * GetParam());
  // It has 26,000 cells.
  EXPECT_LT(countShapesFor(addGrating(grating, {}, {20, 20})), 4000);
}

TEST_P(DenseLevel, AThicketOfCardsIsAFewLumpsAndBarsTheWay) {
  Random random(GetParam());
  Level thicket = court(GetParam());
  for (int i = 0; i < 3000; ++i) {
    const Vec2 middle{random.between(-0.8, 0.8), random.between(-2, 2)};
    const Vec2 half = turned({0.4, 0}, random.between(0, 7));
    thicket.face({atHeight(middle - half, 0), atHeight(middle + half, 0), atHeight(middle + half, 0.7),
                  atHeight(middle - half, 0.7)});
  }
  EXPECT_LT(countShapesFor(thicket), 1000);
  const Terrain terrain(thicket);
  EXPECT_TRUE(terrain.joins(kWestOfIt, {-2, -1, 0}));
  EXPECT_FALSE(terrain.joins(kWestOfIt, kEastOfIt));
}

TEST_P(DenseLevel, ACrownOfLargeCardsIsAFewLumps) {
  Random random(GetParam());
  Level tree = court(GetParam());
  for (int i = 0; i < 20000; ++i) {
    const Vec3 middle = raised(random.within(2.5), 8);
    const Vec3 half = normalized(random.within(1)) * 1.1;
    tree.face({middle - half, middle + random.within(0.7), middle + half});
  }
  EXPECT_LT(countShapesFor(tree), 15000);
}

TEST_P(DenseLevel, AHeapOfManyObjectsIsLittleMoreThanAHeapOfOne) {
  const auto shapesIn = [](bool apart) {
    Random random(GetParam());
    Level heap = court(GetParam());
    for (int i = 0; i < 3000; ++i) {
      const Vec3 corner = atHeight(plan(random.within(1)), random.between(0, 0.05));
      if (apart) heap.object("brick");
      heap.box(corner, corner + Vec3{0.1, 0.05, 0.05});
    }
    return countShapesFor(heap);
  };
  EXPECT_LT(shapesIn(true), shapesIn(false) + 400);
}

TEST_P(DenseLevel, KeepsTheLimitOfAGapBetweenGratings) {
  const auto isJoined = [](double gap) {
    Level level(0.83 * GetParam());
    addGrating(addGrating(level, {-3.01, -2}, {3, 4}), {gap, -2}, {3, 4});
    return Terrain(level).joins(kWestOfIt, kEastOfIt);
  };
  EXPECT_TRUE(isJoined(0.15));
  EXPECT_FALSE(isJoined(0.205));
}

TEST_P(DenseLevel, KeepsTheLimitsOfWidthStepAndHeadroom) {
  const auto doorway = [](double width) {
    return court(GetParam()).box({-0.1, -2, 0}, {0.1, -width / 2, 2.5}).box({-0.1, width / 2, 0}, {0.1, 2, 2.5});
  };
  EXPECT_TRUE(isCrossed(doorway(0.83)));
  EXPECT_FALSE(isCrossed(doorway(0.799)));
  EXPECT_TRUE(isCrossed(court(GetParam()).box({0, -2, 0}, {3, 2, 0.39}), 0.39));
  EXPECT_FALSE(isCrossed(court(GetParam()).box({0, -2, 0}, {3, 2, 0.402}), 0.402));
  EXPECT_TRUE(isCrossed(court(GetParam()).box({-0.3, -2, 1.81}, {0.3, 2, 2.2})));
  EXPECT_FALSE(isCrossed(court(GetParam()).box({-0.3, -2, 1.79}, {0.3, 2, 2.2})));
}

TEST_P(DenseLevel, KeepsSlopesAndStairs) {
  const auto hill = [](double run) {
    return court(GetParam()).ramp({1 - run, -2, 0}, {1, 2, 1.5}).floor({1, -2}, {3, 2}, 1.5);
  };
  EXPECT_TRUE(isCrossed(hill(1.6), 1.5));
  EXPECT_FALSE(isCrossed(hill(1.42), 1.5));
  EXPECT_TRUE(isCrossed(court(GetParam()).stairs({-1, -2, 0}, 4, 7, 0.2, 0.28).box({0.96, -2, 0}, {3, 2, 1.6}), 1.6));
}

TEST_P(DenseLevel, HasTheGroundOfTheCoarseOneAndNoMore) {
  const Terrain coarse(clutteredYard(GetParam(), 0.6));
  const Terrain dense(clutteredYard(GetParam(), 0.6).subdivide(0.12));
  EXPECT_NEAR(dense.area(), coarse.area(), 0.04 * coarse.area());
  for (CellId id = 0; id < dense.surface.cells().size(); ++id) {
    const Vec3 feet = dense.surface.spotIn(id, plan(centroid(dense.surface.cells()[id].corners))).position;
    EXPECT_FALSE(checkRoute(std::array{feet, feet}, EdgeType::kWalk, dense.surface, coarse.collision))
        << formatPoint(feet);
  }
}

TEST(Detail, ARoughFloorIsAFewPatchesWithItsOwnHeights) {
  const auto heightAt = [](int i, int k) { return Random(static_cast<unsigned>(1000 * i + k)).between(-0.01, 0.01); };
  const auto at = [&](int i, int k) { return Vec3{0.05 * i, 0.05 * k, heightAt(i, k)}; };
  Level scan;
  for (int i = 0; i < 80; ++i) {
    for (int k = 0; k < 80; ++k) scan.face({at(i, k), at(i + 1, k), at(i + 1, k + 1), at(i, k + 1)});
  }
  EXPECT_LT(countShapesFor(scan), scan.sector().triangles.size() / 20);
  const Terrain terrain(scan);
  EXPECT_NEAR(terrain.area(), 3.2 * 3.2, 0.1);
  EXPECT_NEAR(terrain.surface.locate({2, 1.5, 0}).value_or(Spot{{0, 0, 1}}).position.z, heightAt(40, 30), 1e-5);
}

TEST(Detail, AFinelyTurnedColumnIsAFewShapes) {
  const auto at = [](int k, double z) {
    const double angle = 2 * std::numbers::pi * (k % 10000) / 10000;
    return Vec3{std::cos(angle), std::sin(angle), z};
  };
  Level level = court(0);
  for (int k = 0; k < 10000; ++k) level.face({{0, 0, 3}, at(k, 3), at(k + 1, 3)});
  for (int k = 0; k < 10000; ++k) level.face({at(k, 3), at(k, 0), at(k + 1, 0), at(k + 1, 3)});
  EXPECT_LT(countShapesFor(level), 600);
  const Terrain terrain(level);
  EXPECT_FALSE(terrain.stands({1.399, 0, 0}));
  EXPECT_TRUE(terrain.stands({1.5, 0, 0}));
  EXPECT_TRUE(terrain.stands({0.5, 0, 3}));
  EXPECT_FALSE(terrain.stands({0.601, 0, 3}));
}

}  // namespace
}  // namespace navbake::testing
