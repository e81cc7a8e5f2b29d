#include "bake/runtime/queries.h"

#include "bake/runtime/crowd/crowd_fixture.h"

namespace navbake::testing {
namespace {

NAVBAKE_FOR_AUTOMATIC_METHODS(Queries);

TEST_P(Queries, ARayStopsARadiusShortOfAWallAndAMoveSlidesAlongIt) {
  const Played game = play(twoOpenings());
  const Vec3 west = game.at({-1, 0, 0}).point - game.at({}).point;
  for (const double radius : {0.4, 0.7}) {
    const GroundHit hit =
        raycast(game.graph, game.at({-4, -5, 0}), game.at({4, -5, 0}).point, Actor(radius)).value_or(GroundHit{});
    EXPECT_TRUE(hit.blocked);
    EXPECT_NEAR(hit.fraction, (3.8 - radius) / 8, 0.002);
    EXPECT_LT(distance(hit.normal, west), 0.01);
  }
  EXPECT_FALSE(raycast(game.graph, game.at(kWest), game.at(kEast).point).value_or(GroundHit{true}).blocked);
  EXPECT_FALSE(raycast(game.graph, game.at({99, 0, 0}), {}));
  const auto slid = moveAlongGround(game.graph, game.at({-1, -5, 0}), game.at({0, -4, 0}).point);
  EXPECT_LT(distance(slid.value_or(Location{}).position, game.at({-0.6, -4, 0}).point), 0.05);
  const WallHit wall = nearestWall(game.graph, game.at({-2, -5, 0}), 3).value_or(WallHit{});
  EXPECT_NEAR(wall.distance, 1.4, 0.02);
  EXPECT_LT(distance(wall.normal, west), 0.01);
  EXPECT_FALSE(nearestWall(game.graph, game.at({-4, -5, 0}), 3));
}

TEST_P(Queries, ARandomPointNearbyIsNeverBeyondAWall) {
  const Played game = play(twoOpenings());
  const Transform unplace = Transform::of([&](Vec3 p) { return game.at(p).point; }).inverse();
  SeededRandom random(1);
  int north = 0;
  for (int i = 0; i < 200; ++i) {
    const Vec3 point =
        unplace(randomLocationNear(game.graph, game.at({-1, -5, 0}), 3, random).value_or(Location{}).position);
    EXPECT_LT(point.x, -0.59);
    EXPECT_LE(distance(point, {-1, -5, 0}), 3.001);
    north += point.y > -5 ? 1 : 0;
  }
  EXPECT_NEAR(north, 100, 25);
}

TEST(Query, TheGroundsHeightIsRightTo9CentimetresOnRollingTerrain) {
  const auto at = [](double x, double y) { return Vec3{x, y, 1.2 * std::sin(x / 3) * std::cos(y / 4)}; };
  Level hills;
  for (int i = 0; i < 40 * 40; ++i) {
    const double x = 0.5 * (i % 40);
    const double y = 0.5 * std::floor(i / 40.0);
    hills.face({at(x, y), at(x + 0.5, y), at(x + 0.5, y + 0.5)}).face({at(x, y), at(x + 0.5, y + 0.5), at(x, y + 0.5)});
  }
  const Played game(bakedPlain(hills));
  Random random(1);
  for (int i = 0; i < 1000; ++i) {
    const Vec3 ground = at(random.between(1, 19), random.between(1, 19));
    EXPECT_NEAR(groundUnder(game.graph, {raised(ground, 1), {}}).value_or(Location{{0, 0, 9}}).position.z, ground.z,
                0.09);
  }
}

TEST(Query, PolygonsAndTheDrawingShowTheGroundAsObstaclesHaveCutIt) {
  Played game(bakedPlain(Level().floor({-5.4, -5.4}, {5.4, 5.4})));
  ASSERT_TRUE(game.graph.addObstacle({Cylinder{{}, 1.6, 2}}));
  const Box3 all{{-9, -9, -9}, {9, 9, 9}};
  double area = 0;
  forEachPolygonIn(game.graph, all, {}, [&](const GroundPolygon& polygon) { area += signedArea(polygon.corners); });
  EXPECT_NEAR(area, 100 - 12.57, 0.3);
  DebugDrawing drawing;
  drawGround(game.graph, all, {}, drawing);
  for (std::size_t i = 0; i < drawing.triangles.size(); i += 3) {
    const auto corner = [&](std::size_t k) { return plan(drawing.triangles[i + k].position); };
    area -= cross(corner(1) - corner(0), corner(2) - corner(0)) / 2;
  }
  EXPECT_NEAR(area, 0, 0.001);
  EXPECT_GT(drawing.lines.size(), 16U);
}

TEST_P(Queries, ReachingAgreesWithSearching) {
  Played game = play(clutteredYard(1));
  SeededRandom random(1);
  int reached = 0;
  for (int i = 0; i < 150; ++i) {
    const auto place = [&] { return PathEnd{game.graph.randomLocation(random).value_or(Location{}).position, {}}; };
    const PathRequest request{place(), place(),
                              i % 2 == 0 ? Actor(0.7) : Actor().forbid(EdgeType::kJump).forbid(EdgeType::kVault)};
    const bool found = game.planner.find(request) == PathStatus::kFound;
    EXPECT_EQ(game.planner.reaches(request.from, request.to, request.actor), found) << i;
    reached += found ? 1 : 0;
  }
  EXPECT_THAT(reached, AllOf(::testing::Gt(30), ::testing::Lt(150)));
}

}  // namespace
}  // namespace navbake::testing
