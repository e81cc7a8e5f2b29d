#include "bake/core/parallel.h"
#include "bake/geometry/distance.h"
#include "bake/pipeline/starts.h"
#include "bake/testing/every_method.h"

namespace navbake::testing {
namespace {

/// Blocks of random heights, some too high to get onto, over a floor with no way round them.
Level blocks(unsigned seed) {
  Random random(seed);
  Level level(random.between(0, 6.3));
  level.floor({-9, -9}, {9, 9});
  for (int k = 0; k < 14; ++k) {
    const Vec2 corner = plan(random.within(8));
    level.box(atHeight(corner, 0),
              atHeight(corner + Vec2{random.between(0.2, 4), random.between(0.2, 4)}, random.between(0.5, 3.5)));
  }
  return level;
}

/// By brute force, with no code of the baker's own tests.
bool touches(Vec3 feet, double lift, const Level& level) {
  return std::ranges::any_of(level.sector().triangles, [&](const Triangle& triangle) {
    return nearestToTriangle(raised(feet, 0.4 + lift), raised(feet, 1.4), triangle.a, triangle.b, triangle.c)
               .squaredGap() < 0.395 * 0.395;
  });
}

/// On the ground the lowest step does not count, so at an end that is beside a step the capsule rests on that.
double liftAt(Vec3 feet, const std::vector<Vec3>& route, const Level& level) {
  constexpr double kLeast = 0.03;
  double lift = kLeast;
  for (const Vec3 end : {route.front(), route.back()}) {
    if (distance(feet, end) < 0.4 && touches(end, kLeast, level)) lift = std::max(lift, end.z + 0.4 - feet.z);
  }
  return lift;
}

TEST(LinkProperties, TheCapsuleTouchesNothingAlongAnyLink) {
  std::size_t links = 0;
  for (unsigned seed = 0; seed < 6; ++seed) {
    const Navigation baked(blocks(seed), {}, builtInPlugins());
    for (const PlacedEdge& link : baked.edges()) {
      if (isOnFoot(link.edge.type)) continue;
      ++links;
      const std::vector<Vec3> feet = travelled(link.route, link.action().launch, {0, 0, -9.81});
      for (std::size_t i = 1; i < feet.size(); ++i) {
        const bool runsUp = link.action().launch && i + 1 < link.route.size();
        for (const double t : {0.0, 0.5}) {
          const Vec3 at = mix(feet[i - 1], feet[i], t);
          EXPECT_FALSE(touches(at, runsUp ? 0.4 : liftAt(at, link.route, baked.level), baked.level)) << seed;
        }
      }
    }
  }
  EXPECT_GT(links, 100);
}

TEST(LinkProperties, ThinningLosesNoConnection) {
  for (unsigned seed = 0; seed < 6; ++seed) {
    const Navigation dense(blocks(seed), {.thinning = {1, 0}}, builtInPlugins());
    const Navigation sparse(blocks(seed), {.thinning = {100, 1000}}, builtInPlugins());
    EXPECT_LT(2 * sparse.edges().size(), dense.edges().size());
    const auto polygonsReached = [](const Graph& graph, Vec3 from) {
      const std::vector<bool> reached = reachedFrom(graph, nearestNode(graph, from));
      std::size_t count = 0;
      for (NodeId id = 0; id < graph.nodes.size(); ++id) {
        count += reached[id] && !graph.nodes[id].polygon.empty() ? 1U : 0U;
      }
      return count;
    };
    for (const Node& node : sparse.graph.nodes) {
      if (node.polygon.empty()) continue;
      EXPECT_EQ(polygonsReached(sparse.graph, node.position), polygonsReached(dense.graph, node.position)) << seed;
    }
  }
}

TEST(LinkProperties, SplittingCellsByZonesChangesNeitherGroundNorConnections) {
  for (unsigned seed = 0; seed < 10; ++seed) {
    Random random(seed);
    Level painted = clutteredYard(seed);
    for (int k = 0; k < 6; ++k) {
      const Vec2 at = plan(random.within(7));
      painted.object("patch_" + std::to_string(k), Tag::kArea, {{"cost", "2"}})
          .prism({at, at + Vec2{5, random.between(-2, 1)}, at + Vec2{random.between(0, 3), 4}}, -1,
                 random.between(0.1, 3));
    }
    const Graph plain = Navigation(clutteredYard(seed), {.links = false}, builtInPlugins()).graph;
    const Graph split = Navigation(painted, {.links = false}, builtInPlugins()).graph;
    const auto areaOf = [](const Graph& graph) {
      double area = 0;
      for (const Node& node : graph.nodes) area += signedArea(node.polygon);
      return area;
    };
    EXPECT_GT(split.nodes.size(), plain.nodes.size());
    EXPECT_NEAR(areaOf(split), areaOf(plain), 1e-6) << seed;
    EXPECT_EQ(componentsOf(split).size(), componentsOf(plain).size()) << seed;
  }
}

TEST(LinkProperties, EachAgentOfARunGetsTheGraphThatItWouldAlone) {
  const AgentProfile scout{.name = "scout", .radius = 0.3, .jumpHeight = 1.5};
  const AgentProfile tank{.name = "tank", .radius = 0.7, .jumps = false, .vaults = false};
  Reporter silent;
  const Scene scene = blocks(1).scene();
  const std::vector<Graph> both = bakeScene(scene, {.agents = {scout, tank}}, builtInPlugins(), silent).graphs;
  ASSERT_EQ(both.size(), 2);
  runWithThreads(1, [&] {
    EXPECT_TRUE(both[0] == bakeScene(scene, {.agent = scout}, builtInPlugins(), silent).graphs[0]);
    EXPECT_TRUE(both[1] == bakeScene(scene, {.agent = tank}, builtInPlugins(), silent).graphs[0]);
  });
}

}  // namespace
}  // namespace navbake::testing
