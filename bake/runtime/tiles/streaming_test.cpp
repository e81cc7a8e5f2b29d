#include "bake/runtime/crowd/crowd_fixture.h"
#include "bake/runtime/load.h"
#include "bake/testing/files.h"
#include "bake/testing/unchecked_pack.h"
#include "formats/graph/pack.h"
#include "formats/graph/read_graph.h"

namespace navbake::testing {
namespace {

NAVBAKE_FOR_AUTOMATIC_METHODS(Streaming);

std::string packOf(const Graph& graph, double width) {
  const std::span<const Graph> level(&graph, 1);
  return packGraphs({graph}, runtime::packTiles({&level, 1}, width));
}

NavGraph opened(const std::string& pack) {
  Result<NavGraph> graph = openPack(sourceOf(pack));
  if (!graph) throw std::logic_error(graph.error());
  return *std::move(graph);
}

bool anyTile(const TileInfo& /*tile*/) { return true; }

TEST_P(Streaming, TilesLoadedInAnyOrderGiveThePathsOfTheWholeGraph) {
  Played whole = play(clutteredYard(3));
  const std::string pack = packOf(whole.baked.graph, 5);
  NavGraph graph = opened(pack);
  ASSERT_GT(graph.tileCount(), 9U);
  SeededRandom random(1);
  for (int change = 0; change < 100; ++change) {
    const auto tile = static_cast<TileId>(random.below(graph.tileCount()));
    ASSERT_TRUE(graph.dropTile(tile) || graph.loadTile(tile));
  }
  ASSERT_TRUE(graph.setLoaded(anyTile));
  Planner planner(graph);
  for (int i = 0; i < 60; ++i) {
    const auto place = [&] { return PathEnd{whole.graph.randomLocation(random).value_or(Location{}).position, {}}; };
    const PathRequest request{place(), place(), Actor(i % 2 == 0 ? 0 : 0.6)};
    ASSERT_EQ(planner.find(request), whole.planner.find(request)) << i;
    EXPECT_NEAR(planner.path().cost, whole.path().cost, 0.02 * whole.path().cost) << i;
  }
}

TEST_P(Streaming, WhatHasGoneFailsSafelyAndComesBackAsTheGameLeftIt) {
  Level built = level();
  const Played whole = play(addTwoRooms(built, 1.2).object("gate", Tag::kDoor).box({-0.05, -0.6, 0}, {0.05, 0.6, 2.5}));
  const std::string pack = packOf(whole.baked.graph, 4);
  NavGraph graph = opened(pack);
  Planner planner(graph);
  const PathRequest request{whole.at(kWest), whole.at(kEast)};
  EXPECT_EQ(planner.find(request), PathStatus::kStartOffGraph);
  ASSERT_TRUE(graph.setLoaded(anyTile));
  EXPECT_EQ(planner.find(request), PathStatus::kFound);
  const Location stale = graph.locate(request.from).value_or(Location{});

  graph.setObjectOpen("gate", false);
  ASSERT_TRUE(graph.addObstacle({Cylinder{whole.at({-4, 2, 0}).point, 0.8, 2}}));
  EXPECT_EQ(*graph.setLoaded([](const TileInfo&) { return false; }), graph.tileCount());
  EXPECT_FALSE(graph.locationOf(0) || graph.edge(0) || graph.locate(stale) || graph.setOpen(0, false));
  EXPECT_EQ(planner.find({PathEnd::at(0), PathEnd::at(1)}), PathStatus::kStartOffGraph);

  ASSERT_TRUE(graph.setLoaded(anyTile));
  EXPECT_EQ(planner.find(request), PathStatus::kNoRoute);
  EXPECT_FALSE(graph.locate(whole.at({-4, 2, 0})));
}

TEST(StreamedCrowds, AnAgentWaitsForGroundThatHasGone) {
  const Played whole(
      bakedPlain(Level().floor({-15, 1}, {15, 5}).box({-6, 2.8, 0}, {-5, 3.2, 3}).box({5, 2.8, 0}, {6, 3.2, 3})));
  const std::string pack = packOf(whole.baked.graph, 6);
  NavGraph graph = opened(pack);
  ASSERT_TRUE(graph.setLoaded(anyTile));
  Crowd crowd(graph);
  const AgentId id = *crowd.add(whole.at({-14, 3, 0}), {}, Seek{whole.at({14, 3, 0})});
  const auto arrivesWithin = [&](int seconds) {
    for (int step = 0; step < 20 * seconds; ++step) crowd.step(0.05);
    return crowd.state(id).value_or(AgentState{}).arrived;
  };
  EXPECT_FALSE(arrivesWithin(1));
  ASSERT_TRUE(graph.setLoaded([](const TileInfo&) { return false; }));
  EXPECT_FALSE(arrivesWithin(12));
  ASSERT_TRUE(graph.setLoaded(anyTile));
  EXPECT_TRUE(arrivesWithin(12));
}

TEST(StreamedCrowds, AnAgentInMidAirGoesOnOnceItsTileIsBack) {
  Level built;
  const Played whole(bakedPlain(addGap(built, 2)));
  const std::string pack = packOf(whole.baked.graph, 6);
  NavGraph graph = opened(pack);
  ASSERT_TRUE(graph.setLoaded(anyTile));
  Crowd crowd(graph);
  const AgentId id = *crowd.add(whole.at(kWest), {}, Seek{whole.at(kEast)});
  const auto state = [&] { return crowd.state(id).value_or(AgentState{}); };
  for (int step = 0; step < 100 && state().place.position.x < 0; ++step) crowd.step(0.05);
  ASSERT_EQ(state().activity, Activity::kActing);
  ASSERT_TRUE(graph.setLoaded([](const TileInfo&) { return false; }));
  crowd.step(0.05);
  ASSERT_TRUE(graph.setLoaded(anyTile));
  for (int step = 0; step < 120; ++step) crowd.step(0.05);
  EXPECT_TRUE(state().arrived);
}

TEST(Tiles, Version2StillOpensWhole) {
  const std::string pack = contentsOf(sourceFile("testdata/versions/pack-2.navpack"));
  const std::vector<Graph> graphs = readGraphs(sourceFile("testdata/versions/graph-1-links.nav.xml"));
  EXPECT_TRUE(parseGraphs(pack, "pack") == graphs);
  NavGraph graph = opened(pack);
  EXPECT_GT(*graph.setLoaded(anyTile), 1U);
  const NavGraph whole = Played::load(graphs[0]);
  for (EdgeId edge = 0; edge < whole.edgeCount(); ++edge) {
    EXPECT_EQ(graph.edge(edge).value_or(EdgeState{}).bakedCost, whole.edge(edge).value_or(EdgeState{}).bakedCost);
  }
  EXPECT_THAT(openPack(sourceFile("testdata/versions/pack-1.navpack")).error(), HasSubstr("the pack has no tiles"));
}

TEST_P(Streaming, DamageIsRefusedOrHarmlessEvenUnderARightChecksum) {
  Level built = level();
  const std::string pack = packOf(bake(addGap(built, 2).box({3, -1, 0}, {4, 1, 3})).graph, 6);
  const std::size_t tilesAt = readPackHeader(pack, pack.size())->tilesAt;
  ASSERT_TRUE(playUncheckedPack(pack));
  SeededRandom random(1);
  int refused = 0;
  for (int i = 0; i < 400; ++i) {
    std::string damaged = pack;
    char& byte = damaged[tilesAt + random.below(pack.size() - tilesAt)];
    byte = static_cast<char>(byte ^ static_cast<char>(1U << random.below(8)));
    Result<NavGraph> graph = openPack(sourceOf(damaged));
    EXPECT_FALSE(graph && graph->setLoaded(anyTile)) << i;
    refused += playUncheckedPack(damaged) ? 0 : 1;
  }
  EXPECT_GT(refused, 20);
}

}  // namespace
}  // namespace navbake::testing
