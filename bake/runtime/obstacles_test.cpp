#include "bake/runtime/crowd/crowd_fixture.h"

namespace navbake::testing {
namespace {

NAVBAKE_FOR_AUTOMATIC_METHODS(Obstacles);

Block barrelAt(const Played& game, Vec3 base, double radius, double height = 2) {
  return {Cylinder{game.at(base).point, radius, height}};
}

/// Of the shortest way from kWest to kEast round a circle at the origin.
double lengthRound(double radius) { return 2 * std::sqrt(16 - radius * radius) + 2 * radius * std::asin(radius / 4); }

TEST_P(Obstacles, ACylinderIsRoundedByEachSizeOfActorAndLeavesNoTrace) {
  Played game = play(level().floor({-8, -8}, {8, 8}));
  const ObstacleId barrel = *game.graph.addObstacle(barrelAt(game, {}, 1));
  for (const double radius : {0.4, 0.9}) {
    game.request.actor = Actor(radius);
    EXPECT_THAT(game.length(kWest, kEast) / lengthRound(1 + radius),
                AllOf(::testing::Ge(0.999), ::testing::Lt(is("polygon") ? 1.003 : 1.1)));
  }
  EXPECT_TRUE(game.graph.moveObstacle(barrel, barrelAt(game, {0, 5, 0}, 1)));
  EXPECT_NEAR(game.length(kWest, kEast), 8, 0.001);
  EXPECT_EQ(game.find(kWest, {0, 5, 0}), PathStatus::kGoalOffGraph);
  EXPECT_TRUE(game.graph.removeObstacle(barrel));
  EXPECT_FALSE(game.graph.removeObstacle(barrel));
  EXPECT_NEAR(game.length(kWest, {0, 5, 0}), std::hypot(4, 5), 0.001);
}

TEST_P(Obstacles, OneShutsADoorwayUnlessItCanBeSteppedOverOrWalkedUnder) {
  for (const auto& [bottom, height, passes] :
       {std::tuple(0.0, 2.0, false), {0.0, 0.3, true}, {1.7, 1.0, false}, {1.9, 1.0, true}}) {
    Level built = level();
    Played game = play(addTwoRooms(built, 1.2));
    ASSERT_TRUE(game.graph.addObstacle(barrelAt(game, {0, 0, bottom}, 0.3, height)));
    EXPECT_EQ(game.length(kWest, kEast) < kInfinity, passes) << bottom << " " << height;
    EXPECT_EQ(game.planner.reaches(game.at(kWest), game.at(kEast)), passes);
  }
}

TEST_P(Obstacles, OneInTheArcClosesAJump) {
  Level built = level();
  Played game = play(addGap(built, 2));
  const ObstacleId wall =
      *game.graph.addObstacle({ConvexPrism{{game.at({-0.1, -4, 0}).point, game.at({0.1, -4, 0}).point,
                                            game.at({0.1, 4, 0}).point, game.at({-0.1, 4, 0}).point},
                                           3}});
  EXPECT_EQ(game.find(kWest, kEast), PathStatus::kNoRoute);
  game.graph.removeObstacle(wall);
  EXPECT_EQ(game.find(kWest, kEast), PathStatus::kFound);
}

TEST(Obstacle, ATurnedBoxLeavesJustTheGapThatIsThere) {
  for (const double gap : {0.84, 0.76}) {
    Played game(bakedPlain(Level().floor({-8, -2}, {8, 2})));
    ASSERT_TRUE(game.graph.addObstacle({TurnedBox{{0, -gap, 1}, {2, 0.5, 1}, 90}}));
    EXPECT_EQ(game.length(kWest, kEast) < kInfinity, gap > 0.8);
  }
}

TEST(Obstacle, CuttingMayBeSpreadOverFrames) {
  Played game(bakedPlain(twoOpenings()));
  EXPECT_NEAR(game.length(kWest, kEast), 8, 0.001);
  game.graph.deferCutting(true);
  ASSERT_TRUE(game.graph.addObstacle(barrelAt(game, {}, 2)));
  int frames = 1;
  while (!game.graph.cutGround(1)) ++frames;
  EXPECT_GT(frames, 2);
  EXPECT_GT(game.length(kWest, kEast), 15);
}

TEST(Obstacle, OneThatKeepsMovingDoesNotStarveTheOthersOrAnySizeOfActor) {
  Played game(bakedPlain(twoOpenings()));
  EXPECT_TRUE(game.graph.locate(game.at(kEast), Actor(0.6)));
  game.graph.deferCutting(true);
  for (const double side : {-1.0, 1.0}) {
    const ObstacleId cart = *game.graph.addObstacle(barrelAt(game, {4 * side, -8, 0}, 1));
    ASSERT_TRUE(game.graph.addObstacle(barrelAt(game, {-4 * side, 3, 0}, 1)));
    for (int frame = 0; frame < 40; ++frame) {
      game.graph.moveObstacle(cart, barrelAt(game, {4 * side, -8 + 0.01 * frame, 0}, 1));
      game.graph.cutGround(1);
    }
    for (const double radius : {0.4, 0.6}) EXPECT_FALSE(game.graph.locate(game.at({-4 * side, 3, 0}), Actor(radius)));
  }
}

TEST(Obstacle, NoRandomPlaceIsInOne) {
  Played game(bakedPlain(Level().floor({-4, -4}, {4, 4})));
  ASSERT_TRUE(game.graph.addObstacle(barrelAt(game, {}, 2)));
  SeededRandom random(1);
  for (int i = 0; i < 100; ++i) {
    EXPECT_GT(length(game.graph.randomLocation(random).value_or(Location{}).position), 2.39);
  }
}

TEST(Obstacle, ABadShapeIsRefused) {
  Played game(bakedPlain(field()));
  EXPECT_FALSE(game.graph.addObstacle(barrelAt(game, {}, -1)));
  EXPECT_FALSE(game.graph.addObstacle(barrelAt(game, {std::nan(""), 0, 0}, 1)));
  EXPECT_FALSE(game.graph.addObstacle({ConvexPrism{{{0, 0, 0}, {1, 0, 0}}, 1}}));
  EXPECT_NEAR(game.length(kWest, kEast), 8, 0.001);
}

TEST(Obstacle, AnyHistoryGivesThePathsOfAddingJustWhatIsLeft) {
  for (unsigned seed = 0; seed < 3; ++seed) {
    Played game(bakedPlain(clutteredYard(seed)));
    Played fresh(bakedPlain(clutteredYard(seed)));
    SeededRandom random(seed);
    const auto place = [&] { return PathEnd{fresh.graph.randomLocation(random).value_or(Location{}).position, {}}; };
    for (int i = 0; i < 18; ++i) {
      const Block block{Cylinder{place().point, random.between(0.2, 1.5), 2}};
      const ObstacleId id = *game.graph.addObstacle({Cylinder{place().point, 1, 2}});
      game.planner.find({place(), place(), Actor(0.6)});
      EXPECT_TRUE(i % 3 == 0 ? game.graph.moveObstacle(id, block) && fresh.graph.addObstacle(block)
                             : game.graph.removeObstacle(id));
    }
    for (int i = 0; i < 40; ++i) {
      const PathRequest request{place(), place(), Actor(i % 2 == 0 ? 0 : 0.6)};
      ASSERT_EQ(game.planner.find(request), fresh.planner.find(request)) << seed << " " << i;
      EXPECT_NEAR(game.path().cost, fresh.path().cost, 0.01 * fresh.path().cost) << seed << " " << i;
    }
  }
}

TEST_P(Obstacles, ANamedAreaIsClosedForAllOrPricedForOneActor) {
  Level built = level();
  built.floor({-8, -8}, {-2, 8}).floor({2, -8}, {8, 8}).floor({-2, 5}, {2, 8}).object("planks").floor({-2, -1}, {2, 1});
  settings.areas = {{.name = "bridge", .objects = {"planks"}, .cost = 1}};
  settings.links = false;
  Played game = play(built);
  EXPECT_NEAR(game.length(kWest, kEast), 8, 0.001);
  for (const Actor& actor : {Actor().setAreaBias("bridge", 9), Actor().forbidArea("bridge")}) {
    game.request.actor = actor;
    EXPECT_THAT(game.length(kWest, kEast), AllOf(::testing::Gt(15), ::testing::Lt(20)));
  }
  game.request.actor = {};
  EXPECT_TRUE(game.graph.setAreaOpen("bridge", false));
  EXPECT_THAT(game.length(kWest, kEast), AllOf(::testing::Gt(15), ::testing::Lt(20)));
  EXPECT_EQ(game.find({}, kEast), PathStatus::kFound) << "one that is on it may leave";
  EXPECT_FALSE(game.graph.setAreaOpen("brigde", false));
}

}  // namespace
}  // namespace navbake::testing
