#include "bake/runtime/crowd/crowd_fixture.h"

namespace navbake::testing {
namespace {

NAVBAKE_FOR_AUTOMATIC_METHODS(Crowds);

using Kind = CrowdEvent::Kind;

TEST_P(Crowds, ASeekerRoundsAWallAndSlowsToArrive) {
  Stage stage(bake(twoOpenings()));
  const AgentId id = stage.add({-4, -6, 0}, Seek{stage.game.at({4, -6, 0})});
  EXPECT_THAT(stage.runUntilArrived(id), AllOf(::testing::Gt(13.6 / 3.5), ::testing::Lt(5.5)));
  EXPECT_LT(length(stage.state(id).velocity), 1.6);
  stage.run(1);
  EXPECT_LT(distance(stage.at(id), {4, -6, 0}), 0.11);
  EXPECT_EQ(stage.count(Kind::kArrived), 1);
}

TEST(Crowd, WalksAlongAWallThatRoundingHasDented) {
  // The second has a tiny side too, whose line crosses the polygon.
  for (const std::vector<Vec3>& wall : {std::vector<Vec3>{{10, 0.0001, 0}}, {{10, 0, 0}, {10.0005, 0.0001, 0}}}) {
    Graph graph = bakedPlain(Level().floor({-1, -1}, {21, 5})).graph;
    ASSERT_EQ(graph.nodes.size(), 1U);
    graph.frame = {.up = UpAxis::kZ};
    graph.nodes[0].position = {10, 2, 0};
    graph.nodes[0].polygon = {{20, 0, 0}, {20, 4, 0}, {0, 4, 0}, {0, 0, 0}};
    std::ranges::copy(wall, std::back_inserter(graph.nodes[0].polygon));
    const NavGraph loaded = Played::load(graph);
    Crowd crowd(loaded);
    const Result<AgentId> id = crowd.add({{19, 0, 0}, {}}, {}, Seek{{{1, 0, 0}, {}}});
    ASSERT_TRUE(id);
    for (int step = 0; step < 160; ++step) crowd.step(0.05);
    EXPECT_LT(distance(crowd.state(*id).value_or(AgentState{}).place.position, {1, 0, 0}), 0.11);
  }
}

TEST_P(Crowds, TheGameIsToldOfActionsAndMayCarryThemOutItself) {
  Level built = level();
  addGap(built, 2).box({4.9, -4, 0}, {5.1, -0.6, 4}).box({4.9, 0.6, 0}, {5.1, 4, 4});
  Stage stage(bake(built.object("door_1", Tag::kDoor).box({4.95, -0.6, 0}, {5.05, 0.6, 3})));
  const AgentId id = stage.add(kWest, Seek{stage.game.at({7, 0, 0})}, {.waitsForActions = true});
  for (const auto& [type, x] : {std::pair(EdgeType::kJump, -1.0), std::pair(EdgeType::kDoor, 4.8)}) {
    stage.run(10);
    ASSERT_EQ(stage.events.back().kind, Kind::kAction);
    EXPECT_EQ(stage.events.back().edge->type, type);
    EXPECT_EQ(stage.state(id).activity, Activity::kActing);
    EXPECT_THAT(stage.at(id).x, AllOf(::testing::Lt(x), ::testing::Gt(x - 2)));
    EXPECT_TRUE(stage.crowd.finishAction(id));
  }
  EXPECT_LT(stage.runUntilArrived(id), 3);
  EXPECT_FALSE(stage.crowd.finishAction(id));
}

TEST_P(Crowds, ALockedDoorIsTriedAgainLater) {
  Level built = level();
  Stage stage(bake(addTwoRooms(built, 1.2).object("gate", Tag::kDoor).box({-0.05, -0.6, 0}, {0.05, 0.6, 2.5})));
  const AgentId id = stage.add(kWest, Seek{stage.game.at(kEast)});
  stage.run(0.2);
  stage.game.graph.setObjectOpen("gate", false);
  stage.run(12);
  EXPECT_LT(stage.at(id).x, 0);
  EXPECT_GT(stage.count(Kind::kNoPath), 5);
  EXPECT_EQ(stage.count(Kind::kStuck), 1);
  stage.game.graph.setObjectOpen("gate", true);
  EXPECT_LT(stage.runUntilArrived(id), 5);
  EXPECT_FALSE(stage.state(id).stuck);
}

TEST_P(Crowds, AllArriveThroughClutterAndNoneLeavesTheSurface) {
  for (unsigned seed = 0; seed < 2; ++seed) {
    Stage stage(bake(clutteredYard(seed)));
    const Terrain terrain(clutteredYard(seed));
    SeededRandom random(seed);
    AgentId count = 0;
    while (count < 40) {
      const Location from = stage.game.graph.randomLocation(random).value_or(Location{});
      const Location to = stage.game.graph.randomLocation(random).value_or(Location{});
      if (stage.game.planner.find({from, to}) == PathStatus::kFound) count = 1 + *stage.crowd.add(from, {}, Seek{to});
    }
    std::size_t strays = 0;
    const double seconds = stage.runUntil(60, [&] {
      bool all = true;
      for (AgentId id = 0; id < count; ++id) {
        const AgentState state = stage.state(id);
        if (state.activity != Activity::kActing && !terrain.surface.locate(state.place.position)) ++strays;
        all = all && state.arrived;
      }
      return all;
    });
    EXPECT_LT(seconds, 60) << "seed " << seed;
    EXPECT_EQ(strays, 0);
    EXPECT_EQ(stage.count(Kind::kStuck), 0);
  }
}

TEST(Patrols, GoOneWayBothWaysOrRound) {
  for (const auto& [order, expected] :
       {std::pair(Patrol::Order::kOneWay, "012"), std::pair(Patrol::Order::kTwoWay, "012101"),
        std::pair(Patrol::Order::kCycle, "012012")}) {
    Stage stage(bakedPlain(field()));
    stage.add({-3, 0, 0},
              Patrol{{stage.game.at({0, 0, 0}), stage.game.at({4, 3, 0}), stage.game.at({8, 0, 0})}, order, 0.5});
    stage.runUntil(30, [&] { return stage.events.size() == 6; });
    std::string visits;
    for (const CrowdEvent& event : stage.events) visits += std::to_string(std::lround(event.position.x / 4));
    EXPECT_EQ(visits, expected);
  }
}

TEST(Steering, APursuerCutsOffItsTargetAndFindsItRoundWalls) {
  Stage open(bakedPlain(field()));
  const AgentId runner = open.add({-10, 6, 0}, Seek{open.game.at({25, 6, 0})}, {.speed = 3});
  const AgentId chaser = open.add({-10, 0, 0}, Pursue{runner}, {.speed = 4});
  open.run(0.6);
  const Vec3 toRunner = normalized(open.at(runner) - open.at(chaser));
  EXPECT_GT(normalized(open.state(chaser).velocity).x, toRunner.x + 0.2) << "it aims ahead";
  EXPECT_LT(open.runUntil(10, [&] { return open.count(Kind::kArrived) > 0; }), 5);
  for (const double interval : {0.0, 0.5}) {
    Stage rooms(bakedPlain(twoOpenings()));
    const AgentId quarry = rooms.add({4, 8, 0}, Seek{rooms.game.at({6, -9, 0})}, {.speed = 2});
    const AgentId hound = rooms.add({-6, -8, 0}, Pursue{quarry, interval});
    EXPECT_LT(rooms.runUntil(20, [&] { return distance(rooms.at(hound), rooms.at(quarry)) < 1.3; }), 10);
  }
}

TEST(Steering, OneThatFleesTurnsAlongAWallAndStopsWhenSafe) {
  Stage stage(bakedPlain(Level().floor({-3, -20}, {3, 20})));
  const AgentId id = stage.add({1, 0, 0}, Flee{.point = {-1, 0, 0}, .distance = 10});
  stage.run(8);
  EXPECT_NEAR(distance(stage.at(id), {-1, 0, 0}), 10.4, 0.45);
  EXPECT_EQ(stage.state(id).activity, Activity::kStanding);
}

TEST(Steering, TwoThatMeetHeadOnStepAside) {
  for (const double weight : {1.0, 0.0}) {
    Stage stage(bakedPlain(field()));
    const AgentOptions options{.separation = weight, .avoidance = weight};
    stage.add({-6, 0, 0}, Seek{stage.game.at({6, 0, 0})}, options);
    stage.add({6, 0, 0}, Seek{stage.game.at({-6, 0, 0})}, options);
    double closest = kInfinity;
    const double seconds = stage.runUntil(10, [&] {
      closest = std::min(closest, distance(stage.at(0), stage.at(1)));
      return stage.state(0).arrived && stage.state(1).arrived;
    });
    EXPECT_LT(seconds, 5);
    EXPECT_EQ(closest > 0.7, weight > 0) << closest;
  }
}

TEST(Steering, AFlockComesTogetherAndMatchesVelocityButKeepsApart) {
  Stage stage(bakedPlain(Level().floor({-200, -200}, {200, 200})));
  for (int i = 0; i < 8; ++i) {
    stage.add({4 * std::cos(i), 4 * std::sin(i), 0},
              Seek{stage.game.at({9 * std::cos(2 * i), 9 * std::sin(2 * i), 0})});
  }
  stage.run(0.4);
  for (AgentId id = 0; id < 8; ++id) stage.crowd.setBehaviour(id, Flock{});
  stage.run(15);
  for (AgentId id = 1; id < 8; ++id) {
    EXPECT_THAT(distance(stage.at(id), stage.at(0)), AllOf(::testing::Gt(0.6), ::testing::Lt(4)));
    EXPECT_GT(dot(normalized(stage.state(id).velocity), normalized(stage.state(0).velocity)), 0.95);
  }
}

TEST(Steering, FollowersKeepTheirPlacesInAFormation) {
  Stage stage(bakedPlain(field()));
  const AgentId leader = stage.add({0, -25, 0}, Seek{stage.game.at({0, 25, 0})}, {.speed = 2});
  for (std::size_t i = 0; i < 4; ++i) {
    stage.add({-3.0 + 2 * static_cast<double>(i), -28, 0}, Follow{leader, slotIn(Formation::kWedge, i, 2)});
  }
  stage.run(12);
  const std::array<Vec3, 4> slots{{{2, -2, 0}, {-2, -2, 0}, {4, -4, 0}, {-4, -4, 0}}};
  for (AgentId i = 0; i < 4; ++i) EXPECT_LT(distance(stage.at(i + 1) - stage.at(leader), slots.at(i)), 0.3);
}

TEST(Wandering, IsTheSameForASeedAndDiffersBetweenSeeds) {
  const auto endWith = [](std::uint64_t seed) {
    Stage stage(bakedPlain(twoOpenings()), seed);
    for (int i = 0; i < 5; ++i) stage.add(kWest, Wander{6});
    stage.run(20);
    EXPECT_GT(stage.count(Kind::kArrived), 20);
    return stage.at(3);
  };
  EXPECT_EQ(endWith(1), endWith(1));
  EXPECT_NE(endWith(1), endWith(2));
}

TEST(CrowdMistakes, AreRefusedWithoutHarm) {
  Stage stage(bakedPlain(field()));
  EXPECT_THAT(stage.crowd.add(stage.game.at({99, 0, 0})).error(), HasSubstr("99,0,0 is off the graph"));
  EXPECT_FALSE(stage.crowd.add(stage.game.at({}), {.speed = std::nan("")}));
  const AgentId gone = stage.add({5, 0, 0}, Wander{});
  for (const Behaviour& behaviour :
       std::vector<Behaviour>{Pursue{gone}, Follow{77}, Hunt{{gone, 77}}, Patrol{}, Flee{gone}, Advance{77}}) {
    stage.add({}, behaviour);
  }
  stage.run(1);
  EXPECT_TRUE(stage.crowd.remove(gone));
  stage.crowd.step(std::nan(""));
  stage.run(1);
  EXPECT_FALSE(stage.crowd.state(gone));
  for (AgentId id = 1; id <= 6; ++id) {
    ASSERT_TRUE(stage.crowd.setBehaviour(id, Seek{stage.game.at({-20, 2.0 * id, 0})}));
    EXPECT_LT(stage.runUntilArrived(id), 15) << "a velocity that is not a number would keep it where it is";
    EXPECT_LT(distance(stage.at(id), {-20, 2.0 * id, 0}), 0.3);
  }
}

}  // namespace
}  // namespace navbake::testing
