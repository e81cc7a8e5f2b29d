#include "bake/testing/every_method.h"

namespace navbake::testing {
namespace {

NAVBAKE_FOR_EVERY_METHOD(Sizes);

TEST_P(Sizes, ASizeIsTheDistanceToTheNearestWallOrLedgeOfItsOwnFloor) {
  Level built =
      level().floor({-8, -1.5}, {8, 1.5}).box({-0.5, 1, 0}, {0.5, 1.5, 3}).box({-6, -0.3, 2.2}, {-2, 0.3, 2.3});
  const Navigation baked = bake(built);
  const Vec3 origin = built.place({});
  const auto room = [&](Vec3 p) {
    const Vec2 own{std::abs(dot(p - origin, built.place({1, 0, 0}) - origin)),
                   dot(p - origin, built.place({0, 1, 0}) - origin)};
    return std::min(
        {8 - own.x, 1.5 - std::abs(own.y), std::hypot(std::max(0.0, own.x - 0.5), std::max(0.0, 1 - own.y))});
  };
  for (const Node& node : baked.graph.nodes) {
    EXPECT_LE(node.size.value_or(9), room(node.position));
    EXPECT_GT(node.size.value_or(0), room(node.position) - 0.002);
  }
  for (const PlacedEdge& walk : baked.edges()) {
    double least = 2;
    for (std::size_t i = 1; i < walk.route.size(); ++i) {
      for (int k = 0; k <= 400; ++k) least = std::min(least, room(mix(walk.route[i - 1], walk.route[i], k / 400.0)));
    }
    EXPECT_LE(walk.edge.size.value_or(9), least);
    EXPECT_GT(walk.edge.size.value_or(0), least - 0.02);
  }
}

TEST_P(Sizes, HeadroomIsTheLeastUnderAnythingOverTheRoute) {
  Level built = level().ramp({-8, -1, -1}, {8, 1, 1}).face({{0, -9, 2.3}, {0, 9, 2.3}, {0, 9, 9}, {0, -9, 9}});
  built.box({-0.3, 0.9, -1}, {0.3, 1, 1});  // so that every method has nodes on both sides
  const Navigation baked = bake(built, {{-4, 0, -0.5}, {4, 0, 0.5}});
  std::vector<double> headrooms;
  for (const PlacedEdge& walk : baked.edges()) headrooms.push_back(walk.edge.headroom.value_or(0));
  ASSERT_THAT(headrooms, Not(IsEmpty()));
  EXPECT_NEAR(std::ranges::min(headrooms), 2.3, 0.05);
  EXPECT_LE(std::ranges::max(headrooms), 4);
}

TEST_P(Sizes, ALinkIsNoWiderThanItsArcAllows) {
  Level open = level();
  EXPECT_GT(bake(addGap(open, 2)).edges(EdgeType::kJump).at(0).edge.size, 0.75);
  const Navigation slot = bake(open.box({-0.1, -9, -3}, {0.1, -0.55, 9}).box({-0.1, 0.55, -3}, {0.1, 9, 9}));
  ASSERT_THAT(slot.edges(EdgeType::kJump), Not(IsEmpty()));
  for (const PlacedEdge& jump : slot.edges(EdgeType::kJump)) EXPECT_LE(jump.edge.size, 0.55);
}

TEST(WideAgents, OneGraphServesEveryAgentThatFitsTheDoorway) {
  for (unsigned seed = 0; seed < 20; ++seed) {
    Random random(seed);
    Level level(random.between(0, 6.3), random.within(50));
    const double width = random.between(0.9, 3.4);
    const Navigation baked(addTwoRooms(level, width), {}, builtInPlugins());
    const Vec3 from{-3.5, random.between(-1, 1), 0};
    EXPECT_TRUE(baked.leads(from, {3.5, 1, 0}, width / 2 - 0.02)) << seed;
    EXPECT_FALSE(baked.leads(from, {3.5, 1, 0}, width / 2 + 0.003)) << seed;
  }
}

TEST(WideAgents, RoutesAreLedAlongTheWidestLine) {
  // How much narrower the edges are than their ends, which no route can better.
  const auto shortfall = [](double cap) {
    double total = 0;
    for (unsigned seed = 0; seed < 6; ++seed) {
      const BakeSettings settings{.links = false, .pluginSettings = {{"widen.max", cap}}};
      const Graph graph = Navigation(clutteredYard(seed), settings, builtInPlugins()).graph;
      for (const Node& node : graph.nodes) {
        for (const Edge& edge : node.edges) {
          total += std::min(node.size, graph.nodes[edge.to].size).value_or(0) - edge.size.value_or(0);
        }
      }
    }
    return total;
  };
  EXPECT_LT(shortfall(2), 0.6 * shortfall(0));
}

}  // namespace
}  // namespace navbake::testing
