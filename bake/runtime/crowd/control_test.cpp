// Bodies, and what a game does to agents and the graph while they move.
#include "bake/runtime/crowd/crowd_fixture.h"

namespace navbake::testing {
namespace {

TEST(Bodies, DoNotMergeInADoorwayAndAllArrive) {
  for (const bool bothWays : {false, true}) {
    Level rooms;
    Stage stage(bakedPlain(addTwoRooms(rooms, 1.2)));
    constexpr AgentId kCount = 20;
    for (AgentId i = 0; i < kCount; ++i) {
      const double side = bothWays && i % 2 == 0 ? -1 : 1;
      const Vec3 place{side * (2 + std::floor(i / 5.0)), 1.2 * (i % 5) - 2.4, 0};
      stage.add({-place.x, place.y, 0}, Seek{stage.game.at({place.x, place.y + 0.1, 0})});
    }
    double closest = kInfinity;
    const double seconds = stage.runUntil(60, [&] {
      bool all = true;
      for (AgentId a = 0; a < kCount; ++a) {
        all = all && stage.state(a).arrived;
        for (AgentId b = 0; b < a; ++b) {
          closest = std::min(closest, distance(stage.state(a).place.position, stage.state(b).place.position));
        }
      }
      return all;
    });
    EXPECT_LT(seconds, 40);
    EXPECT_GT(closest, 0.5);
  }
}

TEST(Control, AWalkingAgentAvoidsANewCostAreaAndANewObstacle) {
  for (const bool solid : {false, true}) {
    Stage stage(bakedPlain(twoOpenings()));
    const AgentId id = stage.add({-7, 0, 0}, Seek{stage.game.at(kEast)});
    stage.run(0.3);
    NavGraph& graph = stage.game.graph;
    ASSERT_TRUE(solid ? graph.addObstacle({Cylinder{stage.game.at({}).point, 0.5, 2}})
                      : graph.addCostArea(stage.game.at({}), 1, 100));
    EXPECT_LT(stage.runUntil(6, [&] { return stage.at(id).y > 6; }), 6) << solid;
    EXPECT_LT(stage.runUntilArrived(id), 6);
  }
}

TEST(Control, AChangeThatChangesNothingDoesNotHoldUpPlanning) {
  Played game(bakedPlain(twoOpenings()));
  Crowd crowd(game.graph, {.searchBudget = 2});
  const AgentId id = *crowd.add(game.at({-4, -6, 0}), {}, Seek{game.at({4, -6, 0})});
  for (int step = 0; step < 200; ++step) {
    game.graph.setOpen(0, true);
    crowd.step(0.05);
  }
  EXPECT_TRUE(crowd.state(id).value_or(AgentState{}).arrived);
}

TEST(Control, AGameSetsASpeedOrAVelocity) {
  Stage stage(bakedPlain(field()));
  const AgentId id = stage.add({}, Seek{stage.game.at({25, 0, 0})});
  EXPECT_TRUE(stage.crowd.setSpeed(id, 1));
  stage.run(2);
  EXPECT_LT(distance(stage.state(id).velocity, {1, 0, 0}), 0.01);
  EXPECT_TRUE(stage.crowd.setVelocity(id, {0, 0.5, 0}));
  stage.run(2);
  EXPECT_LT(distance(stage.state(id).velocity, {0, 0.5, 0}), 0.01);
  EXPECT_FALSE(stage.crowd.setSpeed(id, -1) || stage.crowd.setVelocity(id, {std::nan(""), 0, 0}));
}

class OnALink : public ::testing::Test {
 public:
  static Level chasm() {
    Level level;
    return addGap(level, 2);
  }
  void SetUp() override {
    ASSERT_LT(stage.runUntil(5, [&] { return stage.at(id).x > -0.5; }), 5);
  }

  Stage stage{bakedPlain(chasm())};
  AgentId id = stage.add(kWest, Seek{stage.game.at(kEast)});
};

TEST_F(OnALink, ANewBehaviourIsKeptUntilItsEnd) {
  stage.crowd.setBehaviour(id, Seek{stage.game.at({7, 2, 0})});
  EXPECT_LT(stage.runUntilArrived(id), 5);
  EXPECT_LT(distance(stage.at(id), {7, 2, 0}), 0.3);
}

TEST_F(OnALink, TheGameMayTakeOver) {
  ASSERT_TRUE(stage.crowd.takeOver(id));
  const Vec3 held = stage.at(id);
  stage.run(3);
  EXPECT_EQ(stage.at(id), held);
  EXPECT_TRUE(stage.crowd.finishAction(id));
  EXPECT_GT(stage.at(id).x, 1);
  EXPECT_LT(stage.runUntilArrived(id), 3);
  EXPECT_FALSE(stage.crowd.takeOver(id));
}

TEST(Control, AnIdIsNeverUsedAgain) {
  Stage stage(bakedPlain(field()));
  for (AgentId expected = 0; expected < 50; ++expected) {
    ASSERT_EQ(stage.add({}, Wander{}), expected);
    stage.run(0.1);
    EXPECT_FALSE(stage.crowd.state(expected - 1));
    EXPECT_TRUE(stage.crowd.remove(expected));
  }
}

}  // namespace
}  // namespace navbake::testing
