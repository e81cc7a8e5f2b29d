// The baker and the checker share no geometry, so each is a test of the other.
#include "bake/runtime/runtime_fixture.h"
#include "bake/tools/verify/verify.h"

namespace navbake::testing {
namespace {

NAVBAKE_FOR_AUTOMATIC_METHODS(Verification);

void expectSound(const Navigation& baked, unsigned seed) {
  for (const Finding& finding : replayGraphs({&baked.graph, 1}, Solids(baked.level.scene(), baked.graph.agent))) {
    ADD_FAILURE() << "seed " << seed << ": " << finding.message;
  }
}

TEST_P(Verification, PassesWhatIsBakedOfClutteredLevels) {
  for (unsigned seed = 0; seed < 6; ++seed) {
    agent.radius = std::array{0.4, 0.3, 0.25}.at(seed % 3);
    expectSound(bake(clutteredYard(seed, seed < 3 ? 1 : 0.7)), seed);
  }
}

TEST_P(Verification, PassesLayersThatTouchAtACornerOnDifferentFloors) {
  agent = {.radius = 0.3, .height = 1.6, .slope = 55};
  agent.crouches = true;
  expectSound(bake(clutteredYard(749, 0.8)), 749);
}

TEST_P(Verification, PassesWhatIsBakedOfDenseLevels) {
  for (unsigned seed = 0; seed < 3; ++seed) expectSound(bake(clutteredYard(seed, 0.6).subdivide(0.15)), seed);
}

/// Two layers of six-sided stones with bevelled tops, which are turned against each other.
Level cobbles(unsigned seed) {
  Random random(seed);
  Level level = Level().floor({-3, -3}, {3, 3}, -0.25);
  for (const double base : {-0.1, 0.15}) {
    const double yaw = random.between(0, 1);
    for (int i = 0; i < 25; ++i) {
      const int row = i / 5;
      const Vec2 middle = turned({row * 0.5 - 1, i % 5 * 0.56 + row % 2 * 0.28 - 1.2}, yaw);
      const double top = base + random.between(0, 0.03);
      const auto corner = [&](int k, double radius, double z) {
        return atHeight(middle + turned({radius, 0}, yaw + k % 6 * std::numbers::pi / 3), z);
      };
      for (int k = 0; k < 6; ++k) {
        level.face({atHeight(middle, top), corner(k, 0.26, top), corner(k + 1, 0.26, top)});
        for (const auto& [radius, high, low] : {std::tuple(0.26, top, top - 0.05), std::tuple(0.3, top - 0.05, -0.3)}) {
          level.face(
              {corner(k, radius, high), corner(k, 0.3, low), corner(k + 1, 0.3, low), corner(k + 1, radius, high)});
        }
      }
    }
  }
  return level;
}

TEST_P(Verification, PassesCobbles) {
  for (unsigned seed = 0; seed < 14; ++seed) expectSound(bake(cobbles(seed)), seed);
}

TEST_P(Verification, PassesPlanksWhoseGapsMeet) {
  Level bridge = level().box({-4, -2, -1}, {0, 2, 0}).box({4.36, -2, -1}, {8, 2, 0});
  for (int i = 0; i < 6; ++i) bridge.box({0.18, i * 0.38 - 1, -0.05}, {4.18, i * 0.38 - 0.8, 0});
  const Navigation baked = bake(bridge);
  EXPECT_EQ(baked.ways({-2, 0, 0}, {6, 0, 0}), "both");
  expectSound(baked, 0);
}

TEST_P(Verification, PassesTheMarginsOfJumpsUnderARib) {
  for (unsigned i = 0; i < 12; ++i) {
    Level gap = level().box({-4, -2, -5}, {0, 2, 0}).box({1, -2, -5}, {5, 2, 0});
    const Navigation baked = bake(gap.box({0.1 * i, -2, 1.98}, {0.1 * i + 0.01, 2, 3}));
    EXPECT_EQ(baked.ways({-2, 0, 0}, {3, 0, 0}), "both");
    expectSound(baked, i);
  }
}

TEST_P(Verification, PassesAGridOfThinBlades) {
  Level grid = level().box({-4, -2, -1}, {0, 2, 0}).box({2.13, -2, -1}, {6, 2, 0});
  for (int i = 1; i <= 10; ++i) grid.box({i * 0.194 - 0.004, -2, -0.05}, {i * 0.194, 2, 0});
  const Navigation baked = bake(grid);
  EXPECT_EQ(baked.ways({-2, 0, 0}, {4, 0, 0}), "both");
  expectSound(baked, 0);
}

TEST_P(Verification, PassesAFloorThatRunsIntoAShellWithAHole) {
  // Seen from behind, with a hole in the middle of one wall.
  Level shell = Level().floor({-4, -4}, {4, 4}).object("shell").floor({-4, -4}, {4, 4}, 3);
  const std::array<Vec2, 6> walls{{{4, 0.3}, {4, 4}, {-4, 4}, {-4, -4}, {4, -4}, {4, -0.3}}};
  for (std::size_t i = 1; i < walls.size(); ++i) {
    shell.face({atHeight(walls[i - 1], 0), atHeight(walls[i], 0), atHeight(walls[i], 3), atHeight(walls[i - 1], 3)});
  }
  expectSound(bake(shell), 0);
}

TEST_P(Verification, PassesWalksBesideADeckThatIsCrouchedUnder) {
  agent.crouches = true;
  expectSound(bake(level().floor({-9, -9}, {9, 9}).object("deck").box({-2, -2, 1.2}, {2, 2, 1.4})), 0);
}

TEST(VerifiedPolygons, HoldOnASpiralRampOfSlivers) {
  constexpr int kSegments = 2000;
  const auto at = [](int i, double radius) {
    return atHeight(turned({radius, 0}, -4 * std::numbers::pi * i / kSegments), 6.0 * i / kSegments);
  };
  Level spiral = Level().floor({-8, -8}, {8, 8});
  for (int i = 0; i < kSegments; ++i) {
    spiral.face({at(i, 0.2), at(i + 1, 4), at(i, 4)}).face({at(i, 0.2), at(i + 1, 0.2), at(i + 1, 4)});
  }
  expectSound(Navigation(spiral, {.links = false}, builtInPlugins()), 0);
}

TEST_P(Verification, PassesTheBackOfALowFaceUnderALowCeiling) {
  Level room = level().floor({-4, -4}, {4, 4}).object("ceiling").box({-4, -4, 1.85}, {4, 4, 2});
  room.object("back").floor({-1, -1}, {1, 1}, 0.2).turnInsideOut();
  expectSound(bake(room), 0);
}

TEST_P(Verification, PassesALevelWithAMovableObjectThatStays) {
  settings.pluginSettings["sight.on"] = 1;
  expectSound(bake(level().floor({-6, -6}, {6, 6}).object("crate", Tag::kMovable).box({-1, -1, 0}, {1, 1, 2})), 0);
}

}  // namespace
}  // namespace navbake::testing
