// What an actor may not do, or the game has closed, neither loses a route that is left nor opens one.
#include "bake/runtime/runtime_fixture.h"

namespace navbake::testing {
namespace {

NAVBAKE_FOR_AUTOMATIC_METHODS(Limits);

Level strip() { return EveryMethod::level().box({-8, -1.5, -0.5}, {8, 1.5, 0}); }

Level loft() {
  return strip().box({2, -1.5, 0}, {8, 1.5, 2.5}).object("ladder", Tag::kLadder).box({1.99, -0.3, 0}, {2, 0.3, 2.5});
}

Level roomsWithDoor(const Properties& properties = {}) {
  Level built = EveryMethod::level();
  return addTwoRooms(built, 1.2).object("door", Tag::kDoor, properties).box({-0.03, -0.6, 0}, {0.03, 0.6, 2.2});
}

TEST_P(Limits, AClosedLadderLeavesTheDropAndAnAvoidedDropTheJump) {
  Played game = play(loft());
  game.graph.setObjectOpen("ladder", false);
  ASSERT_EQ(game.find({5, 0, 2.5}, kWest), PathStatus::kFound);
  EXPECT_THAT(game.steps(), ElementsAre("drop"));
  game.request.actor.forbid(EdgeType::kDrop);
  ASSERT_EQ(game.find({5, 0, 2.5}, kWest), PathStatus::kFound);
  EXPECT_THAT(game.steps(), ElementsAre("jump"));
}

TEST_P(Limits, AFenceIsVaultedOrJumped) {
  Played game = play(strip().box({-0.1, -1.5, 0}, {0.1, 1.5, 0.6}));
  for (const auto& [avoided, left] : {std::pair(EdgeType::kVault, "jump"), std::pair(EdgeType::kJump, "vault")}) {
    game.request.actor = Actor().forbid(avoided);
    ASSERT_EQ(game.find(kWest, kEast), PathStatus::kFound);
    EXPECT_THAT(game.steps(), ElementsAre(left));
  }
}

TEST_P(Limits, WiderActorsClimbVaultAndJumpBesideAPlank) {
  Played ladder = play(loft());
  Played fence = play(strip().box({-0.1, -1.5, 0}, {0.1, 1.5, 1.15}));
  Level banks = level();
  Played plank = play(addGap(banks, 1).box({-0.5, -0.43, -0.1}, {0.5, 0.43, 0}));
  for (const double radius : {0.45, 0.6, 0.7}) {
    ladder.request.actor = fence.request.actor = plank.request.actor = Actor(radius);
    EXPECT_EQ(ladder.find(kWest, {5, 0, 2.5}), PathStatus::kFound) << radius;
    EXPECT_EQ(fence.find(kWest, kEast), PathStatus::kFound) << radius;
    EXPECT_EQ(plank.find(kWest, kEast), PathStatus::kFound) << radius;
  }
}

TEST_P(Limits, FromRightAgainstADoorAnAgentIsInItsOwnRoom) {
  Played locked = play(roomsWithDoor());
  locked.graph.setObjectOpen("door", false);
  Played oneWay = play(roomsWithDoor({{"one-way", "x"}}));
  for (const double x : {0.432, 0.2}) {
    EXPECT_EQ(locked.find({-x, 0, 0}, {x, 0, 0}), PathStatus::kNoRoute);
    EXPECT_EQ(locked.find({-x, 0, 0}, kWest), PathStatus::kFound);
    EXPECT_EQ(locked.find(kEast, {x, 0, 0}), PathStatus::kFound);
    EXPECT_EQ(oneWay.find({x, 0, 0}, kWest), PathStatus::kNoRoute);
    EXPECT_EQ(oneWay.find({-x, 0, 0}, kEast), PathStatus::kFound);
  }
}

TEST_P(Limits, WaterInADoorwayIsWaded) {
  Played game = play(roomsWithDoor().object("water", Tag::kWater).box({-0.2, -0.7, 0}, {0.2, 0.7, 0.5}));
  EXPECT_EQ(game.find(kWest, kEast), PathStatus::kFound);
  game.request.actor.forbid(EdgeType::kWade).forbid(EdgeType::kJump);
  EXPECT_EQ(game.find(kWest, kEast), PathStatus::kNoRoute);
}

TEST_P(Limits, APoolAndStairsAreGoneRound) {
  Played pool = play(level().floor({-20, -12}, {20, 12}).object("water", Tag::kWater).box({-10, -2, 0}, {10, 2, 0.5}));
  ASSERT_EQ(pool.find({-12, 0, 0}, {12, 0, 0}), PathStatus::kFound);
  EXPECT_LT(pool.path().cost, 31);
  settings.links = false;
  Level dais = level().floor({-8, -8}, {8, 8});
  for (int k = 0; k < 4; ++k) dais.box({0.3 * k - 2, -1.5, 0}, {2 - 0.3 * k, 1.5, 0.18 * (k + 1)});
  Played steps = play(dais);
  steps.request.actor.forbid(EdgeType::kStairs);
  ASSERT_EQ(steps.find(kWest, kEast), PathStatus::kFound);
  EXPECT_GT(steps.path().length, 8.9);
}

TEST_P(Limits, AGoalOnARoofThatWasLeftOutIsNotOnTheFloorBelow) {
  Played game = play(strip().box({2, -1.5, 2}, {8, 1.5, 2.1}).marker("start", kWest, Tag::kStart));
  EXPECT_EQ(game.find(kWest, {5, 0, 2.1}), PathStatus::kGoalOffGraph);
  EXPECT_EQ(game.find(kWest, {5, 0, 1.7}), PathStatus::kFound);
}

TEST_P(Limits, ACrateThatCannotMoveIsClimbed) {
  const Level built =
      level().floor({-8, -0.7}, {8, 0.7}).object("crate", Tag::kMovable).box({-0.5, -0.6, 0}, {0.5, 0.6, 0.8});
  Played game = play(built);
  ASSERT_EQ(game.find(kWest, kEast), PathStatus::kFound);
  EXPECT_THAT(game.steps(), Each(::testing::AnyOf("vault", "jump", "drop")));
}

TEST_P(Limits, ACrateIsPushedAwayFromTheAgent) {
  Played game = play(level()
                         .floor({-8, -4}, {8, 4})
                         .box({-2, -4, 0}, {1, -0.7, 4})
                         .box({-2, 0.7, 0}, {1, 4, 4})
                         .object("crate", Tag::kMovable)
                         .box({-0.3, -0.6, 0}, {0.9, 0.6, 2}));
  for (const double way : {1, -1}) {
    ASSERT_EQ(game.find({-6 * way, 3, 0}, {6 * way, 3, 0}), PathStatus::kFound);
    const Vec3 move = game.path().steps.at(0).edge->action->obstacles.at(0).move.value_or(Vec3{});
    EXPECT_GT(dot(move, game.at({way, 0, 0}).point - game.at({}).point), 1);
  }
}

TEST_P(Limits, AShutTrapdoorBearsWeightAndAnOpenOneDoesNot) {
  for (const bool open : {false, true}) {
    Level built = level();
    addGap(built, 1.2)
        .object("hatch", Tag::kDoor, {{"open", open ? "true" : "false"}})
        .box({-0.6, -3, -0.1}, {0.6, 3, 0});
    Played game = play(built);
    game.request.actor.forbid(EdgeType::kJump);
    EXPECT_EQ(game.find(kWest, kEast), open ? PathStatus::kNoRoute : PathStatus::kFound);
  }
}

TEST(Waypoints, NoPathRunsAlongAForbiddenLink) {
  Level built = Level().floor({-8, -8}, {8, 8});
  built.marker("a", kWest, Tag::kWaypoint, {{"no-link", "x, b"}}).marker("b", kEast, Tag::kWaypoint);
  built.marker("c", {0, 3, 0}, Tag::kWaypoint);
  Played game(Navigation(built, {.methods = {"waypoints"}}, builtInPlugins()));
  EXPECT_NEAR(game.length(kWest, kEast), 10, 1e-3);
  EXPECT_GT(game.length({4.5, 0, 0}, {-3.5, 0, 0}), 9.5);
  EXPECT_NEAR(game.length({-5, 0, 0}, {-1, 3, 0}), 5, 1e-3) << "other paths are still smoothed";
}

TEST(Waypoints, OneThatAJumpLeadsToIsNotAlone) {
  for (const double gap : {1.0, 7.0}) {
    Level built;
    addGap(built, gap).marker("a", {-6, 0, 0}, Tag::kWaypoint).marker("b", {6, 0, 0}, Tag::kWaypoint);
    EXPECT_EQ(Navigation(built, {.methods = {"waypoints"}}, builtInPlugins()).warnings.size(), gap > 1 ? 2 : 0);
  }
}

}  // namespace
}  // namespace navbake::testing
