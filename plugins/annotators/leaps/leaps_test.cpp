#include "bake/links/ballistics.h"
#include "bake/links/link_check.h"
#include "bake/testing/every_method.h"

namespace navbake::testing {
namespace {

NAVBAKE_FOR_EVERY_METHOD(Leaps);

TEST(RunUps, DoNotClimbAlongTheVeryEdgeOfAStair) {
  const AgentProfile agent;
  Level stair = Level().floor({-9, -9}, {9, 9});
  for (int i = 0; i < 3; ++i) stair.box({0.3 * i, 0, 0}, {0.3 * (i + 1), 2, 0.2 * (i + 1)});
  const Terrain terrain(stair);
  const Zones zones;
  const auto passesAt = [&](double y) {
    const double time = std::sqrt(2 * 0.6 / agent.gravity);
    const Link drop = leap(EdgeType::kDrop, {-0.5, y, 0}, {1.29, y, 0.6}, {2, y, 0}, {{0.71 / time, 0, 0}, time});
    return !checkLink(drop, {terrain.level.sector(), agent, terrain.collision, terrain.surface, zones});
  };
  EXPECT_TRUE(passesAt(0.2));
  EXPECT_FALSE(passesAt(0.001));
}

TEST(Arcs, DoNotEndWithTheBodyInAWallThatIsJustOverAStep) {
  const AgentProfile agent;
  const Zones zones;
  const auto passesWith = [&](double height) {
    const Terrain terrain(Level().floor({-9, -9}, {9, 9}).box({-1, 0.01, 0}, {3, 3, height}));
    const Link jump = leap(EdgeType::kJump, {2, -3, 0}, {2, -2, 0}, {2, 0, 0}, {{0, 2 / 0.9, 0.45 * 9.81}, 0.9});
    return fitsAlong(jump, {terrain.level.sector(), agent, terrain.collision, terrain.surface, zones}, agent.radius);
  };
  EXPECT_TRUE(passesWith(0.39));
  EXPECT_FALSE(passesWith(0.408));
}

TEST_P(Leaps, AGapIsJumpedUpToTheAgentsRange) {
  // 5 m/s for 0.903 s is 4.515 m, from the lip to a radius past the far one.
  Level near = level();
  EXPECT_EQ(bake(addGap(near, 4.09)).ways(kWest, kEast), "both");
  Level far = level();
  EXPECT_EQ(bake(addGap(far, 4.13)).ways(kWest, kEast), "neither");
  agent.runSpeed = 5.1;
  EXPECT_EQ(bake(far).ways(kWest, kEast), "both");
  agent.jumps = false;
  EXPECT_EQ(bake(near).ways(kWest, kEast), "neither");
}

TEST_P(Leaps, ALaunchCarriesTheAgentToItsLandingWithinItsLimits) {
  Level built = level();
  const Navigation baked = bake(addGap(built, 2.5, 0.5), {kWest, {4, 0, 0.5}});
  ASSERT_THAT(baked.edges(EdgeType::kJump), Not(IsEmpty()));
  for (const PlacedEdge& jump : baked.edges(EdgeType::kJump)) {
    const auto [velocity, time] = jump.launch();
    const Vec3 takeOff = jump.route[jump.route.size() - 2];
    EXPECT_LT(distance(takeOff + velocity * time - Vec3{0, 0, 9.81 * time * time / 2}, jump.route.back()), 1e-6);
    EXPECT_LE(length(plan(velocity)), 5);
    EXPECT_LE(velocity.z * velocity.z / (2 * 9.81), 1 + 1e-9);
    EXPECT_LT(velocity.z - 9.81 * time, 0);
    EXPECT_GT(jump.edge.length, lengthOf(jump.route));
    EXPECT_DOUBLE_EQ(jump.edge.cost, jump.edge.length + 3);
  }
}

TEST_P(Leaps, ALedgeIsJumpedOntoUpToTheJumpHeight) {
  agent.vaults = false;
  for (const auto& [height, ways] : {std::pair(0.97, "both"), std::pair(1.01, "back")}) {
    Level built = level();
    EXPECT_EQ(bake(addLedge(built, height), {kWest, {4, 0, height}}).ways(kWest, {4, 0, height}), ways) << height;
  }
}

TEST_P(Leaps, ALedgeIsDroppedFromUpToTheLongestFall) {
  Level low = level();
  const Navigation baked = bake(addLedge(low, 2.99), {kWest, {4, 0, 2.99}});
  EXPECT_EQ(baked.ways(kWest, {4, 0, 2.99}), "back");
  ASSERT_THAT(baked.edges(EdgeType::kDrop), Not(IsEmpty()));
  EXPECT_EQ(baked.edges(EdgeType::kDrop)[0].launch().velocity.z, 0);
  Level high = level();
  EXPECT_EQ(bake(addLedge(high, 3.01), {kWest, {4, 0, 3.01}}).ways(kWest, {4, 0, 3.01}), "neither");
  agent.drops = agent.jumps = false;
  EXPECT_EQ(bake(low, {kWest, {4, 0, 2.99}}).ways(kWest, {4, 0, 2.99}), "neither");
}

TEST_P(Leaps, TheWholeArcMustBeClear) {
  // A 3 m gap needs an apex of 0.57 m.
  for (const auto& [ceiling, ways] : {std::pair(2.45, "both"), std::pair(2.33, "neither")}) {
    Level built = level();
    EXPECT_EQ(bake(addGap(built, 3).box({-5, -9, ceiling}, {5, 9, 9})).ways(kWest, kEast), ways) << ceiling;
  }
  Level wired = level();
  EXPECT_EQ(bake(addGap(wired, 2).box({0, -9, 1.5}, {0.005, 9, 1.505})).ways(kWest, kEast), "neither");
}

TEST_P(Leaps, SlantedJumpsAndChainsOfSmallPlatformsAreFound) {
  Level built = level();
  built.box({-8, -2, -1}, {-3, 2, 0})
      .box({-0.8, 4.2, -1}, {0.1, 5.1, 0.3})
      .box({2.6, 7, -1}, {3.5, 7.9, 0})
      .box({5.5, 10, -1}, {9, 14, 0});
  EXPECT_EQ(bake(built, {kWest, {7, 12, 0}}).ways(kWest, {7, 12, 0}), "both");
}

TEST_P(Leaps, ANarrowPlaceOnALedgeIsJumpedPast) {
  Level built = level();
  built.box({-8, 0, -1}, {8, 3, 0}).box({-8, 1.4, 0}, {8, 3, 9}).box({-0.2, 0.7, 0}, {0.2, 1.4, 9});
  EXPECT_EQ(bake(built, {{-4, 0.7, 0}, {4, 0.7, 0}}).ways({-4, 0.7, 0}, {4, 0.7, 0}), "both");
}

TEST_P(Leaps, ASmallIslandIsFoundWhereverItLiesAlongALedge) {
  for (int k = 0; k < 5; ++k) {
    const Vec3 island{3.95, 0.9 * k, 0};
    Level built = level();
    built.box({-8, -12, -1}, {0, 12, 0}).box(island - Vec3{0.45, 0.45, 1}, island + Vec3{0.45, 0.45, 0});
    EXPECT_EQ(bake(built, {kWest, island}).ways(kWest, island), "both") << k;
  }
}

TEST_P(Leaps, ATrenchThatCanBeWalkedRoundIsJumpedAllAlong) {
  Level built = level();
  built.floor({-8, -20}, {-1, 20}).floor({1, -20}, {8, 20}).floor({-8, 20}, {8, 24});
  const auto jumps = bake(built).edges(EdgeType::kJump);
  for (int y = -18; y <= 12; y += 2) {
    for (const double side : {-1, 1}) {
      const auto isNear = [&](const PlacedEdge& jump) {
        return distance(jump.route.front(), built.place({1.8 * side, 1.0 * y, 0})) < 7 &&
               distance(jump.route.back(), built.place({-1.8 * side, 1.0 * y, 0})) < 7;
      };
      EXPECT_TRUE(std::ranges::any_of(jumps, isNear)) << y;
    }
  }
}

TEST_P(Leaps, AJumpBetweenTwoWalkwaysRunsUpAndFliesAlongThem) {
  const Navigation baked = bake(level().floor({-8, -0.6}, {-1, 0.6}).floor({1, -0.6}, {8, 0.6}));
  ASSERT_EQ(baked.edges(EdgeType::kJump).size(), 2);
  for (const PlacedEdge& jump : baked.edges(EdgeType::kJump)) {
    EXPECT_GT(dot(normalized(plan(jump.route[1] - jump.route[0])), normalized(plan(jump.launch().velocity))), 0.99);
  }
}

TEST_P(Leaps, AHurdleIsJumpedByAnAgentThatCannotVault) {
  agent.vaults = false;
  for (const auto& [height, ways] : {std::pair(0.8, "both"), std::pair(1.02, "neither")}) {
    Level built = level();
    EXPECT_EQ(bake(built.floor({-8, -3}, {8, 3}).box({-0.05, -9, 0}, {0.05, 9, height})).ways(kWest, kEast), ways)
        << height;
  }
}

TEST_P(Leaps, AStrongJumperGetsOntoAPlatformThatItWalksUnder) {
  Level built = level();
  built.floor({-12, -12}, {12, 12}).box({2, -2, 2.3}, {6, 2, 2.5});
  agent.jumpHeight = 3;
  EXPECT_EQ(bake(built, {kWest, {4, 0, 2.5}}).ways(kWest, {4, 0, 2.5}), "both");
}

TEST_P(Leaps, ACliffOfTinyTreadsIsDroppedFrom) {
  Level built = level();
  built.floor({-8, -3}, {8, 3});
  for (int k = 0; k < 7; ++k) built.box({k * 0.06, -3, k * 0.35}, {8, 3, (k + 1) * 0.35});
  EXPECT_EQ(bake(built, {kWest, {4, 0, 2.45}}).ways(kWest, {4, 0, 2.45}), "back");
}

TEST_P(Leaps, AVolumeMarksAJumpOrForbidsIt) {
  settings.pluginSettings["jump.automatic"] = 0;
  Level built = level();
  EXPECT_EQ(bake(addGap(built, 3)).ways(kWest, kEast), "neither");
  const Navigation marked = bake(Level(built).object("nav_jump_1", Tag::kJump).box({-1.6, 1.7, 0}, {1.6, 2, 2}));
  EXPECT_EQ(marked.ways(kWest, kEast), "both");
  ASSERT_EQ(marked.edges(EdgeType::kJump).size(), 2);
  for (const PlacedEdge& jump : marked.edges(EdgeType::kJump)) {
    EXPECT_EQ(jump.action().object, "nav_jump_1");
    EXPECT_LT(distance(mix(jump.route.front(), jump.route.back(), 0.5), built.place({0, 1.85, 0})), 0.3);
  }
  EXPECT_THAT(bake(Level(built).object("nav_jump_2", Tag::kJump).box({-1.6, 1, 0}, {0, 2, 2})).warnings,
              ElementsAre(AllOf(HasSubstr("'nav_jump_2'"), HasSubstr("marks no jump"))));

  settings.pluginSettings.clear();
  EXPECT_EQ(bake(Level(built).object("ban", Tag::kNoLinks).box({-0.2, -4, -1}, {0.2, 4, 4})).ways(kWest, kEast),
            "neither");
  EXPECT_EQ(bake(Level(built).object("ban", Tag::kNoLinks).box({-0.2, -4, -1}, {0.2, 1, 4})).ways(kWest, kEast),
            "both");
}

TEST_P(Leaps, LinksThatSaveLittleAreLeftOut) {
  const auto pit = [](double length) {
    return level()
        .floor({-8, -length}, {-1, length + 4})
        .floor({1, -length}, {8, length + 4})
        .floor({-1, length}, {1, length + 4});
  };
  EXPECT_THAT(bake(pit(1)).edges(EdgeType::kJump), IsEmpty());
  const std::size_t jumps = bake(pit(15)).edges(EdgeType::kJump).size();
  EXPECT_GE(jumps, 4);
  EXPECT_LE(jumps, 20);
  settings.thinning.saving = 1000;
  EXPECT_THAT(bake(pit(15)).edges(EdgeType::kJump), IsEmpty());
  Level apart = level();
  EXPECT_EQ(bake(addGap(apart, 2)).edges(EdgeType::kJump).size(), 2);
}

TEST_P(Leaps, AStartKeepsWhatLinksLeadToAndNotWhatTheyLeadFrom) {
  Level built = level();
  addGap(built, 2).box({-14, -3, -1}, {-8, 3, 2.5}).marker("start", kWest, Tag::kStart);
  const Navigation baked = bake(built);
  EXPECT_EQ(baked.ways(kWest, kEast), "both");
  for (const Node& node : baked.graph.nodes) EXPECT_LT(node.position.z, built.place({0, 0, 1}).z);
}

}  // namespace
}  // namespace navbake::testing
