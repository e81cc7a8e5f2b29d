#include "bake/testing/every_method.h"

namespace navbake::testing {
namespace {

NAVBAKE_FOR_EVERY_METHOD(Climbs);

constexpr Vec3 kTop{4, 0, 5};

Level cliff() {
  Level level = EveryMethod::level();
  return addLedge(level, 5);
}

Level withLadder(Level level, double bottom, double top) {
  return level.object("ladder_1", Tag::kLadder).box({-0.08, -0.3, bottom}, {0, 0.3, top});
}

TEST_P(Climbs, ALadderJoinsItsTwoEnds) {
  const Navigation baked = bake(withLadder(cliff(), 0, 5), {kWest, kTop});
  EXPECT_EQ(baked.ways(kWest, kTop), "both");
  EXPECT_THAT(baked.warnings, IsEmpty());
  ASSERT_EQ(baked.edges(EdgeType::kLadder).size(), 4) << "up and down, for the agent and for wider actors";
  EXPECT_EQ(baked.edges(EdgeType::kLadder)[0].action().object, "ladder_1");
  agent.usesLadders = false;
  EXPECT_EQ(bake(withLadder(cliff(), 0, 5), {kWest, kTop}).ways(kWest, kTop), "neither");
}

TEST_P(Climbs, ALadderMustStartWithinReachAndEndWithinAStep) {
  EXPECT_EQ(bake(withLadder(cliff(), 1.79, 4.61), {kWest, kTop}).ways(kWest, kTop), "both");
  for (const auto& [bottom, top] : {std::pair(1.81, 5.0), std::pair(0.0, 4.59)}) {
    const Navigation baked = bake(withLadder(cliff(), bottom, top), {kWest, kTop});
    EXPECT_EQ(baked.ways(kWest, kTop), "neither");
    EXPECT_THAT(baked.warnings, ElementsAre(AllOf(HasSubstr("'ladder_1'"), HasSubstr("loose end"))));
  }
}

TEST_P(Climbs, EveryLandingOnTheWayIsServed) {
  Level built = cliff();
  built.box({0, -3, 8.8}, {8, 3, 9}).box({0, -3, 12.8}, {8, 3, 13}).box({0, -9, 9}, {0.2, 9, 12.8});
  const Navigation baked = bake(withLadder(built, 0, 17), {kWest, kTop, {4, 0, 9}, {4, 0, 13}});
  EXPECT_EQ(baked.ways(kWest, kTop), "both");
  EXPECT_EQ(baked.ways(kTop, {4, 0, 13}), "both");
  EXPECT_EQ(baked.ways(kWest, {4, 0, 9}), "neither") << "it is walled off";
  EXPECT_THAT(baked.warnings, ElementsAre(HasSubstr("nowhere to stand at its top")));
}

TEST_P(Climbs, TheWayUpMustBeClear) {
  const Navigation baked = bake(withLadder(cliff().box({-3, -1, 2.9}, {0, 1, 2.95}), 0, 5), {kWest, kTop});
  for (const PlacedEdge& climb : baked.edges(EdgeType::kLadder)) {
    EXPECT_GT(boxAround(climb.route).lo.z, level().place({0, 0, 2.9}).z);
  }
  EXPECT_EQ(baked.edges(EdgeType::kLadder).size(), 4);
  EXPECT_THAT(baked.warnings, ElementsAre(HasSubstr("at its foot")));
}

TEST_P(Climbs, LaddersMayLeanComeInPartsAndCrossAParapet) {
  Level leaning = cliff();
  leaning.object("ladder", Tag::kLadder).face({{-1.5, -0.3, 0}, {0, -0.3, 5.3}, {0, 0.3, 5.3}, {-1.5, 0.3, 0}});
  EXPECT_EQ(bake(leaning, {kWest, kTop}).ways(kWest, kTop), "both");
  Level rungs = cliff().box({0, -9, 5}, {0.2, 9, 5.9});
  for (int k = 1; k <= 20; ++k) {
    rungs.object("ladder_" + std::to_string(k), Tag::kLadder).box({-0.1, -0.3, 0.3 * k}, {-0.06, 0.3, 0.3 * k + 0.04});
  }
  const Navigation baked = bake(rungs, {kWest, kTop});
  EXPECT_EQ(baked.ways(kWest, kTop), "both");
  EXPECT_THAT(baked.warnings, IsEmpty());
}

TEST_P(Climbs, HandrailsAndAnchorsDoNotTiltTheClimb) {
  EXPECT_EQ(bake(withLadder(cliff(), 0, 6).box({0, -0.3, 5.9}, {1.5, 0.3, 6}).box({1.4, -0.3, 5}, {1.5, 0.3, 6}),
                 {kWest, kTop})
                .ways(kWest, kTop),
            "both");
  const Level roped =
      cliff().object("rope", Tag::kRope).box({-0.1, 0, 0}, {-0.05, 0.05, 5.1}).box({-0.1, 0, 5.05}, {3, 0.05, 5.1});
  EXPECT_EQ(bake(roped, {kWest, kTop}).ways(kWest, kTop), "both");
}

TEST_P(Climbs, LaddersSideBySideStayTwo) {
  const Navigation baked =
      bake(withLadder(cliff(), 0, 5).object("ladder_2", Tag::kLadder).box({-0.08, 0.4, 0}, {0, 1, 5}), {kWest, kTop});
  std::vector<std::string> names;
  for (const PlacedEdge& climb : baked.edges(EdgeType::kLadder)) names.push_back(climb.action().object);
  EXPECT_THAT(names, AllOf(Contains("ladder_1").Times(4), Contains("ladder_2").Times(4)));
}

TEST_P(Climbs, ARopeBetweenTwoBalconiesServesBoth) {
  agent.jumps = false;
  Level built = level().floor({-8, -3}, {8, 3}).box({-8, -3, 4.8}, {-1.3, 3, 5}).box({1.3, -3, 4.8}, {8, 3, 5});
  const Navigation baked =
      bake(built.object("rope", Tag::kRope).box({-0.02, -0.02, 0}, {0.02, 0.02, 8}), {kWest, kTop, {-4, 0, 5}});
  EXPECT_EQ(baked.ways(kWest, kTop), "both");
  EXPECT_EQ(baked.ways(kWest, {-4, 0, 5}), "both");
}

TEST_P(Climbs, ARopeIsClimbedAndRappelledIfItHangsWithinReach) {
  const auto hung = [&](double out) {
    return bake(cliff().object("rope_1", Tag::kRope).box({-out - 0.03, -0.03, 0.5}, {-out + 0.03, 0.03, 8}),
                {kWest, kTop});
  };
  for (const double out : {0.05, 0.5, 1.4}) {
    const Navigation baked = hung(out);
    EXPECT_EQ(baked.ways(kWest, kTop), "both") << out;
    EXPECT_THAT(baked.warnings, IsEmpty());
    for (const PlacedEdge& rope : baked.edges(EdgeType::kRope)) {
      EXPECT_EQ(rope.action().kind, rope.route.back().z > rope.route.front().z ? "climb" : "rappel");
    }
  }
  EXPECT_EQ(hung(1.5).ways(kWest, kTop), "neither");
  agent.usesRopes = false;
  EXPECT_EQ(hung(0.5).ways(kWest, kTop), "neither");
}

}  // namespace
}  // namespace navbake::testing
