#include <gtest/gtest.h>

#include <set>

#include "bake/testing/baked.h"
#include "plugins/built_in.h"

namespace navbake::testing {
namespace {

using enum EdgeType;

/// Of a strip along X with a post at each end, so that edges run from end to end.
std::set<EdgeType> typesOver(Level level, const std::map<std::string, double>& settings = {}) {
  level.box({-4, -0.1, 0}, {-3.8, 0.1, 9}).box({5.8, -0.1, 0}, {6, 0.1, 9});
  Reporter silent;
  const BakeResult result = bakeScene(level.scene(), {.pluginSettings = settings}, builtInPlugins(), silent);
  EXPECT_EQ(componentsOf(result.graphs[0]).size(), 1);
  std::set<EdgeType> types;
  for (const Node& node : result.graphs[0].nodes) {
    for (const Edge& edge : node.edges) types.insert(edge.type);
  }
  return types;
}

Level strip() { return Level(0.5).floor({-8, -2}, {0, 2}); }

TEST(GroundType, FlatGroundKerbsAndSillsAreWalks) {
  EXPECT_EQ(typesOver(strip().floor({0, -2}, {9, 2})), std::set{kWalk});
  EXPECT_EQ(typesOver(strip().box({0, -2, 0}, {9, 2, 0.2})), std::set{kWalk});
  EXPECT_EQ(typesOver(strip().floor({0, -2}, {9, 2}).box({0, -2, 0}, {0.3, 2, 0.2})), std::set{kWalk});
}

TEST(GroundType, TwoOrMoreRisersAreStairs) {
  EXPECT_EQ(typesOver(strip().stairs({0, -2, 0}, 4, 1, 0.15, 0.3).box({0.3, -2, 0}, {9, 2, 0.3})),
            (std::set{kWalk, kStairs}));
  EXPECT_EQ(typesOver(strip().stairs({0, -2, 0}, 4, 10, 0.2, 0.3).box({3, -2, 0}, {9, 2, 2})),
            (std::set{kWalk, kStairs}));
  EXPECT_EQ(typesOver(strip().stairs({0, -2, 0}, 4, 1, 0.15, 2).box({2, -2, 0}, {9, 2, 0.3})), std::set{kWalk})
      << "terraces";
}

TEST(GroundType, SlopesBeginAtTheSetAngle) {
  const auto ramp = [](double rise) { return strip().ramp({0, -2, 0}, {3, 2, rise}).floor({3, -2}, {9, 2}, rise); };
  EXPECT_EQ(typesOver(ramp(0.55)), (std::set{kWalk, kSlope}));
  EXPECT_EQ(typesOver(ramp(0.5)), std::set{kWalk});
  EXPECT_EQ(typesOver(ramp(0.5), {{"ground.min-slope", 5}}), (std::set{kWalk, kSlope}));
}

}  // namespace
}  // namespace navbake::testing
