#include "bake/testing/every_method.h"

namespace navbake::testing {
namespace {

NAVBAKE_FOR_EVERY_METHOD(Stances);

Level tunnel(double height) { return EveryMethod::level().floor({-8, -3}, {8, 3}).box({-1, -9, height}, {1, 9, 5}); }

/// Beaches that slope at 1 in 2 down to a bed 2 m wide, under water whose top is at z = -0.1.
Level ford(double depth) {
  const double bed = -0.1 - depth;
  const double shore = 1 - 2 * bed;
  Level level = EveryMethod::level();
  level.floor({-12, -3}, {-shore, 3}).ramp({-shore, -3, 0}, {-1, 3, bed}).floor({-1, -3}, {1, 3}, bed);
  level.ramp({1, -3, bed}, {shore, 3, 0}).floor({shore, -3}, {12, 3});
  return level.object("water", Tag::kWater).floor({-12, -3}, {12, 3}, -0.1);
}

constexpr Vec3 kWestBank{-10, 0, 0};
constexpr Vec3 kEastBank{10, 0, 0};

TEST_P(Stances, ALowCeilingIsCrouchedUnderDownToTheCrouchHeight) {
  EXPECT_EQ(bake(tunnel(1.5)).ways(kWest, kEast), "neither");
  agent.crouches = true;
  agent.crouchHeight = 1;
  for (const double height : {1.01, 1.78}) {
    const Navigation baked = bake(tunnel(height));
    EXPECT_EQ(baked.ways(kWest, kEast), "both");
    EXPECT_EQ(baked.without([](const Edge& edge) { return edge.type == EdgeType::kCrouch; }).ways(kWest, kEast),
              "neither");
    for (const PlacedEdge& edge : baked.edges(EdgeType::kCrouch)) {
      EXPECT_GE(edge.edge.cost, 2 * edge.edge.length - 1e-9);
    }
  }
  EXPECT_EQ(bake(tunnel(0.99)).ways(kWest, kEast), "neither");
  EXPECT_THAT(bake(tunnel(1.81)).edges(EdgeType::kCrouch), IsEmpty());
}

TEST_P(Stances, WaterIsWadedUpToTheWadeDepth) {
  agent.jumps = false;
  agent.wadeDepth = 1;
  const auto crossing = [&](double depth) { return bake(ford(depth), {kWestBank, kEastBank}); };
  EXPECT_THAT(crossing(0.09).edges(EdgeType::kWade), IsEmpty());
  for (const double depth : {0.11, 0.99}) {
    const Navigation baked = crossing(depth);
    EXPECT_EQ(baked.ways(kWestBank, kEastBank), "both");
    EXPECT_EQ(baked.without([](const Edge& edge) { return edge.type == EdgeType::kWade; }).ways(kWestBank, kEastBank),
              "neither");
  }
  EXPECT_EQ(crossing(1.01).ways(kWestBank, kEastBank), "neither");
  agent.wades = false;
  EXPECT_EQ(crossing(0.5).ways(kWestBank, kEastBank), "neither");
}

TEST_P(Stances, DeeperWaterIsSwum) {
  agent.jumps = false;
  agent.swims = true;
  EXPECT_THAT(bake(ford(1.19), {kWestBank, kEastBank}).edges(EdgeType::kSwim), IsEmpty());
  for (const double depth : {1.21, 3.0}) {
    const Navigation baked = bake(ford(depth), {kWestBank, kEastBank});
    EXPECT_EQ(baked.ways(kWestBank, kEastBank), "both") << depth;
    for (const PlacedEdge& swim : baked.edges(EdgeType::kSwim)) {
      EXPECT_EQ(swim.action().object, "water");
      EXPECT_GT(boxAround(swim.route).lo.z, level().place({0, 0, -1.31}).z);
    }
  }
}

TEST_P(Stances, ASwimmerRoundsCornersAndClimbsOutUpToTheVaultHeight) {
  agent.swims = true;
  const Vec3 far{11, 14, 0};
  const auto canal = [&](double bank) {
    Level built = level();
    built.box({-8, -2, -5}, {-2, 2, 0}).box({-2, 2, -5}, {9, 18, 9}).box({9, 12, -5}, {13, 18, 0});
    return bake(built.object("water", Tag::kWater).box({-2, -2, -5}, {13, 12, -bank}), {kWest, far});
  };
  EXPECT_EQ(canal(1.19).ways(kWest, far), "both");
  EXPECT_EQ(canal(1.22).ways(kWest, far), "neither");
}

TEST_P(Stances, ASwimmerLeavesByALadderWhereTheBankIsHigh) {
  agent.swims = true;
  Level built = level().box({-12, -3, -9}, {-4, 3, 0}).box({4, -3, -9}, {12, 3, 0});
  built.object("water", Tag::kWater)
      .floor({-4, -3}, {4, 3}, -2.5)
      .object("ladder", Tag::kLadder)
      .box({3.9, 1, -3}, {4, 1.6, 0});
  const Navigation baked = bake(built, {kWestBank, kEastBank});
  EXPECT_EQ(baked.ways(kWestBank, kEastBank), "there");
  EXPECT_THAT(baked.warnings, IsEmpty());
}

TEST_P(Stances, NoSwimPassesAnIslandThatIsOnItsWay) {
  agent.swims = true;
  Level built = level();
  for (int i = 0; i < 4; ++i) built.box({12.0 * i, 0, -5}, {12.0 * i + 4, 4, 0});
  const Navigation baked = bake(built.object("water", Tag::kWater).box({-3, -3, -5}, {43, 7, -0.3}));
  EXPECT_EQ(baked.ways({2, 2, 0}, {38, 2, 0}), "both");
  for (const Node& node : baked.graph.nodes) {
    for (const Edge& edge : node.edges) EXPECT_LT(edge.length, 16);
  }
}

TEST_P(Stances, TheFloorUnderAPoolIsDry) {
  Level built = level().floor({-8, -3}, {8, 3}).box({-8, -3, 5}, {8, 3, 5.2});
  const Navigation baked = bake(built.object("water", Tag::kWater).floor({-8, -3}, {8, 3}, 5.7));
  EXPECT_EQ(baked.without([](const Edge& edge) { return edge.type == EdgeType::kWade; }).ways(kWest, kEast), "both");
}

}  // namespace
}  // namespace navbake::testing
