#include "bake/testing/every_method.h"
#include "bake/testing/files.h"
#include "bake/tools/verify/verify.h"

namespace navbake::testing {
namespace {

NAVBAKE_FOR_EVERY_METHOD(BakedTactics);

std::string faultsIn(const Navigation& baked) {
  std::string text;
  for (const Finding& finding : replayGraphs({&baked.graph, 1}, Solids(baked.level.scene(), baked.graph.agent))) {
    text.append(finding.message) += '\n';
  }
  return text;
}

/// Within 1.3 m of a point, facing this way. Both are given as they were to the level.
std::vector<Cover> coverNear(const Navigation& baked, Vec3 point, Vec3 facing) {
  std::vector<Cover> found;
  std::ranges::copy_if(baked.graph.cover, std::back_inserter(found), [&](const Cover& cover) {
    return distance(cover.position, baked.level.place(point)) < 1.3 &&
           dot(cover.facing, baked.level.place(facing) - baked.level.place({})) > 0.99;
  });
  return found;
}

Level lowWall(double height, Tag tag = Tag::kNone) {
  return EveryMethod::level().floor({-8, -8}, {8, 8}).object("wall", tag).box({-0.1, -5, 0}, {0.1, 5, height});
}

/// Two rooms under one roof, with a window from 1.2 m to 2.4 m up in the wall between them.
Level windowedRooms(bool glazed) {
  Level level = EveryMethod::level().floor({-8, -3}, {8, 3}).box({-9, -4, 3}, {9, 4, 4});
  level.box({-0.1, -9, 0}, {0.1, 9, 1.2})
      .box({-0.1, -9, 2.4}, {0.1, 9, 3})
      .box({-0.1, -9, 0}, {0.1, -1, 3})
      .box({-0.1, 1, 0}, {0.1, 9, 3});
  return glazed ? level.object("pane", Tag::kGlass).box({-0.01, -1, 1.2}, {0.01, 1, 2.4}) : level;
}

TEST_P(BakedTactics, AWallOf110CentimetresIsLowCoverFromOneSideAndCanBeLookedOver) {
  const Navigation baked = bake(lowWall(1.1));
  const std::vector<Cover> west = coverNear(baked, {-0.5, 0, 0}, {1, 0, 0});
  ASSERT_THAT(west, Not(IsEmpty()));
  EXPECT_EQ(west[0].height, CoverHeight::kLow);
  EXPECT_TRUE(west[0].looksOver);
  EXPECT_FALSE(west[0].lookLeft || west[0].lookRight);
  EXPECT_EQ(west[0].left, 75);
  EXPECT_EQ(west[0].right, 75);
  EXPECT_THAT(coverNear(baked, {-1.5, 0, 0}, {-1, 0, 0}), IsEmpty()) << "nothing shields its back";
  EXPECT_EQ(faultsIn(baked), "");
  EXPECT_THAT(bake(lowWall(0.9)).graph.cover, IsEmpty());
  EXPECT_THAT(bake(lowWall(1.1, Tag::kGlass)).graph.cover, IsEmpty());
  EXPECT_EQ(coverNear(bake(lowWall(1.7)), {-0.5, 0, 0}, {1, 0, 0}).at(0).height, CoverHeight::kFull);
  settings.links = false;
  EXPECT_THAT(bake(lowWall(1.1)).graph.cover, IsEmpty());
}

TEST_P(BakedTactics, APillarIsLookedRoundBothWaysAndAWallsEndOneWay) {
  const Navigation pillar = bake(level().floor({-8, -8}, {8, 8}).box({-0.4, -0.4, 0}, {0.4, 0.4, 4}));
  const Cover west = coverNear(pillar, {-0.8, 0, 0}, {1, 0, 0}).at(0);
  EXPECT_EQ(west.height, CoverHeight::kFull);
  EXPECT_FALSE(west.looksOver);
  EXPECT_LT(distance(west.lookLeft.value_or(Vec3{}), level().place({-0.8, 0.6, 0})), 0.05);
  EXPECT_LT(distance(west.lookRight.value_or(Vec3{}), level().place({-0.8, -0.6, 0})), 0.05);
  EXPECT_LE(west.left + west.right, 90);
  const Cover end = coverNear(bake(lowWall(4)), {-0.5, 5.5, 0}, {1, 0, 0}).at(0);
  EXPECT_TRUE(end.lookLeft);
  EXPECT_FALSE(end.lookRight);
}

TEST(BakedCover, AHairlineBetweenBlocksIsNotLookedThrough) {
  const auto coverWith = [&](double joint) {
    Level wall = Level().floor({-4, -4}, {4, 0});
    wall.box({-4, 0, 0}, {joint - 1e-5, 0.3, 3}).box({joint + 1e-5, 0, 0}, {4, 0.3, 3});
    return Navigation(wall, {}, builtInPlugins()).graph.cover;
  };
  const std::vector<Cover> all = coverWith(coverWith(3).at(0).position.x + 1.5 * AgentProfile{}.radius);
  ASSERT_THAT(all, Not(IsEmpty()));
  for (const Cover& cover : all) EXPECT_FALSE(cover.lookLeft || cover.lookRight);
}

TEST(BakedCover, AHairlineAboveALowWallIsNotLookedThrough) {
  const auto coverWith = [&](double joint) {
    Level wall = Level().floor({-4, -4}, {4, 0}).box({-4, 0, 0}, {4, 0.3, 1.2});
    wall.box({-4, 0, 1.2}, {joint - 1e-5, 0.3, 3}).box({joint + 1e-5, 0, 1.2}, {4, 0.3, 3});
    return Navigation(wall, {}, builtInPlugins()).graph.cover;
  };
  const std::vector<Cover> all = coverWith(coverWith(3).at(0).position.x);
  ASSERT_THAT(all, Not(IsEmpty()));
  for (const Cover& cover : all) EXPECT_FALSE(cover.looksOver);
}

TEST_P(BakedTactics, GlassBlocksMovementButNotSight) {
  const auto pairsAcross = [&](const Navigation& baked) {
    const auto isWest = [&](NodeId id) {
      const Vec3 position = baked.graph.nodes[id].position;
      return distance(position, level().place(kWest)) < distance(position, level().place(kEast));
    };
    std::size_t count = 0;
    for (NodeId id = 0; id < baked.graph.nodes.size(); ++id) {
      for (const auto [first, size] : baked.graph.nodes[id].sees) {
        for (NodeId other = first; other < first + size; ++other) count += isWest(id) != isWest(other) ? 1U : 0U;
      }
    }
    return count;
  };
  const auto divided = [&](Tag tag) {
    return bake(level().floor({-8, -3}, {8, 3}).object("wall", tag).box({-0.1, -9, 0}, {0.1, 9, 9}));
  };
  EXPECT_FALSE(divided(Tag::kGlass).graph.nodes[0].exposure) << "sight is off until it is asked for";
  settings.pluginSettings["sight.on"] = 1;
  const Navigation glass = divided(Tag::kGlass);
  const Navigation stone = divided(Tag::kNone);
  EXPECT_EQ(glass.ways(kWest, kEast), "neither");
  EXPECT_GT(pairsAcross(glass), 0);
  EXPECT_EQ(pairsAcross(stone), 0);
  for (const Node& node : glass.graph.nodes) EXPECT_EQ(node.exposure, 1);
  for (const Node& node : stone.graph.nodes) EXPECT_LT(node.exposure, 0.55);
  for (const PlacedEdge& edge : glass.edges()) EXPECT_EQ(edge.edge.exposure, 1);
  EXPECT_EQ(faultsIn(glass) + faultsIn(stone), "");
}

TEST_P(BakedTactics, AGrenadePassesAnOpenWindowAndNotAGlazedOne) {
  agent.throwsGrenades = true;
  const Navigation open = bake(windowedRooms(false));
  EXPECT_THAT(open.edges(EdgeType::kGrenade), Not(IsEmpty()));
  for (const PlacedEdge& edge : open.edges(EdgeType::kGrenade)) {
    EXPECT_GT(distance(edge.route.front(), edge.route.back()), 4);
  }
  EXPECT_EQ(open.ways(kWest, kEast), "neither") << "a throw is no way to walk";
  EXPECT_EQ(faultsIn(open), "");
  EXPECT_THAT(bake(windowedRooms(true)).edges(EdgeType::kGrenade), IsEmpty());
}

TEST_P(BakedTactics, GrenadesGoOverWallsAndRoundCornersWithinTheirNumber) {
  agent.throwsGrenades = true;
  settings.pluginSettings["grenade.most"] = 2;
  const Navigation yard = bake(lowWall(3));
  EXPECT_THAT(yard.edges(EdgeType::kGrenade), Not(IsEmpty()));
  for (const Node& node : yard.graph.nodes) {
    EXPECT_LE(std::ranges::count(node.edges, EdgeType::kGrenade, &Edge::type), 2);
  }
  // A roofed corridor that turns a corner. A pier gives every method a node short of the corner.
  Level corner = level()
                     .floor({-8, -3}, {3, 8})
                     .box({-9, 1, 0}, {-1, 9, 3})
                     .box({3, -4, 0}, {4, 9, 3})
                     .box({-6, -4, 0}, {-5, -2, 3})
                     .box({-9, -4, 0}, {4, -3, 3});
  const Navigation baked = bake(corner.box({-9, -4, 3}, {4, 9, 9}), {kWest, {0, 0, 0}, {0, 4, 0}});
  const std::vector<PlacedEdge> throws = baked.edges(EdgeType::kGrenade);
  EXPECT_TRUE(std::ranges::any_of(throws, [](const PlacedEdge& edge) { return edge.action().bounce.has_value(); }));
  EXPECT_EQ(faultsIn(yard) + faultsIn(baked), "");
}

TEST_P(BakedTactics, AFlyerReachesIslandsFarBeyondItsRangeByOneFlightEach) {
  Level built = level();
  for (const double x : {-100, 0, 100}) built.box({x - 2, -2, -1}, {x + 2, 2, 0});
  agent.flies = true;
  const Navigation baked = bake(built, {{-100, 0, 0}, {0, 0, 0}, {100, 0, 0}});
  EXPECT_EQ(baked.ways({-100, 0, 0}, {100, 0, 0}), "both");
  EXPECT_EQ(baked.edges(EdgeType::kFly).size(), 4);
}

TEST_P(BakedTactics, AFlyerCrossesAGapThatNoOneCanJump) {
  const Vec3 west{-12, 0, 0};
  const Vec3 east{12, 0, 0};
  Level built = level().box({-16, -3, -1}, {-8, 3, 0}).box({8, -3, -1}, {16, 3, 0});
  EXPECT_EQ(bake(built, {west, east}).ways(west, east), "neither");
  agent.flies = true;
  settings.starts = {level().place(west)};
  const Navigation straight = bake(built, {west, east});
  EXPECT_EQ(straight.ways(west, east), "both");
  EXPECT_EQ(std::ranges::count(straight.graph.nodes, true, &Node::inAir), 0);

  const Navigation bent = bake(built.box({-1, -40, -9}, {1, 40, 4}), {west, east});
  EXPECT_EQ(bent.ways(west, east), "both");
  for (const PlacedEdge& edge : bent.edges(EdgeType::kFly)) EXPECT_GE(edge.edge.size, agent.radius);
  EXPECT_EQ(faultsIn(straight) + faultsIn(bent), "");
}

TEST(BakedFlight, BendsAtNodesInTheAirAndKnowsItsSize) {
  BakeSettings settings;
  settings.agent.flies = true;
  // The only way past is a slot 1.6 m wide, off to one side. The screen's top is too thin to stand on.
  Level built = Level().box({-16, -3, -1}, {-8, 3, 0}).box({8, -3, -1}, {16, 3, 0});
  built.box({-0.2, -40, -9}, {0.2, 3.2, 30}).box({-0.2, 4.8, -9}, {0.2, 40, 30});
  const Navigation baked(built, settings, builtInPlugins());
  EXPECT_GT(std::ranges::count(baked.graph.nodes, true, &Node::inAir), 0);
  EXPECT_TRUE(baked.leads({-12, 0, 0}, {12, 0, 0}));
  EXPECT_FALSE(baked.leads({-12, 0, 0}, {12, 0, 0}, 0.81));
  EXPECT_EQ(faultsIn(baked), "");
}

TEST(BakedFlight, SearchesOnlyTheAirNearTheGroundAndBetweenItsIslands) {
  BakeSettings settings;
  settings.agent.flies = true;
  // The box round the two islands would hold 1.2 million points.
  settings.pluginSettings = {{"fly.max-points", 2e5}};
  Level built = Level().box({-2, -2, -1}, {2, 2, 0}).box({998, 998, -1}, {1002, 1002, 0});
  built.box({499.8, 490, -9}, {500.2, 510, 30});
  const Navigation baked(built, settings, builtInPlugins());
  EXPECT_TRUE(baked.leads({0, 0, 0}, {1000, 1000, 0}));
  EXPECT_GT(std::ranges::count(baked.graph.nodes, true, &Node::inAir), 0);
  settings.pluginSettings = {{"fly.max-points", 1e5}};
  EXPECT_THAT(errorOf([&] { Navigation(built, settings, builtInPlugins()); }), HasSubstr("more than fly.max-points"));
}

TEST(BakedFlight, GoesRoundAWallThatEndsFarFromAllGround) {
  BakeSettings settings;
  settings.agent.flies = true;
  Level built = Level().box({0, 0, -1}, {6, 6, 0}).box({144, 144, -1}, {150, 150, 0});
  built.box({-20, 20, -5}, {135, 20.1, 40});
  const Navigation baked(built, settings, builtInPlugins());
  EXPECT_TRUE(baked.leads({3, 3, 0}, {147, 147, 0}));
  EXPECT_EQ(faultsIn(baked), "");
}

TEST(BakedSight, ARangeThatWouldPassTheLimitIsRefusedWithTheEstimate) {
  BakeSettings settings;
  settings.methods = {"grid"};
  settings.pluginSettings = {{"sight.on", 1}, {"sight.max-pairs", 1000}};
  EXPECT_THAT(errorOf([&] { Navigation(Level().floor({-5.5, -5.5}, {5.5, 5.5}), settings, builtInPlugins()); }),
              HasSubstr("sight.range: 30 m would put about 7260 pairs"));
}

TEST(DamagedTactics, AreCaughtByTheReplay) {
  BakeSettings settings;
  settings.agent.throwsGrenades = true;
  settings.pluginSettings["sight.on"] = 1;
  const Navigation baked(lowWall(3), settings, builtInPlugins());
  const auto faultsAfter = [&](const auto& damage) {
    Navigation copy = baked;
    if constexpr (std::invocable<decltype(damage), Cover&>) {
      std::ranges::for_each(copy.graph.cover, damage);
    } else if constexpr (std::invocable<decltype(damage), Node&>) {
      std::ranges::for_each(copy.graph.nodes, damage);
    } else {
      for (Node& node : copy.graph.nodes) {
        for (Edge& edge : node.edges) damage(edge.action.edit());
      }
    }
    return faultsIn(copy);
  };
  const auto last = static_cast<NodeId>(baked.graph.nodes.size() - 1);
  EXPECT_THAT(faultsAfter([](Cover& cover) { cover.facing = -cover.facing; }), HasSubstr("nothing shields it"));
  EXPECT_THAT(faultsAfter([](Cover& cover) { cover.looksOver = true; }), HasSubstr("cannot be looked over"));
  EXPECT_THAT(faultsAfter([](Node& node) { node.sees.clear(); }), HasSubstr("and does not say so"));
  EXPECT_THAT(faultsAfter([&](Node& node) { node.sees = {{last, 1}}; }), HasSubstr("it does not see node"));
  const auto weaken = [](Action& action) {
    if (action.launch) action.launch->velocity.z *= 0.3;
  };
  EXPECT_THAT(faultsAfter(weaken), HasSubstr("the grenade hits"));
}

}  // namespace
}  // namespace navbake::testing
