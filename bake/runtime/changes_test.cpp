#include "bake/runtime/runtime_fixture.h"

namespace navbake::testing {
namespace {

NAVBAKE_FOR_AUTOMATIC_METHODS(Changes);

/// Those that cross the narrow opening of twoOpenings.
std::vector<EdgeId> edgesThroughTheOpening(const Played& game) {
  const Border line{game.at({0, -1, 0}).point, game.at({0, 1, 0}).point};
  std::vector<EdgeId> found;
  EdgeId id = 0;
  for (const PlacedEdge& edge : game.baked.edges()) {
    for (std::size_t i = 1; i < edge.route.size(); ++i) {
      if (pinchBetween(edge.route[i - 1], edge.route[i], line).clearance < 0.3) found.push_back(id);
    }
    ++id;
  }
  return found;
}

TEST_P(Changes, ADoorIsLockedByItsName) {
  Level built = twoOpenings();
  built.object("left", Tag::kDoor).box({-0.05, -0.6, 0}, {0.05, 0, 3});
  Played game = play(built.object("right", Tag::kDoor).box({-0.05, 0, 0}, {0.05, 0.6, 3}));
  const double open = game.length(kWest, kEast);
  EXPECT_LT(open, 8.5);
  EXPECT_GT(game.graph.setObjectOpen("left", false), 0);
  game.graph.setObjectOpen("left", false);
  game.graph.setObjectOpen("right", false);
  EXPECT_GT(game.length(kWest, kEast), 15);
  game.graph.setObjectOpen("right", true);
  EXPECT_GT(game.length(kWest, kEast), 15) << "one leaf is too narrow";
  game.graph.setObjectOpen("left", true);
  EXPECT_EQ(game.length(kWest, kEast), open);
  EXPECT_EQ(game.graph.setObjectOpen("window", false), 0);
}

TEST_P(Changes, ClosedAndDearEdgesAreNotSmoothedAcross) {
  if (is("visibility")) GTEST_SKIP() << "both ends see one corner, so the path needs no edge";
  Played game = play(twoOpenings());
  const std::vector<EdgeId> edges = edgesThroughTheOpening(game);
  for (const double radius : {0.0, 0.5}) {
    game.request.actor = Actor(radius);
    for (const EdgeId edge : edges) game.graph.setOpen(edge, false);
    EXPECT_GT(game.length({-4, -3, 0}, {4, -3, 0}), 18);
    for (const EdgeId edge : edges) game.graph.setOpen(edge, true);
    EXPECT_LT(game.length({-4, -3, 0}, {4, -3, 0}), 10.5);
    for (const EdgeId edge : edges) EXPECT_TRUE(game.graph.setMultiplier(edge, 1000));
    EXPECT_GT(game.length({-4, -3, 0}, {4, -3, 0}), 18);
    for (const EdgeId edge : edges) game.graph.setMultiplier(edge, 1);
  }
  EXPECT_FALSE(game.graph.setMultiplier(0, -1));
  EXPECT_FALSE(game.graph.setMultiplier(0, std::nan("")));
  EXPECT_FALSE(game.graph.setOpen(kNoEdge, false));
}

TEST_P(Changes, ACostAreaComesAndGoesWithoutATrace) {
  Played game = play(twoOpenings());
  const double before = game.length(kWest, kEast);
  const EdgeId edge = edgesThroughTheOpening(game).at(0);
  const EdgeState baked = game.graph.edge(edge).value_or(EdgeState{});
  const auto fire = game.graph.addCostArea(game.at({}), 1.5, 10);
  const auto smoke = game.graph.addCostArea(game.at({}), 1.5, 0.1);
  ASSERT_TRUE(fire && smoke);
  EXPECT_GT(game.length(kWest, kEast), 15);
  EXPECT_GT(game.graph.edge(edge).value_or(EdgeState{}).dynamicCost, 0);
  EXPECT_EQ(game.graph.edge(edge).value_or(EdgeState{}).bakedCost, baked.bakedCost);
  EXPECT_TRUE(game.graph.removeCostArea(*fire));
  EXPECT_FALSE(game.graph.removeCostArea(*fire));
  EXPECT_LT(game.length(kWest, kEast), 8.6);
  EXPECT_NEAR(game.path().cost - game.path().length, 0.3, 0.03);
  game.graph.removeCostArea(*smoke);
  EXPECT_EQ(game.length(kWest, kEast), before);
  EXPECT_EQ(game.graph.edge(edge).value_or(baked).dynamicCost, 0);
  EXPECT_THAT(game.graph.addCostArea(game.at({}), 1, -1).error(), HasSubstr("surcharge"));
}

TEST_P(Changes, ACostAreaWithinOnePolygonIsWalkedRound) {
  if (is("visibility")) GTEST_SKIP() << "it has no nodes round costly ground";
  Played game = play(level().floor({-8, -8}, {8, 8}));
  ASSERT_TRUE(game.graph.addCostArea(game.at({}), 2, 50));
  // Two tangents and the arc between them come to 9.02 m.
  EXPECT_THAT(game.length(kWest, kEast), AllOf(::testing::Gt(9.02), ::testing::Lt(is("polygon") ? 9.1 : 11)));
  EXPECT_NEAR(game.path().cost, game.path().length, 0.01);
}

TEST_P(Changes, ABridgeIsBuiltOfNewNodesAndEdges) {
  agent.jumps = false;
  Level built = level();
  Played game = play(addGap(built, 2));
  std::vector<NodeId> nodes;
  for (const double x : {-1.5, 0.0, 1.5}) nodes.push_back(*game.graph.addNode(game.at({x, 0, 0})));
  EXPECT_EQ(game.find(kWest, kEast), PathStatus::kNoRoute);
  ASSERT_TRUE(game.graph.addEdge(nodes[0], {.to = nodes[1]}));
  const auto last =
      game.graph.addEdge(nodes[1], {.to = nodes[2], .type = EdgeType::kRope, .action = Action{.object = "plank"}});
  ASSERT_TRUE(last);
  EXPECT_NEAR(game.length(kWest, kEast), 8, 1e-3);
  EXPECT_THAT(game.steps(), ElementsAre("rope plank"));
  EXPECT_EQ(game.find(kEast, kWest), PathStatus::kNoRoute);
  game.graph.setObjectOpen("plank", false);
  EXPECT_EQ(game.find(kWest, kEast), PathStatus::kNoRoute);
  EXPECT_THAT(game.graph.addEdge(nodes[0], {.to = 1000000}).error(), HasSubstr("no such node"));
  EXPECT_THAT(game.graph.addEdge(nodes[0], {.cost = -1}).error(), HasSubstr("negative"));
  EXPECT_THAT(game.graph.addNode({{kInfinity, 0, 0}, {}}).error(), HasSubstr("not a finite point"));
}

TEST_P(Changes, ASearchUnderWayStartsAgain) {
  Played game = play(twoOpenings());
  game.planner.begin({game.at({-4, -3, 0}), game.at({4, -3, 0})});
  ASSERT_EQ(game.planner.advance(1), PathStatus::kSearching);
  ASSERT_TRUE(game.graph.addCostArea(game.at({}), 1.5, 100));
  ASSERT_EQ(game.planner.advance(1000000), PathStatus::kFound);
  EXPECT_GT(game.path().length, 18);
}

}  // namespace
}  // namespace navbake::testing
