#include "bake/runtime/tactics.h"

#include <numbers>

#include "bake/runtime/crowd/crowd_fixture.h"

namespace navbake::testing {
namespace {

BakeSettings gridWithSight() {
  BakeSettings settings;
  settings.methods = {"grid"};
  settings.pluginSettings = {{"sight.on", 1}, {"grid.spacing", 2}, {"sight.range", 60}};
  return settings;
}

TEST(CoverChoices, PutTheObstacleBetweenTheAgentAndTheThreat) {
  Stage stage(bakedPlain(field().box({-0.1, -3, 0}, {0.1, 3, 1.1})));
  Tactics tactics(stage.game.graph);
  const auto sideFor = [&](Vec3 threat) {
    const auto choice = tactics.bestCover({stage.game.at({2, 1, 0}), threat});
    return choice ? choice->cover->position.x : 0;
  };
  EXPECT_NEAR(sideFor({15, 0, 0}), -0.5, 0.02);
  EXPECT_NEAR(sideFor({-15, 0, 0}), 0.5, 0.02);
  EXPECT_EQ(sideFor({8, 0, 12}), 0) << "it looks down over the wall";
  const AgentId one = stage.add({2, 1, 0}, TakeCover{{15, 0, 0}});
  const AgentId other = stage.add({3, 1, 0}, TakeCover{{15, 0, 0}});
  stage.run(10);
  EXPECT_TRUE(stage.state(one).arrived && stage.state(other).arrived);
  EXPECT_LT(std::max(stage.at(one).x, stage.at(other).x), 0);
  EXPECT_GT(distance(stage.at(one), stage.at(other)), 1);
}

TEST(StealthyPaths, GoBehindAWallThatHidesThemFromTheWatcher) {
  Played game(bakedPlain(Level().floor({-13, -9}, {13, 9}).box({-9, -3.1, 0}, {9, -2.9, 4}), gridWithSight()));
  const auto southernmost = [&] {
    EXPECT_EQ(game.find({-12, -2, 0}, {12, -2, 0}), PathStatus::kFound);
    return std::ranges::min(game.path().points, {}, &Vec3::y).y;
  };
  EXPECT_GT(southernmost(), -3);
  game.request.stealth = 4;
  EXPECT_LT(southernmost(), -3) << "the south is less exposed to all";
  game.request.watcher = game.graph.closestNode(game.at({0, -8, 0})).value_or(kNoNode);
  EXPECT_GT(southernmost(), -3);
  game.request.watcher = game.graph.closestNode(game.at({0, 8, 0})).value_or(kNoNode);
  EXPECT_LT(southernmost(), -3);
}

TEST(Teammates, AdvanceFromCoverToCoverInTurn) {
  Level level = field();
  for (int i = 0; i < 5; ++i) {
    level.box({-15.0 + 7 * i, i % 2 == 0 ? 1.0 : -3.0, 0}, {-14.8 + 7 * i, i % 2 == 0 ? 3.0 : -1.0, 1.1});
  }
  Stage stage(bakedPlain(level));
  stage.add({-22, 1, 0}, Advance{1, {25, 0, 0}});
  stage.add({-22, -1, 0}, Advance{0, {25, 0, 0}});
  const double seconds = stage.runUntil(60, [&] {
    EXPECT_FALSE(stage.state(0).activity == Activity::kMoving && stage.state(1).activity == Activity::kMoving);
    return stage.state(0).arrived && stage.state(1).arrived;
  });
  EXPECT_LT(seconds, 60);
  std::vector<CrowdEvent> bounds = stage.events;
  std::erase_if(bounds, [](const CrowdEvent& event) { return event.kind != CrowdEvent::Kind::kArrived; });
  ASSERT_GE(bounds.size(), 5);
  for (std::size_t i = 0; i < 5; ++i) {
    EXPECT_EQ(bounds[i].agent, i % 2);
    EXPECT_NEAR(bounds[i].position.x, -15.4 + 7 * static_cast<double>(i), 0.7);
  }
}

TEST(ThrowChoices, WeighTheWalkAgainstTheThrowByTheActorsBias) {
  BakeSettings settings;
  settings.methods = {"grid"};
  settings.agent.throwsGrenades = true;
  Played game(bakedPlain(Level().floor({-16, -3}, {8, 3}).box({-0.1, -9, 0}, {0.1, 9, 2.5}), settings));
  Tactics tactics(game.graph);
  const auto spotWith = [&](const Actor& actor) {
    const auto choice = tactics.bestThrow(game.at({-14, 0, 0}), game.at({3, 0, 0}), actor);
    return choice ? game.graph.locationOf(choice->from).value_or(Location{}).position.x : kInfinity;
  };
  EXPECT_LT(spotWith(Actor().setBias(EdgeType::kWalk, 20)), -12);
  EXPECT_THAT(spotWith(Actor().setBias(EdgeType::kGrenade, 20)), AllOf(::testing::Gt(-7), ::testing::Lt(0)));
  EXPECT_EQ(spotWith(Actor().forbid(EdgeType::kGrenade)), kInfinity);
}

TEST(Hunting, ANarrowerAngleFindsTheTargetSooner) {
  const Navigation baked = bakedPlain(field().box({-1, -12, 0}, {1, 12, 4}));
  std::vector<double> totals;
  for (const double angle : {10.0, 60.0, 150.0}) {
    double& total = totals.emplace_back();
    for (std::uint64_t seed = 0; seed < 20; ++seed) {
      Stage stage(baked, seed);
      stage.add({-25, 0, 0}, Hunt{{stage.add({20, 5, 0})}, {.angle = angle}, 8, 8});
      total += std::min(200.0, stage.runUntil(200, [&] { return stage.count(CrowdEvent::Kind::kAttack) > 0; }));
    }
  }
  EXPECT_LT(1.2 * totals[0], totals[1]);
  EXPECT_LT(1.2 * totals[1], totals[2]);
}

TEST(Hunting, AHunterGoesToWhereItHeardOrLastSawAndABetterTargetTakesOver) {
  Stage stage(bakedPlain(field().box({-1, -12, 0}, {1, 12, 4})));
  const AgentId hidden = stage.add({5, 0, 0});
  const AgentId distant = stage.add({-28, 28, 0});
  // A hunch of next to no distance would never find anything.
  const AgentId hunter = stage.add({-5, 0, 0}, Hunt{{hidden, distant}, {180, 0, 0.001}, 10, 2});
  stage.run(2);
  EXPECT_EQ(stage.state(hunter).target, hidden);
  EXPECT_LT(distance(stage.at(hunter), {-5, 0, 0}), 0.5);
  stage.crowd.makeNoise(hidden, 5);
  stage.run(1);
  EXPECT_LT(distance(stage.at(hunter), {-5, 0, 0}), 0.5) << "that was out of earshot";
  stage.crowd.makeNoise(hidden, 15);
  stage.crowd.moveTo(hidden, stage.game.at({28, -28, 0}));
  stage.run(12);
  EXPECT_LT(distance(stage.at(hunter), {5, 0, 0}), 0.5);
  stage.crowd.moveTo(distant, stage.game.at({12, 0, 0}));
  stage.run(4);
  EXPECT_EQ(stage.state(hunter).activity, Activity::kAttacking);
  EXPECT_EQ(stage.events.back().target, distant);
}

TEST(Hunting, AGuessLiesWithinItsAngleAndItsShares) {
  SeededRandom random(1);
  for (const bool inSpace : {false, true}) {
    double widest = 0;
    double highest = 0;
    for (int i = 0; i < 500; ++i) {
      const Vec3 way = guessBy({30, 0.5, 2, inSpace}, {1, 2, 3}, {11, 2, 3}, {UpAxis::kY, 100}, random) - Vec3{1, 2, 3};
      EXPECT_THAT(length(way), AllOf(::testing::Ge(5), ::testing::Le(20)));
      widest = std::max(widest, std::acos(normalized(way).x) * 180 / std::numbers::pi);
      highest = std::max(highest, std::abs(way.y));
    }
    EXPECT_THAT(widest, AllOf(::testing::Gt(29), ::testing::Le(30)));
    EXPECT_EQ(highest > 1, inSpace);
  }
}

}  // namespace
}  // namespace navbake::testing
