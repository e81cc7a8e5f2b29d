#include "bake/tools/verify/verify.h"

#include "bake/runtime/runtime_fixture.h"

namespace navbake::testing {
namespace {

std::vector<std::string> faultsOf(const Graph& graph, const Level& level) {
  std::vector<std::string> messages;
  for (Finding& finding : replayGraphs({&graph, 1}, Solids(level.scene(), graph.agent))) {
    messages.push_back(std::move(finding.message));
  }
  return messages;
}

/// One edge between two nodes, in a yard with one of each hazard.
class DamagedGraph : public ::testing::Test {
 public:
  DamagedGraph() {
    level.floor({-10, -10}, {10, 10}).floor({12, -10}, {20, 10});
    level.object("wall").box({-0.1, -10, 0}, {0.1, -6, 4}).object("block").box({2, -4, 0}, {5, -2, 1});
    level.object("beam")
        .box({-1, 0, 1.5}, {1, 2, 4})
        .object("bank")
        .ramp({2, 4, 0}, {3, 6, 2})
        .box({3, 4, 0}, {6, 6, 2});
    level.object("portal", Tag::kTrigger).box({-8, 4, 0}, {-7.9, 6, 3});
    level.object("gate", Tag::kDoor).box({-0.05, 7, 0}, {0.05, 9, 3});
  }

  [[nodiscard]] std::string faultOf(Vec3 from, Vec3 to, Edge edge = {}) const {
    Graph graph;
    graph.inputs["level"] = "";
    graph.agent = agent;
    graph.nodes = {{.position = from}, {.position = to}};
    edge.to = 1;
    if (edge.length == 0) edge.length = lengthOf(travelled(graph, graph.nodes[0], edge));
    graph.nodes[0].edges.push_back(std::move(edge));
    return joined(faultsOf(graph, level), "; ");
  }

  /// From the lip of the gap of 2 m, for this many seconds, and landing level.
  [[nodiscard]] std::string faultOfJump(double seconds, double landing, double error = 0) const {
    const Launch launch{{(landing - 9.9) / seconds + error, 0, 9.81 * seconds / 2}, seconds};
    return faultOf({9, 0, 0}, {landing, 0, 0},
                   {.type = EdgeType::kJump, .vias = {{9.9, 0, 0}}, .action = Action{.launch = launch}});
  }

