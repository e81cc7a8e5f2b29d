#include "bake/tools/compare/graph_diff.h"

#include "bake/runtime/runtime_fixture.h"

namespace navbake::testing {
namespace {

NAVBAKE_FOR_AUTOMATIC_METHODS(Diffs);

TEST_P(Diffs, ACrateTakesGroundWhereItStandsAndNowhereElse) {
  const Played before = play(twoOpenings());
  EXPECT_TRUE(diffGraphs(before.graph, before.graph).empty());
  settings.starts = {level().place(kWest)};
  const Played after = play(twoOpenings().box({3, -6, 0}, {5, -4, 4}));
  const GraphDiff diff = diffGraphs(play(twoOpenings()).graph, after.graph);
  ASSERT_EQ(diff.lost.size(), 1);
  // 2.8 m square with round corners, less the band in which outlines count as the same.
  EXPECT_NEAR(diff.lost[0].area, 7.2, 0.3);
  EXPECT_LT(distance(diff.lost[0].at, level().place({4, -5, 0})), 0.2);
  EXPECT_THAT(diff.gained, IsEmpty());
  EXPECT_THAT(diff.cutOff, IsEmpty());
  EXPECT_NEAR(diffGraphs(after.graph, play(twoOpenings()).graph).gained.at(0).area, diff.lost[0].area, 1e-9);
}

TEST_P(Diffs, AWiderGapLosesItsJumpsAndCutsOffTheSmallerSide) {
  const auto gap = [&](double width) {
    return play(level().box({-12, -3, -1}, {0, 3, 0}).box({width, -3, -1}, {10, 3, 0}));
  };
  const GraphDiff diff = diffGraphs(gap(2).graph, gap(5).graph);
  ASSERT_EQ(diff.cutOff.size(), 1);
  EXPECT_NEAR(diff.cutOff[0].area, 4.2 * 5.2, 0.8);
  EXPECT_THAT(diff.went, AllOf(Not(IsEmpty()), Each(::testing::Field(&LinkChange::type, EdgeType::kJump))));
  EXPECT_THAT(diff.came, IsEmpty());
  EXPECT_EQ(diffGraphs(gap(5).graph, gap(2).graph).joined.size(), 1);
  EXPECT_THAT(diffGraphs(gap(2).graph, gap(2.1).graph).went, IsEmpty()) << "a link that moves a little is the same";
}

TEST_P(Diffs, ADoorComesByItsName) {
  const Played after = play(twoOpenings().object("gate", Tag::kDoor).box({-0.05, -0.6, 0}, {0.05, 0.6, 3}));
  const GraphDiff diff = diffGraphs(play(twoOpenings()).graph, after.graph);
  EXPECT_THAT(diff.came, ElementsAre(::testing::Field(&LinkChange::object, "gate")));
  EXPECT_THAT(diff.lost, IsEmpty());
}

}  // namespace
}  // namespace navbake::testing
