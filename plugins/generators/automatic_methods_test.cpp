// What the methods voronoi, visibility and grid all promise, on known and random levels.
#include <gmock/gmock.h>

#include "bake/core/text.h"
#include "bake/pipeline/starts.h"
#include "bake/testing/baked.h"
#include "plugins/built_in.h"

namespace navbake::testing {
namespace {

struct Method {
  std::string name;
  std::map<std::string, double> settings;
};

class AutomaticMethod : public ::testing::TestWithParam<Method> {
 protected:
  static Graph bake(const Level& level) {
    Reporter silent;
    BakeResult result =
        bakeScene(level.scene(), {.methods = {GetParam().name}, .links = false, .pluginSettings = GetParam().settings},
                  builtInPlugins(), silent);
    for (const Rejection& rejection : result.rejections) {
      ADD_FAILURE() << rejection.reason << " " << formatPoint(rejection.route[0]);
    }
    return result.graphs.at(0);
  }

  /// Every cell's corners and middle have a straight walk to a node, and nodes are joined exactly as their ground is.
  static void expectComplete(const Level& level) {
    const Terrain terrain(level);
    const Surface& surface = terrain.surface;
    const Graph graph = bake(level);
    std::vector<Spot> spots;
    spots.reserve(graph.nodes.size());
    for (const Node& node : graph.nodes) spots.push_back(surface.locate(node.position).value_or(Spot{}));
    for (const std::vector<NodeId>& component : componentsOf(graph)) {
      const std::vector<bool> onFoot = cellsReachedFrom({&spots[component[0]], 1}, surface);
      EXPECT_EQ(std::ranges::count_if(spots, [&](const Spot& spot) { return onFoot[spot.cell]; }), component.size());
    }
    for (CellId cell = 0; cell < surface.cells().size(); ++cell) {
      const std::vector<Vec3>& corners = surface.cells()[cell].corners;
      for (const Vec3 corner : corners) {
        const Spot spot = surface.spotIn(cell, plan(mix(corner, centroid(corners), 0.05)));
        EXPECT_TRUE(std::ranges::any_of(spots, [&](const Spot& node) { return surface.walksStraight(spot, node); }))
            << formatPoint(spot.position);
      }
    }
  }
};

INSTANTIATE_TEST_SUITE_P(
    Methods, AutomaticMethod,
    ::testing::Values(Method{"voronoi", {}}, Method{"voronoi", {{"voronoi.spacing", 30}}}, Method{"visibility", {}},
                      Method{"visibility", {{"visibility.max-length", 3}, {"visibility.merge", 2}}}, Method{"grid", {}},
                      Method{"grid", {{"grid.neighbours", 4}, {"grid.spacing", 3}}}));

TEST_P(AutomaticMethod, ServesAllGroundAndJoinsWhatItJoins) {
  for (unsigned seed = 0; seed < 8; ++seed) {
    SCOPED_TRACE(seed);
    expectComplete(clutteredYard(seed));
  }
}

TEST_P(AutomaticMethod, WorksOnGroundThatPassesOverItself) {
  Level overpass;
  expectComplete(addOverpass(overpass));
  Level spiral(0.3);
  expectComplete(addSpiral(spiral));
}

TEST_P(AutomaticMethod, GetsThroughADoorwayWithMillimetresToSpare) {
  for (const double yaw : {0.0, 0.4, 0.785398}) {
    Level level(yaw, {0.37, 0.52, 0});
    expectComplete(addTwoRooms(level, 0.803));
  }
}

TEST_P(AutomaticMethod, KeepsANarrowShortCutBesideAWideWayRound) {
  Level level(0.2, {0.4, 0.5, 0});
  level.floor({-8, -4}, {8, 60}).box({-1.5, -4, 0}, {1.5, -0.405, 3}).box({-1.5, 0.405, 0}, {1.5, 55, 3});
  Graph graph = bake(level);
  for (Node& node : graph.nodes) {
    std::erase_if(node.edges, [&](const Edge& edge) { return graph.nodes[edge.to].position.y > 40; });
  }
  EXPECT_TRUE(
      reachedFrom(graph, nearestNode(graph, level.place({-4, 0, 0})))[nearestNode(graph, level.place({4, 0, 0}))]);
}

}  // namespace
}  // namespace navbake::testing