  Level level;
  AgentProfile agent;
};

TEST_F(DamagedGraph, AJumpMustHaveItsRunUpAndItsMargin) {
  agent.acceleration = 7;
  EXPECT_EQ(faultOfJump(0.8, 12.6), "");
  agent.acceleration = 5;
  EXPECT_THAT(faultOfJump(0.8, 12.6), HasSubstr("its run-up is too short"));
  agent = {};
  const auto besideTheWall = [&](double margin) {
    const Action action{.launch = Launch{{4, 0, 3.924}, 0.8}, .margin = margin};
    return faultOf({-1.6, -5.5, 0}, {1.6, -5.5, 0}, {.type = EdgeType::kJump, .action = action});
  };
  EXPECT_EQ(besideTheWall(0.05), "");
  EXPECT_THAT(besideTheWall(0.15), HasSubstr("less than its margin of 0.15 m from 'wall'"));
}

TEST_F(DamagedGraph, AWalkMustNotCrossATrigger) {
  EXPECT_THAT(faultOf({-9, 5, 0}, {-6, 5, 0}), HasSubstr("it touches the trigger 'portal'"));
}

TEST_F(DamagedGraph, EachFaultOnFootIsCaughtWithItsPlace) {
  EXPECT_EQ(faultOf({-5, -5, 0}, {5, -5, 0}), "");
  EXPECT_THAT(faultOf({-5, -8, 0}, {5, -8, 0}), AllOf(HasSubstr("at -0.4"), HasSubstr("touches 'wall'")));
  EXPECT_THAT(faultOf({-5, -5.7, 0}, {5, -5.7, 0}), HasSubstr("touches 'wall'"));
  EXPECT_THAT(faultOf({1, -3, 0}, {3, -3, 1}), HasSubstr("touches 'block'"));
  EXPECT_THAT(faultOf({3, -3, 1}, {1, -3, 0}), HasSubstr("a fall of more than a step"));
  EXPECT_THAT(faultOf({-5, 1, 0}, {5, 1, 0}), HasSubstr("touches 'beam'"));
  EXPECT_THAT(faultOf({8, 0, 0}, {14, 0, 0}), HasSubstr("meets a gap"));
  EXPECT_THAT(faultOf({9.8, -3, 0}, {9.8, 3, 0}), HasSubstr("nearer to a ledge"));
  EXPECT_THAT(faultOf({1, 5, 0}, {4, 5, 2}), ::testing::AnyOf(HasSubstr("too steep"), HasSubstr("touches 'bank'")));
  EXPECT_THAT(faultOf({-3, 8, 0}, {3, 8, 0}), HasSubstr("passes 'gate' and does not say so"));
  EXPECT_EQ(faultOf({-3, 8, 0}, {3, 8, 0}, {.type = EdgeType::kDoor}), "");
  EXPECT_THAT(faultOf({-5, 1, 0}, {5, 1, 0}, {.type = EdgeType::kCrouch}), HasSubstr("not able"));
}

TEST_F(DamagedGraph, ASmallFaultHalfwayAlongALongWalkIsCaught) {
  for (const double rise : {0.0, 20.0}) {
    // A road with a notch in its north side, and a post near its south side.
    const auto road = [&](double from, double to, double north) {
      level.ramp({from, -3, rise * from / 200}, {to, north, rise * to / 200});
    };
    level = Level();
    road(0, 100, 3);
    road(100, 101, 2);
    road(101, 200, 3);
    level.object("post").box({120, -2.1, 0}, {120.1, -2, 30});
    const auto along = [&](double y, Edge edge = {}) {
      return faultOf({10, y, rise * 0.05}, {190, y, rise * 0.95}, std::move(edge));
    };
    EXPECT_EQ(along(0), "");
    EXPECT_THAT(along(1.8), AllOf(HasSubstr("at 100."), HasSubstr("nearer to a ledge")));
    EXPECT_THAT(along(2.5), AllOf(HasSubstr("at 100"), HasSubstr("meets a gap")));
    EXPECT_THAT(along(-1.7), AllOf(HasSubstr("at 119."), HasSubstr("touches 'post'")));
    level.object("hut").box({60, -3, 0}, {61, -0.7, 30});
    EXPECT_THAT(along(0, {.size = 1.0}), HasSubstr("'hut' is 0.7 m away"));
  }
}

TEST_F(DamagedGraph, WrongNodesSizesAndLengthsAreCaught) {
  EXPECT_THAT(faultOf({-5, -5, 1}, {-5, -4, 0}), HasSubstr("node 0: at -5,-5,1 it is not on the ground"));
  EXPECT_THAT(faultOf({4.5, 5, 0}, {4.6, 5, 0}), HasSubstr("inside a solid"));
  EXPECT_EQ(faultOf({-1, -9, 0}, {-1, -7, 0}, {.size = 0.9}), "");
  EXPECT_THAT(faultOf({-1, -9, 0}, {-1, -7, 0}, {.size = 1.0}), HasSubstr("its size is 1 m, but 'wall' is 0.9 m away"));
  EXPECT_THAT(faultOf({-5, -5, 0}, {5, -5, 0}, {.length = 9}), HasSubstr("its route is 10 m"));
  Graph graph;
  graph.nodes = {{.position = {-3, -8, 0}, .polygon = {{-4, -9, 0}, {1, -9, 0}, {1, -7, 0}, {-4, -7, 0}}}};
  EXPECT_THAT(faultsOf(graph, level), ElementsAre(HasSubstr("the polygon of node 0")));
}

TEST_F(DamagedGraph, AFootSpansAGrooveOnlyIfItIsNarrow) {
  agent = {.radius = 0.2, .step = 0.5, .slope = 35};
  for (const double width : {0.098, 0.3}) {
    level = Level().floor({width, -3}, {3, 3}).ramp({0, -3, -2 * width}, {width, 3, 0}).box({-3, -3, -1}, {0, 3, 0.5});
    for (int i = 0; i < 8; ++i) EXPECT_EQ(faultOf({-1 - i * 0.003, 0, 0.5}, {1, 0, 0}).empty(), width < 0.1) << i;
  }
}

TEST_F(DamagedGraph, NarrowFootholdsBetweenSteepRisesAreFound) {
  for (const double tread : {0.02, 0.0}) {
    const double pitch = 0.23 + tread;
    level = Level().floor({-3, -2}, {0, 2}).floor({5 * pitch, -2}, {4, 2}, 1.5);
    for (int i = 0; i < 5; ++i) {
      level.ramp({i * pitch, -2, i * 0.3}, {i * pitch + 0.23, 2, (i + 1) * 0.3});
      level.floor({i * pitch + 0.23, -2}, {(i + 1) * pitch, 2}, (i + 1) * 0.3);
    }
    for (int i = 0; i < 8; ++i) EXPECT_EQ(faultOf({-1 - i * 0.007, 0, 0}, {3, 0, 1.5}).empty(), tread > 0) << i;
  }
}

TEST_F(DamagedGraph, AWalkAlongTheBevelOfARisingKerbIsSound) {
  for (const double kerb : {0.3, 0.8}) {
    level = Level().ramp({-6, -3, 0}, {6, 0, 3}).ramp({-6, kerb / 2, kerb}, {6, 3, 3 + kerb});
    level.face({{-6, 0, 0}, {6, 0, 3}, {6, kerb / 2, 3 + kerb}, {-6, kerb / 2, kerb}});
    const std::string fault = faultOf({-4, kerb / 4, 0.5 + kerb / 2}, {4, kerb / 4, 2.5 + kerb / 2});
    EXPECT_EQ(fault.empty(), kerb < 0.4) << fault;
  }
}

TEST_F(DamagedGraph, TheBottomOfASpannedGapIsNoFoothold) {
  agent.step = 0.125;
  level = Level().box({-3, -2, -1}, {0, 2, 0}).floor({0, -2}, {0.02, 2}, -0.22).box({0.06, -2, -1}, {3, 2, 0.06});
  level.ramp({0.02, -2, 0.01}, {0.06, 2, 0.06});
  for (int i = 0; i < 10; ++i) EXPECT_EQ(faultOf({-1 - i * 0.005, 0, 0}, {2, 0, 0.06}), "") << i;
}

TEST_F(DamagedGraph, AWalkMayLeadThroughANarrowTrenchAndUnderItsHigherSide) {
  agent = {.radius = 0.25, .height = 0.7, .step = 0.5};
  level = Level().box({-3, -2, 0}, {0, 2, 0.5}).floor({0, -2}, {3, 2}).box({0.12, -2, 0.9}, {3, 2, 1});
  for (int i = 0; i < 8; ++i) EXPECT_EQ(faultOf({-1 - i * 0.004, 0, 0.5}, {2, 0, 0}), "") << i;
}

TEST_F(DamagedGraph, DropsFromASteepRoofAreSound) {
  agent = {.radius = 0.5, .height = 1.6, .step = 0.2};
  level = Level().ramp({-3, -2, -3}, {0, 2, 0}).floor({-9, -9}, {9, 9}, -3);
  const auto faultOfDrop = [&](Vec3 from, Vec3 lip, Vec3 velocity) {
    const double seconds = std::sqrt(2 * (lip.z + 3) / agent.gravity);
    Action action{.launch = Launch{velocity, seconds}};
    action.margin = 0.15;
    return faultOf(from, atHeight(plan(lip + velocity * seconds), -3),
                   {.type = EdgeType::kDrop, .vias = {lip}, .action = action});
  };
  EXPECT_EQ(faultOfDrop({-0.45, 0, -0.45}, {-0.01, 0, -0.01}, {3, 0, 0}), "") << "off the ridge";
  EXPECT_EQ(faultOfDrop({-1, 1, -1}, {-1, 1.9, -1}, {0, 4, 0}), "") << "off the side";
}

TEST_F(DamagedGraph, EachFaultOfALinkIsCaught) {
  EXPECT_EQ(faultOfJump(0.8, 12.6), "");
  EXPECT_THAT(faultOfJump(0.8, 12.6, 0.5), HasSubstr("misses the landing by 0.4 m"));
  EXPECT_THAT(faultOfJump(1.0, 12.6), HasSubstr("its launch rises 1.23 m"));
  EXPECT_THAT(faultOfJump(0.8, 15), HasSubstr("more than run-speed"));
  EXPECT_THAT(faultOf({9, 0, 0}, {13, 0, 0}, {.type = EdgeType::kJump}), HasSubstr("no launch"));
  const Action throughTheWall{.launch = Launch{{4, 0, 3.924}, 0.8}};
  EXPECT_THAT(faultOf({-1.6, -8, 0}, {1.6, -8, 0}, {.type = EdgeType::kJump, .action = throughTheWall}),
              HasSubstr("touches 'wall'"));
  const auto climb = [](EdgeType type, double x, double y, double top) {
    return Edge{.type = type, .vias = {{x, y, top + 0.01}}};
  };
  EXPECT_EQ(faultOf({1.5, -3, 0}, {2.5, -3, 1}, climb(EdgeType::kVault, 1.5, -3, 1)), "");
  EXPECT_THAT(faultOf({6.5, 5, 0}, {5.5, 5, 2}, climb(EdgeType::kVault, 6.5, 5, 2)),
              HasSubstr("higher than vault-height"));
  EXPECT_THAT(faultOf({6.5, 5, 0}, {5.5, 5, 2}, climb(EdgeType::kLadder, 6.5, 5, 2)), HasSubstr("there is no ladder"));
}

TEST_F(DamagedGraph, AWiderActorClimbsFurtherFromItsLadder) {
  level = Level().floor({-9, -9}, {9, 9}).box({5, -2, 0}, {9, 2, 4});
  level.object("ladder", Tag::kLadder).box({-0.05, -0.25, 0}, {0, 0.25, 4});
  const auto faultFor = [&](double size) {
    return faultOf({2, 0, 0}, {6, 0, 4}, {.type = EdgeType::kLadder, .vias = {{2, 0, 4.01}}, .size = size});
  };
  EXPECT_EQ(faultFor(1.2), "");
  EXPECT_THAT(faultFor(0.4), HasSubstr("there is no ladder"));
}

}  // namespace
}  // namespace navbake::testing
