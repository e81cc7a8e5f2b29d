// Random levels, judged against their own triangles.
#include <gtest/gtest.h>

#include "bake/core/text.h"
#include "bake/pipeline/route_check.h"
#include "bake/pipeline/starts.h"
#include "bake/surface/outline.h"
#include "bake/testing/baked.h"

namespace navbake::testing {
namespace {

class RandomYard : public ::testing::TestWithParam<unsigned> {};

INSTANTIATE_TEST_SUITE_P(Seeds, RandomYard, ::testing::Range(0U, 12U));

Vec2 pointIn(const Cell& cell, Random& random) {
  const auto corner = [&] {
    return plan(cell.corners[static_cast<std::size_t>(random.between(0, static_cast<double>(cell.corners.size())))]);
  };
  const Vec2 a = corner();
  const Vec2 b = corner();
  const Vec2 between = mix(a, b, random.between(0, 1));
  return mix(between, plan(meanCorner(cell.corners)), random.between(0.01, 0.5));
}

TEST_P(RandomYard, EveryCellIsNearTheGroundAndHasRoomForTheBody) {
  const Terrain terrain(clutteredYard(GetParam()));

  Random random(GetParam());
  ASSERT_GT(terrain.area(), 50);
  for (CellId id = 0; id < terrain.surface.cells().size(); ++id) {
    const Cell& cell = terrain.surface.cells()[id];
    for (int i = 0; i < 10; ++i) {
      const Vec2 p = pointIn(cell, random);
      const Vec3 feet = terrain.surface.spotIn(id, p).position;
      EXPECT_LE(std::abs(fanHeight(cell.corners, p) - feet.z), 0.41) << formatPoint(feet);
      EXPECT_TRUE(terrain.collision.overlaps(Sphere{feet, 0.21})) << "in the air at " << formatPoint(feet);
      const std::array route{feet, feet};
      EXPECT_FALSE(checkRoute(route, EdgeType::kWalk, terrain.surface, terrain.collision)) << formatPoint(feet);
      EXPECT_FALSE(terrain.collision.insideSolid(raised(feet, 0.9))) << "buried at " << formatPoint(feet);
    }
  }
}

TEST_P(RandomYard, AllClearFloorIsInACell) {
  const Terrain terrain(clutteredYard(GetParam()));
  Random random(GetParam());
  int clear = 0;
  for (int i = 0; i < 3000; ++i) {
    const Vec3 local = atHeight(plan(random.within(9.5)), 0);
    const Vec3 feet = terrain.level.place(local);
    // A column of 0.5 m radius from just over the floor, as a ring of thin capsules round a fat one.
    bool free = !terrain.collision.overlaps(Capsule{raised(feet, 0.51), raised(feet, 1.81), 0.5});
    for (int k = 0; k < 64 && free; ++k) {
      const Vec3 rim = atHeight(Vec2{std::cos(k * 0.0982), std::sin(k * 0.0982)} * 0.5, 0.002);
      free = !terrain.collision.overlaps(Capsule{raised(feet, 0.002), feet + rim, 0.001}) &&
             !terrain.collision.overlaps(Capsule{feet + raised(rim, 0.03), feet + raised(rim, 0.5), 0.03});
    }
    if (!free || terrain.collision.insideSolid(raised(feet, 0.9))) continue;
    ++clear;
    EXPECT_TRUE(terrain.stands(local)) << formatPoint(feet);
  }
  EXPECT_GT(clear, 200);
}

TEST_P(RandomYard, TilesChangeNeitherTheGroundNorWhatIsJoined) {
  const Terrain whole(clutteredYard(GetParam()));
  const Terrain tiled(clutteredYard(GetParam()), {}, {.mostTriangles = 20, .leastSize = 2});
  EXPECT_GT(tiled.surface.cells().size(), whole.surface.cells().size());
  EXPECT_NEAR(tiled.area(), whole.area(), 0.005 * whole.area());
  std::vector<std::pair<Spot, Spot>> pairs;
  for (CellId id = 0; id < whole.surface.cells().size(); ++id) {
    const Spot spot = whole.surface.spotIn(id, plan(centroid(whole.surface.cells()[id].corners)));
    if (const auto twin = tiled.surface.locate(spot.position)) pairs.emplace_back(spot, *twin);
  }
  ASSERT_GT(pairs.size(), whole.surface.cells().size() * 9 / 10);
  for (const auto& from : pairs) {
    const auto inWhole = cellsReachedFrom({&from.first, 1}, whole.surface);
    const auto inTiled = cellsReachedFrom({&from.second, 1}, tiled.surface);
    for (const auto& [a, b] : pairs) ASSERT_EQ(inWhole[a.cell], inTiled[b.cell]) << formatPoint(a.position);
  }
}

TEST(Cuts, LeaveNoStubsOnAStraightWall) {
  for (const double yaw : {0.1, 0.7, 1.3}) {
    Level level(yaw);
    for (int i = 0; i < 30; ++i) level.floor({1.0 * i, 0}, {i + 1.0, 3});
    const Terrain terrain(level, {}, {.mostTriangles = 8, .leastSize = 4});
    EXPECT_GT(terrain.surface.cells().size(), 3);
    for (const Limit& limit : outlineOf(terrain.surface).limits) EXPECT_GT(distance(limit.from, limit.to), 0.002);
  }
}

TEST(Hills, CellsFollowThemClosely) {
  const auto hill = [](double x, double y) { return Vec3{x, y, 1.5 * std::sin(x / 3) * std::cos(y / 4)}; };
  Level level(0.2);
  for (int i = 0; i < 40 * 40; ++i) {
    const auto [y, x] = std::div(i, 40);
    level.face({hill(x, y), hill(x + 1, y), hill(x + 1, y + 1), hill(x, y + 1)});
  }
  const Terrain terrain(level);
  EXPECT_NEAR(terrain.area(), 39.2 * 39.2, 0.2);
  EXPECT_LT(terrain.surface.cells().size(), 570);
  Random random(1);
  for (const Cell& cell : terrain.surface.cells()) {
    for (int i = 0; i < 50; ++i) {
      const Vec2 p = pointIn(cell, random);
      const auto hit = terrain.collision.castRay(atHeight(p, fanHeight(cell.corners, p) + 1), {0, 0, -1});
      EXPECT_NEAR(hit.value_or(RayHit{}).distance, 1, 0.1);
    }
  }
}

}  // namespace
}  // namespace navbake::testing
