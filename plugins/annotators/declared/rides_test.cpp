#include "bake/testing/every_method.h"

namespace navbake::testing {
namespace {

NAVBAKE_FOR_EVERY_METHOD(Rides);

constexpr Vec3 kHighGround{4, 0, 6};

std::string textAt(Vec3 point) { return formatPoint(EveryMethod::level().place(point), 6); }

/// A cliff 6 m high east of x = 0, with a thin pad on the floor west of it.
Level cliffWithPad(double x, const Properties& properties) {
  Level level = EveryMethod::level();
  return addLedge(level, 6).object("pad", Tag::kTrigger, properties).box({x - 0.5, -0.5, 0}, {x + 0.5, 0.5, 0.02});
}

TEST_P(Rides, ATriggerAcrossAHallIsNeitherWalkedNorJumpedThrough) {
  Level hall = level().floor({-8, -2}, {8, 2}).floor({20, -2}, {24, 2}).marker("exit", {22, 0, 0});
  hall.object("gate", Tag::kTrigger, {{"teleport-to", "exit"}}).box({-0.1, -2, 0}, {0.1, 2, 3});
  const Navigation baked = bake(hall, {kWest, kEast, {22, 0, 0}});
  EXPECT_EQ(baked.ways(kWest, kEast), "neither");
  EXPECT_EQ(baked.ways(kWest, {22, 0, 0}), "there");
  EXPECT_EQ(baked.ways(kEast, {22, 0, 0}), "there");
  EXPECT_EQ(baked.edges(EdgeType::kTeleport).at(0).action().object, "gate");
}

TEST_P(Rides, APadThrowsAlongItsOwnArc) {
  agent.jumps = false;
  const Navigation baked = bake(cliffWithPad(-4, {{"pad-apex", textAt({1, 0, 9.01})}}), {{-7, 0, 0}, kHighGround});
  EXPECT_EQ(baked.ways({-7, 0, 0}, kHighGround), "there");
  const double time = std::sqrt(2 * 9 / agent.gravity);
  for (const PlacedEdge& pad : baked.edges(EdgeType::kJump)) {
    EXPECT_EQ(pad.action().kind, kPadKind);
    EXPECT_NEAR(pad.launch().velocity.z, agent.gravity * time, 1e-3);
    EXPECT_NEAR(length(plan(pad.launch().velocity)), 5 / time, 0.05);
  }
}

TEST_P(Rides, APadThatThrowsStraightUpNeedsSteering) {
  const Properties upward{{"pad-apex", textAt({-2, 0, 8})}};
  EXPECT_EQ(bake(cliffWithPad(-2, upward), {kWest, kHighGround}).ways(kWest, kHighGround), "neither");
  Properties steered = upward;
  steered["steer"] = "10";
  const Navigation baked = bake(cliffWithPad(-2, steered), {kWest, kHighGround});
  EXPECT_TRUE(baked.leads(kWest, kHighGround));
  EXPECT_TRUE(std::ranges::any_of(baked.edges(EdgeType::kJump),
                                  [](const PlacedEdge& pad) { return pad.action().properties.contains("drift"); }));
}

TEST_P(Rides, APadMayThrowIntoATeleportButNotIntoLava) {
  const auto withOverhead = [&](Tag tag) {
    Level built = cliffWithPad(-4, {{"pad-apex", textAt({-4, 0, 8})}});
    built.object("ring", tag, {{"teleport-to", textAt(kHighGround)}}).box({-6, -2, 7}, {-2, 2, 7.2});
    return bake(built, {{-7, 0, 0}, kHighGround});
  };
  const Navigation baked = withOverhead(Tag::kTrigger);
  EXPECT_EQ(baked.ways({-7, 0, 0}, kHighGround), "there");
  const Action chain = baked.edges(EdgeType::kTeleport).at(0).action();
  EXPECT_EQ(chain.kind, kChainKind);
  EXPECT_EQ(chain.properties.at("through"), "ring");
  Level deadly = cliffWithPad(-4, {{"pad-apex", textAt({1, 0, 9})}});
  deadly.object("fire", Tag::kExclude).box({-1, -3, 9}, {0, 3, 12});
  const Navigation burnt = bake(deadly, {{-7, 0, 0}, kHighGround});
  EXPECT_EQ(burnt.ways({-7, 0, 0}, kHighGround), "neither");
  EXPECT_THAT(burnt.warnings, Contains(HasSubstr("no link: it sends it to no place to stand")));
}

TEST_P(Rides, ATeleportInAPitIsJumpedInto) {
  Level built = level();
  addGap(built, 10).object("net", Tag::kTrigger, {{"teleport-to", textAt({7, 0, 0})}}).box({-4.5, -3, -5}, {0, 3, -4});
  const Navigation baked = bake(built, {{-7, 0, 0}, {7, 0, 0}});
  EXPECT_EQ(baked.ways({-7, 0, 0}, {7, 0, 0}), "there");
  EXPECT_EQ(baked.edges(EdgeType::kTeleport).at(0).action().properties.at("enter"), "jump");
}

TEST_P(Rides, ALiftFindsItsLandingsAndCostsItsWait) {
  const auto withLift = [&](Properties properties) {
    Level built = level();
    properties["lift-move"] = "0,0,5.8";
    return bake(addLedge(built, 6).object("lift", Tag::kNone, properties).box({-2, -1, 0}, {0, 1, 0.2}),
                {kWest, kHighGround});
  };
  const Navigation plain = withLift({});
  EXPECT_EQ(plain.ways(kWest, kHighGround), "both");
  const Navigation slow = withLift({{"both-ways", "false"}, {"wait", "3"}, {"speed", "0.58"}});
  EXPECT_EQ(slow.ways(kWest, kHighGround), "there");
  const PlacedEdge ride = slow.edges(EdgeType::kTeleport).at(0);
  EXPECT_EQ(ride.action().kind, kLiftKind);
  EXPECT_NEAR(ride.edge.cost, 5 + (3 + 10) * agent.runSpeed, 0.1);
}

TEST_P(Rides, APlatformThatNeverRestsIsRiddenAndNotStoodOn) {
  Level built = level();
  addGap(built, 12).object("ferry", Tag::kNone,
                           {{"lift-swing", formatPoint(level().place({4.8, 0, 0}) - level().place({}), 6)}});
  const Navigation baked = bake(built.box({-1, -1, -0.3}, {1, 1, 0}), {{-7, 0, 0}, {7, 0, 0}});
  EXPECT_EQ(baked.ways({-7, 0, 0}, {7, 0, 0}), "both");
  for (const Node& node : baked.graph.nodes) EXPECT_GT(distance(node.position, level().place({})), 2);
}

}  // namespace
}  // namespace navbake::testing
