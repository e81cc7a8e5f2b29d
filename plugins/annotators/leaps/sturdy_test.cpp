#include "bake/runtime/runtime_fixture.h"

namespace navbake::testing {
namespace {

NAVBAKE_FOR_AUTOMATIC_METHODS(SturdyLinks);

/// A gap of 3 m needs an apex of 0.57 m, so this ceiling leaves 8 cm at most.
Level lowGap() {
  Level built = EveryMethod::level();
  return addGap(built, 3).box({-5, -3, 2.45}, {5, 3, 9});
}

TEST_P(SturdyLinks, AJumpInTheOpenHasTheWholeMargin) {
  Level built = level();
  const auto jumps = bake(addGap(built, 2)).edges(EdgeType::kJump);
  ASSERT_THAT(jumps, Not(IsEmpty()));
  for (const PlacedEdge& jump : jumps) EXPECT_EQ(jump.action().margin, 0.15);
}

TEST_P(SturdyLinks, ATightJumpIsKeptAtAPriceWhereItIsTheSoleWay) {
  const auto jumps = bake(lowGap()).edges(EdgeType::kJump);
  ASSERT_EQ(jumps.size(), 2);
  for (const PlacedEdge& jump : jumps) {
    const double margin = jump.action().margin.value_or(1);
    EXPECT_LT(margin, 0.15);
    EXPECT_NEAR(jump.edge.cost - jump.edge.length, 3 + 12 * (1 - margin / 0.15), 1e-9);
  }
}

TEST_P(SturdyLinks, ATightJumpGivesWayToALongWalk) {
  const Navigation baked = bake(lowGap().floor({-8, 3}, {-6, 20}).floor({6, 3}, {8, 20}).floor({-8, 20}, {8, 22}));
  EXPECT_EQ(baked.ways(kWest, kEast), "both");
  for (const PlacedEdge& jump : baked.edges(EdgeType::kJump)) EXPECT_EQ(jump.action().margin, 0.15);
}

// Near the top of its arc, a body that is a little too high flies on over ground that falls away.
TEST_P(SturdyLinks, ASturdyJumpDoesNotSkimARidge) {
  agent.vaults = false;
  Level built = level().box({-8, -3, -1}, {-1, 3, 0});
  built.face({{0, -3, 0.85}, {0.7, -3, 0.99}, {0.7, 3, 0.99}, {0, 3, 0.85}});
  const Navigation baked = bake(built.face({{0.7, -3, 0.99}, {1.3, -3, 0.84}, {1.3, 3, 0.84}, {0.7, 3, 0.99}}));
  ASSERT_EQ(baked.ways(kWest, {0.7, 0, 0.99}), "both");
  for (const PlacedEdge& jump : baked.edges(EdgeType::kJump)) {
    const auto [velocity, time] = jump.launch();
    EXPECT_EQ(jump.action().margin, 0.15);
    EXPECT_GT((agent.gravity * time - velocity.z) / length(plan(velocity)), 0.15) << "its fall for each metre on";
  }
}

TEST_P(SturdyLinks, ALeastMarginLeavesOutTightJumps) {
  settings.thinning.leastMargin = 0.15;
  EXPECT_EQ(bake(lowGap()).ways(kWest, kEast), "neither");
  Level open = level();
  EXPECT_EQ(bake(addGap(open, 3)).ways(kWest, kEast), "both");
}

TEST_P(SturdyLinks, AJumpHasTheRunUpThatItNeedsOrIsNotMade) {
  agent.acceleration = 4;
  Level built = level();
  const auto jumps = bake(addGap(built, 3.5)).edges(EdgeType::kJump);
  ASSERT_THAT(jumps, Not(IsEmpty()));
  for (const PlacedEdge& jump : jumps) {
    ASSERT_EQ(jump.route.size(), 3);
    const double speed = length(plan(jump.launch().velocity));
    EXPECT_GE(distance(jump.route[0], jump.route[1]), speed * speed / 8);
  }
  Level cramped = level();
  cramped.box({-2.9, -0.6, -1}, {-1.75, 0.6, 0}).box({1.75, -3, -1}, {8, 3, 0});
  EXPECT_EQ(bake(cramped).ways({-2.3, 0, 0}, kEast), "back");
  agent = {};
  EXPECT_EQ(bake(cramped).ways({-2.3, 0, 0}, kEast), "both");
}

TEST_P(SturdyLinks, ADropClearsARailPastTheLip) {
  Level built = level();
  addLedge(built, 2).box({-0.25, -3, 2.05}, {-0.2, 3, 2.1});
  const Navigation baked = bake(built);
  EXPECT_TRUE(baked.leads({4, 0, 2}, kWest));
  const std::array rail{built.place({-0.22, -3, 2.1}), built.place({-0.22, 3, 2.1})};
  for (const PlacedEdge& link : baked.edges()) {
    if (!link.edge.action || !link.action().launch) continue;
    const auto [velocity, time] = link.launch();
    for (int i = 0; i <= 100; ++i) {
      const double t = time * i / 100;
      const Vec3 feet = link.route[link.route.size() - 2] + velocity * t - Vec3{0, 0, 9.81 * t * t / 2};
      const Vec3 onRail = nearestOnSegment(feet, rail[0], rail[1]);
      EXPECT_GT(distance(onRail, nearestOnSegment(onRail, raised(feet, 0.4), raised(feet, 1.4))), 0.39);
    }
  }
}

TEST_P(SturdyLinks, APathCrossesALedgeWhereItMeetsIt) {
  Level built = level();
  Played game = play(built.box({-8, -20, -1}, {-1, 20, 0}).box({1, -20, -1}, {8, 20, 0}));
  const auto jumps = game.baked.edges(EdgeType::kJump);
  const auto wide = std::ranges::min_element(
      jumps, {}, [&](const PlacedEdge& jump) { return distance(jump.route[0], built.place({})); });
  ASSERT_NE(wide, jumps.end());
  const Vec3 aside = wide->action().slide.value_or(Vec3{}) * 0.5;
  EXPECT_NEAR(length(aside), 1.6, 1e-6);
  const Vec3 ahead = normalized(wide->route.back() - wide->route.front()) * 3;
  game.request.from = {wide->route.front() + aside - ahead, {}};
  game.request.to = {wide->route.back() + aside + ahead, {}};
  ASSERT_EQ(game.planner.find(game.request), PathStatus::kFound);
  EXPECT_LT(game.path().length, 6 + wide->edge.length + 0.05);
}

TEST_P(SturdyLinks, AMantleClimbsAboveJumpsAndVaults) {
  Level built = level();
  addLedge(built, 2);
  EXPECT_EQ(bake(built).ways(kWest, {4, 0, 2}), "back");
  agent.mantleHeight = 1.95;
  EXPECT_EQ(bake(built).ways(kWest, {4, 0, 2}), "back");
  agent.mantleHeight = 2.05;
  const Navigation baked = bake(built);
  EXPECT_EQ(baked.ways(kWest, {4, 0, 2}), "both");
  for (const PlacedEdge& vault : baked.edges(EdgeType::kVault)) EXPECT_EQ(vault.action().kind, "mantle");
}

TEST_P(SturdyLinks, ASlopingRopeIsRiddenDownOnly) {
  Level built = level();
  addGap(built, 12, -3).object("line", Tag::kRope);
  built.face({{-7.5, -0.02, 2.3}, {7.5, -0.02, -0.7}, {7.5, 0.02, -0.7}, {-7.5, 0.02, 2.3}});
  const Navigation baked = bake(built);
  EXPECT_EQ(baked.ways({-7, 0, 0}, {7, 0, -3}), "there");
  ASSERT_EQ(baked.edges(EdgeType::kRope).size(), 1);
  EXPECT_EQ(baked.edges(EdgeType::kRope)[0].action().kind, "zip");
}

TEST_P(SturdyLinks, LaddersOnBothSidesLeadOverAThinWall) {
  Level built = level();
  built.floor({-8, -3}, {8, 3}).box({-0.1, -4, 0}, {0.1, 4, 4});
  built.object("ladder_west", Tag::kLadder).box({-0.18, -0.3, 0}, {-0.1, 0.3, 4});
  EXPECT_EQ(bake(built).ways(kWest, kEast), "neither");
  built.object("ladder_east", Tag::kLadder).box({0.1, -0.3, 0}, {0.18, 0.3, 4});
  EXPECT_EQ(bake(built).ways(kWest, kEast), "both");
}

TEST_P(SturdyLinks, AnAreaMayBeOneWay) {
  Level built;
  built.floor({-8, -1}, {8, 1}).object("belt", Tag::kArea, {{"one-way", "x"}}).box({-3, -2, -0.5}, {3, 2, 3});
  EXPECT_EQ(bake(built).ways({-6, 0, 0}, {6, 0, 0}), "there");
}

TEST_P(SturdyLinks, APathKeepsToRollingGround) {
  const auto hill = [](double x, double y) { return Vec3{x, y, std::sin(x / 3) * std::cos(y / 4)}; };
  Level built;
  for (int i = 0; i < 24 * 24; ++i) {
    const auto [y, x] = std::div(i, 24);
    built.face({hill(x, y), hill(x + 1, y), hill(x + 1, y + 1), hill(x, y + 1)});
  }
  Played game = play(built);
  ASSERT_EQ(game.find(hill(1, 2), hill(22, 21)), PathStatus::kFound);
  const std::vector<Vec3>& points = game.path().points;
  for (std::size_t i = 1; i < points.size(); ++i) {
    for (int step = 0; step <= 10; ++step) {
      const Vec3 p = mix(points[i - 1], points[i], step / 10.0);
      EXPECT_NEAR(p.z, hill(p.x, p.y).z, 0.1);
    }
  }
}

}  // namespace
}  // namespace navbake::testing
