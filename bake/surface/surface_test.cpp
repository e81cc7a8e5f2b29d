// Small levels with known answers, for the default agent: radius 0.4, height 1.8, step 0.4, slope 45.
#include <gtest/gtest.h>

#include "bake/core/lists.h"
#include "bake/surface/body.h"
#include "bake/surface/split_cells.h"
#include "bake/testing/baked.h"

namespace navbake::testing {
namespace {

constexpr Vec3 kWest{-4, 1, 0};
constexpr Vec3 kEast{4, -1, 0};

/// Each test runs on the axes, at an odd angle, and at another far from the origin.
class SurfaceTest : public ::testing::TestWithParam<int> {
 protected:
  static Level level() { return Level(0.83 * GetParam(), GetParam() == 2 ? Vec3{-31000.3, 52000.7, 410} : Vec3{}); }
  static Level yard() { return level().floor({-6, -4}, {6, 4}); }
  static Level rooms(double opening) {
    Level built = level();
    return addTwoRooms(built, opening);
  }
  static bool crosses(const Level& built, double eastHeight = 0, const AgentProfile& agent = {}) {
    return Terrain(built, agent).joins(kWest, raised(kEast, eastHeight));
  }
};

INSTANTIATE_TEST_SUITE_P(Poses, SurfaceTest, ::testing::Values(0, 1, 2));

TEST_P(SurfaceTest, AFloorShrinksByExactlyTheRadius) {
  const Terrain terrain(yard());
  EXPECT_EQ(terrain.surface.cells().size(), 1);
  EXPECT_NEAR(terrain.area(), 11.2 * 7.2, 0.03);
  EXPECT_TRUE(terrain.stands({5.599, 0, 0}));
  EXPECT_FALSE(terrain.stands({5.601, 0, 0}));
}

TEST(SplitCells, ARoundAreaGetsNoCellOfTooManyCorners) {
  const Terrain terrain(Level().floor({-30, -30}, {30, 30}));
  const auto pointAt = [](std::uint32_t i) { return atHeight(turned({20, 0}, radians(3.0 * i)), 0); };
  const auto circle = listOf(numbersBelow(120), [&](std::uint32_t i) { return Divide{pointAt(i), pointAt(i + 1)}; });
  double area = 0;
  for (const Cell& cell : splitCells(terrain.surface, circle)) {
    EXPECT_LE(cell.corners.size(), kMostCellCorners);
    EXPECT_FALSE(cell.passages.empty());
    area += signedArea(cell.corners);
  }
  EXPECT_NEAR(area, terrain.area(), 1e-6);
}

TEST_P(SurfaceTest, GroovesThatMeetAreFloor) {
  const auto addTile = [](Level& built, const Box2& foot) {
    const Convex low = convexOf(foot);
    const Convex high = convexOf(foot.grown(-0.15));
    built.floor(high[0], high[2]);
    for (std::size_t i = 0; i < 4; ++i) {
      const std::size_t next = nextIndex(i, 4);
      built.face({atHeight(low[i], -0.2), atHeight(low[next], -0.2), atHeight(high[next], 0), atHeight(high[i], 0)});
    }
  };
  for (int i = 0; i < 20; ++i) {
    Level built = level();
    addTile(built, {{-4, -4}, {0, 4}});
    addTile(built, {{0, -4}, {4, i * 0.05}});
    addTile(built, {{0, i * 0.05}, {4, 4}});
    EXPECT_TRUE(Terrain(built).stands({-0.2, i * 0.05, 0})) << i;
  }
}

TEST_P(SurfaceTest, ADoorwayOpensAtTheAgentsWidth) {
  EXPECT_TRUE(crosses(rooms(0.803)));
  EXPECT_FALSE(crosses(rooms(0.799)));
  EXPECT_TRUE(crosses(rooms(0.004), 0, {.radius = 0.001}));
  EXPECT_FALSE(crosses(rooms(0), 0, {.radius = 0.001}));
  EXPECT_TRUE(crosses(rooms(3.01), 0, {.radius = 1.5})) << "an agent wider than it is tall";
}

TEST_P(SurfaceTest, TwoCornersLeaveTheirExactGap) {
  const auto corners = [](double gap) {
    const Vec2 half = Vec2{std::cos(0.4), std::sin(0.4)} * (gap / 2);
    return yard().box({half.x, half.y, 0}, {2, 4, 3}).box({-2, -4, 0}, {-half.x, -half.y, 3});
  };
  EXPECT_TRUE(crosses(corners(0.804)));
  EXPECT_FALSE(crosses(corners(0.798)));
}

TEST_P(SurfaceTest, HeadroomStepAndSlopeAreExact) {
  EXPECT_TRUE(crosses(yard().box({-1, -4, 1.8}, {1, 4, 3})));
  EXPECT_FALSE(crosses(yard().box({-1, -4, 1.798}, {1, 4, 3})));
  EXPECT_TRUE(crosses(yard().box({0, -4, 0}, {6, 4, 0.4}), 0.4));
  EXPECT_FALSE(crosses(yard().box({0, -4, 0}, {6, 4, 0.402}), 0.402));
  const auto climbs = [](double degrees, const AgentProfile& agent) {
    const double rise = 2 * std::tan(radians(degrees));
    return crosses(level().floor({-6, -4}, {-1, 4}).ramp({-1, -4, 0}, {1, 4, rise}).floor({1, -4}, {6, 4}, rise), rise,
                   agent);
  };
  EXPECT_TRUE(climbs(45, {}));
  EXPECT_FALSE(climbs(45.1, {}));
  EXPECT_TRUE(climbs(65, {.step = 0.1, .slope = 65}));
  EXPECT_TRUE(climbs(30, {.step = 0}));
}

TEST_P(SurfaceTest, GapsOfHalfTheRadiusAreSteppedOver) {
  const auto split = [](double width, double rise) {
    return level().floor({-6, -4}, {0, 4}).floor({width, -4}, {6, 4}, rise);
  };
  EXPECT_TRUE(crosses(split(0.2, 0)));
  EXPECT_TRUE(crosses(split(0.04, -0.35), -0.35));
  EXPECT_FALSE(crosses(split(0.202, 0)));
  EXPECT_FALSE(crosses(split(0.04, 0.45), 0.45));
  EXPECT_FALSE(crosses(split(0.04, 0).face({{0.02, -4, 0}, {0.02, 4, 0}, {0.02, 4, 2}, {0.02, -4, 2}})))
      << "a wall in it";
}

TEST_P(SurfaceTest, TheGapIsTheAgentsOwn) {
  const auto split = [](double width) { return level().floor({-6, -4}, {0, 4}).floor({width, -4}, {6, 4}); };
  EXPECT_FALSE(crosses(split(0.08), 0, {.gap = 0.05}));
  EXPECT_TRUE(crosses(split(0.3), 0, {.gap = 0.3}));
  EXPECT_TRUE(crosses(split(0.008), 0, {.radius = 0.02, .height = 0.1, .step = 0.02}));
  EXPECT_FALSE(crosses(split(0.045), 0, {.radius = 0.02, .height = 0.1, .step = 0.02}));
}

TEST_P(SurfaceTest, AGrateAndBevelledTilesAreAllFloor) {
  Level grate = level();
  for (int i = 0; i <= 30; ++i) {
    grate.box({0.13 * i, 0, -0.03}, {0.13 * i + 0.03, 3.93, 0}).box({0, 0.13 * i, -0.03}, {3.93, 0.13 * i + 0.03, 0});
  }
  EXPECT_NEAR(Terrain(grate).area(), 3.13 * 3.13, 0.05);

  Level tiles = level();
  for (int i = 0; i < 16; ++i) {
    const auto corner = [&](int k, double inset, double z) {
      const auto along = [&](int tile, bool far) { return tile + (far ? 1 - inset : inset); };
      return Vec3{along(i % 4, k % 4 == 1 || k % 4 == 2), along(i / 4, k % 4 > 1), z};
    };
    tiles.face({corner(0, 0.04, 0), corner(1, 0.04, 0), corner(2, 0.04, 0), corner(3, 0.04, 0)});
    for (int k = 0; k < 4; ++k) {
      tiles.face({corner(k, 0, -0.06), corner(k + 1, 0, -0.06), corner(k + 1, 0.04, 0), corner(k, 0.04, 0)});
    }
  }
  EXPECT_NEAR(Terrain(tiles).area(), 3.12 * 3.12, 0.3);
}

TEST_P(SurfaceTest, OpenStairsAreClimbedHoweverTheFloorUnderThemIsDivided) {
  for (int turn = 0; turn < 20; ++turn) {
    Level stairs = turn == 0 ? level() : Level(0.1 * turn + 2 * GetParam(), {0.37 * turn, 0, 0});
    stairs.floor({-6, -4}, {6, 4});
    for (int i = 0; i < 10; ++i) stairs.box({0.3 * i - 1, -2, 0.18 * i + 0.14}, {0.3 * i - 0.78, 0, 0.18 * i + 0.18});
    EXPECT_TRUE(crosses(stairs.box({2, -4, 1.9}, {6, 4, 1.98}), 1.98)) << turn;
  }
}

TEST_P(SurfaceTest, AFloorThatShowsThroughACrackBetweenTreadsIsNoLedge) {
  for (const double width : {0.00005, 0.0001, 0.0003, 0.0006, 0.0012, 0.02}) {
    EXPECT_TRUE(crosses(yard().box({-2, -4, 0}, {0, 4, 0.35}).box({width, -4, 0}, {6, 4, 0.7}), 0.7)) << width;
  }
}

TEST_P(SurfaceTest, PavingHasNoHolesWhereCracksMeet) {
  Level paving = level();
  for (int row = 0; row < 4; ++row) {
    const double shift = row == 2 ? 0.5 : 0;
    for (int i = 0; i < 4; ++i) {
      paving.floor({i + shift, 1.0 * row}, {i + shift + 0.96, row + 0.96}, 0.01 * ((i + row) % 3));
    }
  }
  const Terrain terrain(paving);
  for (const Vec3 crossing : {Vec3{1.98, 0.98, 0}, Vec3{1.98, 1.98, 0}, Vec3{2.48, 2.98, 0}}) {
    EXPECT_TRUE(terrain.surface.locate(paving.place(crossing)));
  }
}

TEST_P(SurfaceTest, GroovesThatEndAtAStepDoNotBarIt) {
  Level paved = yard().box({0, -4, 0}, {6, 4, 0.6});
  for (int i = 0; i < 16; ++i) paved.box({-2, -4 + 0.5 * i, 0}, {0, -3.54 + 0.5 * i, 0.3});
  const Terrain terrain(paved);
  EXPECT_TRUE(terrain.joins(kWest, raised(kEast, 0.6)));
  for (const Border& border : terrain.surface.boundary()) EXPECT_GT(distance(border.from, paved.place({0, 0, 0})), 2);
}

TEST_P(SurfaceTest, TheHeadMustClearJustPastAStepDown) {
  const auto lintel = [](double gap) { return yard().box({-2, -4, 1.81}, {-gap, 4, 4}).box({0, -4, 0}, {6, 4, 0.39}); };
  EXPECT_FALSE(crosses(lintel(0.42), 0.39));
  EXPECT_TRUE(crosses(lintel(0.45), 0.39));
}

TEST_P(SurfaceTest, PlanksOverAFloorAreOneDeck) {
  Level deck = yard().box({-6, -4, 0}, {-2, 4, 0.3});
  for (int i = 0; i < 32; ++i) deck.box({-2 + 0.25 * i, -2.5, 0.55}, {-1.78 + 0.25 * i, 2.5, 0.6});
  EXPECT_TRUE(Terrain(deck).joins(raised(kWest, 0.3), {4.1, 0, 0.6}));
}

TEST_P(SurfaceTest, LowThingsAreSteppedOverHoweverSteep) {
  const auto ridge = [](double height) {
    return yard().ramp({-0.15, -4, 0}, {0, 4, height}).ramp({0, -4, height}, {0.15, 4, 0});
  };
  const auto fence = [](double height) {
    return yard().face({{0, -4, 0}, {0, 4, 0}, {0, 4, height}, {0, -4, height}});
  };
  EXPECT_TRUE(crosses(ridge(0.39)));
  EXPECT_FALSE(crosses(ridge(0.42)));
  EXPECT_TRUE(crosses(fence(0.39)));
  EXPECT_FALSE(crosses(fence(0.42)));
}

TEST_P(SurfaceTest, ALongBevelledKerbIsCrossedWhereverItIsClear) {
  for (const double bench : {-3.9, -0.3, 2.9}) {
    Level street = level().floor({-6, -4}, {0, 4}).ramp({0, -4, 0}, {0.1, 4, 0.15}).floor({0.1, -4}, {6, 4}, 0.15);
    EXPECT_TRUE(crosses(street.box({0.1, bench, 0.15}, {0.7, bench + 0.6, 0.55}), 0.15)) << bench;
  }
}

TEST_P(SurfaceTest, ManySmallFacesOrStepsDoNotMakeACliffClimbable) {
  Level faces = level().floor({-6, -4}, {0, 4}).floor({1, -4}, {6, 4}, 2);
  for (int i = 0; i < 20; ++i) faces.ramp({0.05 * i, -4, 0.1 * i}, {0.05 * (i + 1), 4, 0.1 * (i + 1)});
  EXPECT_FALSE(crosses(faces, 2));
  EXPECT_FALSE(crosses(yard().stairs({0, -4, 0}, 8, 5, 0.3, 0.08).box({0.4, -4, 0}, {6, 4, 1.5}), 1.5));
  EXPECT_TRUE(crosses(yard().stairs({0, -4, 0}, 8, 5, 0.3, 0.3).box({1.5, -4, 0}, {6, 4, 1.5}), 1.5));
}

TEST_P(SurfaceTest, TheLipOfACliffOfTinyTreadsIsALedge) {
  const Terrain terrain(yard().stairs({0, -4, 0}, 8, 5, 0.3, 0.03).box({0.15, -4, 0}, {6, 4, 1.5}));
  EXPECT_FALSE(terrain.stands({0.45, 0, 1.5}));
  EXPECT_TRUE(terrain.stands({0.6, 0, 1.5}));
}

TEST_P(SurfaceTest, AWideAgentClimbsOrdinaryStairs) {
  EXPECT_TRUE(crosses(yard().stairs({0, -4, 0}, 8, 4, 0.25, 0.25).box({1, -4, 0}, {6, 4, 1}), 1,
                      {.radius = 0.7, .height = 2.2, .step = 0.45}));
}

TEST_P(SurfaceTest, AStepNeedsHeadroomFromItsTop) {
  const auto lintel = [](double height) {
    return yard().box({-1, -4, height}, {-0.1, 4, 4}).box({0, -4, 0}, {6, 4, 0.3});
  };
  EXPECT_FALSE(crosses(lintel(2.0), 0.3));
  EXPECT_TRUE(crosses(lintel(2.11), 0.3));
}

TEST_P(SurfaceTest, ALowRailOnAKerbIsHigherFromTheRoad) {
  const auto railAt = [](double x) {
    return yard().box({0, -4, 0}, {6, 4, 0.35}).face({{x, -4, 0.35}, {x, 4, 0.35}, {x, 4, 0.73}, {x, -4, 0.73}});
  };
  EXPECT_FALSE(crosses(railAt(0.1), 0.35));
  EXPECT_TRUE(crosses(railAt(0.5), 0.35));
}

TEST_P(SurfaceTest, ThinThingsBlock) {
  EXPECT_FALSE(crosses(yard().face({{0, -4, 1}, {0, 4, 1}, {0, 4, 1.01}, {0, -4, 1.01}}))) << "a wire";
  const Terrain pole(yard().box({-0.005, -0.005, 0}, {0.005, 0.005, 3}));
  EXPECT_FALSE(pole.stands({0.39, 0, 0}));
  EXPECT_TRUE(pole.stands({0.5, 0, 0}));
}

TEST_P(SurfaceTest, ACardBlocksHoweverNearlyUprightItIs) {
  for (int i = 0; i < 30; ++i) {
    const double lean = i * 0.00004;
    const Terrain card(yard().face({{-0.2, 0, 1}, {0.2, 0, 1}, {0.2, lean, 1.3}, {-0.2, lean, 1.3}}));
    EXPECT_FALSE(card.stands({0, 0.2, 0})) << lean;
  }
}

TEST_P(SurfaceTest, TheTipOfASpikeAndACardInAGapBlock) {
  for (const double height : {0.42, 0.45, 0.5}) {
    Level spike = yard();
    const auto foot = [](int k) { return atHeight(turned({0.001, 0}, k % 3 * 2.1), 0); };
    for (int k = 0; k < 3; ++k) spike.face({foot(k), foot(k + 1), {0, 0, height}});
    EXPECT_FALSE(Terrain(spike).stands({0.1, 0, 0})) << height;
  }
  Level planks = level().floor({-6, -4}, {-0.05, 4}).floor({0.05, -4}, {6, 4});
  EXPECT_FALSE(Terrain(planks.face({{-0.03, 0, 1}, {0.03, 0, 1}, {0, 0, 1.5}})).stands({0.2, 0, 0}));
}

TEST_P(SurfaceTest, TheBodyOnAStepKeepsClearOfACeilingThatIsJustHighEnoughBelow) {
  const Terrain terrain(yard().box({0, -4, 0}, {6, 4, 0.3}).floor({-3, -4}, {-0.1, 4}, 1.7998));
  EXPECT_TRUE(terrain.stands({-1, 0, 0}));
  EXPECT_FALSE(terrain.stands({0.1, 0, 0.3}));
}

TEST_P(SurfaceTest, TheBodyKeepsClearOfASteepScrapThatIsSteppedOverFromAbove) {
  const Level deck =
      yard().box({0, -4, 0}, {6, 4, 0.38}).face({{0.02, -0.005, 0.7}, {0.2, 0, 0.8}, {0.02, 0.005, 0.712}});
  EXPECT_FALSE(Terrain(deck).stands({-0.35, 0, 0}));
}

TEST_P(SurfaceTest, TheSlatsOfABenchLeaveTheFloorRoundItWhole) {
  for (unsigned seed = 0; seed < 30; ++seed) {
    Random random(seed);
    Level bench = yard();
    for (int i = 0; i < 3; ++i) {
      const auto at = [&](double x, double y) {
        return Vec3{x, 0.2 * i + y, 0.5} + atHeight(plan(random.within(0.001)), 0);
      };
      bench.face({at(0, 0), at(2, 0), at(2, 0.17), at(0, 0.17)});
    }
    const Terrain terrain(bench);
    for (const double x : {-3.0, -0.5, 2.5, 4.0}) EXPECT_TRUE(terrain.stands({x, 0.3, 0})) << seed;
  }
}

TEST_P(SurfaceTest, SlatsThatHaveNoHeadroomAreNotSteppedOverAsGaps) {
  const auto slatsUnder = [](double ceiling) {
    Level room = yard().box({-6, -4, ceiling}, {6, 4, 3});
    for (int i = 0; i < 6; ++i) room.box({0.16 * i, -4, 0}, {0.16 * i + 0.15, 4, 0.2});
    return room;
  };
  EXPECT_TRUE(crosses(slatsUnder(2.01)));
  EXPECT_FALSE(crosses(slatsUnder(1.9)));
}

TEST_P(SurfaceTest, TaggedObjectsNeitherBlockNorBear) {
  for (const Tag tag : {Tag::kDoor, Tag::kLadder, Tag::kRope, Tag::kWater}) {
    const Terrain terrain(rooms(1).object("thing", tag).box({-2, -2, 0}, {2, 2, 1}));
    EXPECT_TRUE(terrain.joins(kWest, kEast));
    EXPECT_FALSE(terrain.stands({1.2, 1, 1}));
  }
}

TEST_P(SurfaceTest, NothingLiesInsideSolids) {
  const Terrain terrain(yard().box({-2, -2, -1}, {2, 2, 3}).box({0.5, -3, 0}, {3, 1, 4}));
  EXPECT_FALSE(terrain.stands({-1, 0, 0}));
  EXPECT_FALSE(terrain.stands({1.2, 0, 0}));
  EXPECT_TRUE(terrain.stands({-1, 0, 3}));
}

TEST_P(SurfaceTest, DuplicateAndFlippedFacesChangeNothing) {
  const Terrain terrain(yard().floor({-6, -4}, {6, 4}).floor({-2, -1}, {3, 2}).face({{0, 0, 0}, {0, 3, 0}, {3, 0, 0}}));
  EXPECT_NEAR(terrain.area(), 11.2 * 7.2, 0.03);
}

TEST_P(SurfaceTest, GroundMayPassOverItself) {
  Level overpass = level();
  const Terrain bridge(addOverpass(overpass));
  EXPECT_TRUE(bridge.joins({0, 0, 0}, {0, 0, 2.5}));
  const Spot under = bridge.surface.locate(overpass.place({0, -5, 0})).value_or(Spot{});
  EXPECT_TRUE(bridge.surface.trace(under, plan(overpass.place({0, 5, 0}))));
  const Spot over = bridge.surface.locate(overpass.place({0, 0, 2.5})).value_or(Spot{});
  EXPECT_FALSE(bridge.surface.trace(over, plan(overpass.place({0, 5, 0}))));
  Level spiral = level();
  EXPECT_TRUE(Terrain(addSpiral(spiral)).joins({-5, -5, 0}, {3.5, 1.2, 6.4}));
}

TEST_P(SurfaceTest, ATightSpiralHasItsFullWidth) {
  Level spiral = level().floor({-4, -4}, {4, 4}).box({-0.1, -0.1, 0}, {0.1, 0.1, 9});
  const auto at = [](double radius, double treads, int step) {
    return Vec3{radius * std::cos(radians(20 * treads)), radius * std::sin(radians(20 * treads)), 0.18 * (step + 1)};
  };
  for (int k = 0; k < 40; ++k) spiral.face({at(0, k, k), at(1.5, k, k), at(1.5, k + 1, k)});
  const Terrain terrain(spiral);
  EXPECT_TRUE(terrain.joins({-3, -3, 0}, at(1.05, 35.5, 35)));
  EXPECT_TRUE(terrain.stands(at(0.75, 20.5, 20)));
}

TEST_P(SurfaceTest, TheBoundaryTellsWallsFromLedges) {
  const Terrain terrain(yard().box({6, -4, 0}, {6.3, 4, 3}));
  double walls = 0;
  double ledges = 0;
  for (const auto& [from, to, kind] : terrain.surface.boundary()) {
    (kind == BorderKind::kWall ? walls : ledges) += distance(from, to);
  }
  EXPECT_NEAR(walls, 8, 0.01);
  EXPECT_NEAR(ledges, 32, 0.01);
}

TEST_P(SurfaceTest, AHugePlateIsAFewCells) {
  const Terrain terrain(level().floor({-3000, -3000}, {3000, 3000}).box({-1, -1, 0}, {1, 1, 1}));
  EXPECT_LE(terrain.surface.cells().size(), 13);
  EXPECT_TRUE(terrain.joins(kWest, {2999, 2999, 0}));
}

}  // namespace
}  // namespace navbake::testing
