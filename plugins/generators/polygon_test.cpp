#include <gtest/gtest.h>

#include "bake/testing/baked.h"
#include "plugins/built_in.h"

namespace navbake::testing {
namespace {

BakeResult bake(const Level& level) {
  Reporter silent;
  return bakeScene(level.scene(), {.links = false}, builtInPlugins(), silent);
}

TEST(Polygon, TwoRoomsAreAFewPolygonsJoinedThroughTheDoorway) {
  Level level;
  const Graph graph = bake(addTwoRooms(level, 1.2)).graphs[0];
  EXPECT_LE(graph.nodes.size(), 9);
  EXPECT_EQ(componentsOf(graph).size(), 1);
}

TEST(Polygon, NichesAlongABareWallAreNotJoinedToItsFarEnds) {
  for (const double yaw : {0.0, 0.7}) {
    Level level = Level(yaw).floor({0, 0}, {400, 4});
    for (int i = 0; i < 200; ++i) level.box({2.0 * i, 0, 0}, {2.0 * i + 0.5, 0.5, 3});
    const Graph graph = bake(level).graphs[0];
    EXPECT_EQ(componentsOf(graph).size(), 1);
    for (const Node& node : graph.nodes) {
      ASSERT_LT(length(boxAround(node.polygon).size()), 50) << yaw;
    }
  }
}

TEST(Polygon, TheEndsOfLinksAlongAVeryLongPolygonAreJoinedToTheirNeighbours) {
  const auto metresOfWalksAlong = [](double size) {
    Reporter silent;
    const Level level = Level().floor({0, 0}, {size, 9}).box({1, 3, 0}, {size - 1, 6, 2});
    const Graph graph = bakeScene(level.scene(), {}, builtInPlugins(), silent).graphs[0];
    double sum = 0;
    for (const Node& node : graph.nodes) {
      for (const Edge& edge : node.edges) sum += edge.type == EdgeType::kWalk ? edge.length : 0;
    }
    return sum;
  };
  EXPECT_LT(metresOfWalksAlong(2000), 15 * metresOfWalksAlong(200));
}

TEST(Polygon, NodesStandInTheirPolygonsAndEveryEdgePassesBothWays) {
  for (unsigned seed = 0; seed < 12; ++seed) {
    const BakeResult result = bake(clutteredYard(seed));
    EXPECT_TRUE(result.rejections.empty()) << seed;
    const Graph& graph = result.graphs[0];
    for (NodeId id = 0; id < graph.nodes.size(); ++id) {
      const Node& node = graph.nodes[id];
      EXPECT_TRUE(encloses(node.polygon, plan(node.position)));
      for (const Edge& edge : node.edges) {
        EXPECT_TRUE(reverseOf(graph, id, edge));
        EXPECT_NEAR(edge.length, lengthOf(routeOf(graph, node, edge)), 1e-9);
      }
    }
  }
}

}  // namespace
}  // namespace navbake::testing
