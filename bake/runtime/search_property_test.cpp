#include <queue>

#include "bake/runtime/runtime_fixture.h"

namespace navbake::testing {
namespace {

NAVBAKE_FOR_AUTOMATIC_METHODS(RandomSearches);

PathRequest randomRequest(const NavGraph& graph, SeededRandom& random) {
  const auto end = [&] { return PathEnd{graph.randomLocation(random).value_or(Location{}).position, {}}; };
  return {end(), end()};
}

/// The first point of a path that is a millimetre off the baker's own surface, or well above or below it.
std::string firstStrayOf(const std::vector<Vec3>& points, const Surface& surface) {
  for (std::size_t i = 1; i < points.size(); ++i) {
    const int samples = 1 + static_cast<int>(distance(points[i - 1], points[i]) / 0.2);
    for (int k = 0; k <= samples; ++k) {
      const Vec3 point = mix(points[i - 1], points[i], 1.0 * k / samples);
      const auto isUnder = [&](const Spot& spot) { return distance(plan(spot.position), plan(point)) < 0.001; };
      if (std::ranges::none_of(surface.spotsNear(point, 0.8), isUnder)) return formatPoint(point);
    }
  }
  return "";
}

/// Closes and reprices edges, and adds teleports and a cost area.
void disturb(NavGraph& graph, SeededRandom& random) {
  const auto anyNode = [&] { return static_cast<NodeId>(random.below(graph.nodeCount())); };
  for (std::size_t i = 0; i < graph.edgeCount() / 20; ++i) {
    graph.setOpen(static_cast<EdgeId>(random.below(graph.edgeCount())), false);
    graph.setMultiplier(static_cast<EdgeId>(random.below(graph.edgeCount())), random.between(0.5, 4));
  }
  for (int i = 0; i < 12; ++i) {
    EXPECT_TRUE(graph.addEdge(anyNode(), {.to = anyNode(), .type = EdgeType::kTeleport, .cost = 0.5}));
  }
  EXPECT_TRUE(graph.addCostArea(randomRequest(graph, random).from, 3, 2));
}

TEST_P(RandomSearches, AStarAgreesWithDijkstra) {
  for (unsigned seed = 0; seed < 4; ++seed) {
    Played game = play(clutteredYard(seed));
    SeededRandom random(seed);
    if (seed > 0) disturb(game.graph, random);
    std::array<std::size_t, 2> expanded{};
    for (int i = 0; i < 100; ++i) {
      PathRequest request = randomRequest(game.graph, random);
      request.smooth = false;
      if (seed > 1) request.actor.setBias(EdgeType::kWalk, random.between(0.3, 2)).setBias(EdgeType::kVault, 0.7);
      request.search = Search::kDijkstra;
      const PathStatus status = game.planner.find(request);
      const double cost = game.path().cost;
      expanded[0] += game.planner.expanded();
      request.search = Search::kAStar;
      ASSERT_EQ(game.planner.find(request), status);
      EXPECT_NEAR(game.path().cost, cost, 1e-3 * cost) << "seed " << seed << ", query " << i;
      expanded[1] += game.planner.expanded();
    }
    EXPECT_LT(expanded[1], expanded[0]);
  }
}

TEST_P(RandomSearches, ASlicedSearchAgreesWithAWholeOne) {
  Played game = play(clutteredYard(5));
  SeededRandom random(5);
  for (int i = 0; i < 240; ++i) {
    if (i == 120) disturb(game.graph, random);
    PathRequest request = randomRequest(game.graph, random);
    request.search = Search(i % 6);
    request.coarse = random.below(2) == 0;
    request.partial = random.below(2) == 0;
    request.actor = Actor(random.below(3) == 0 ? 0.6 : 0);
    const PathStatus whole = game.planner.find(request);
    const std::vector<Vec3> points = game.path().points;
    const std::size_t slice = 1 + random.below(7);
    PathStatus status = game.planner.begin(request);
    EXPECT_EQ(game.planner.expanded(), 0);
    while (status == PathStatus::kSearching) {
      const std::size_t before = game.planner.expanded();
      status = game.planner.advance(slice);
      ASSERT_LE(game.planner.expanded(), before + slice);
    }
    EXPECT_EQ(status, whole);
    EXPECT_EQ(game.path().points, points);
  }
}

TEST_P(RandomSearches, EverySearchFindsTheSameRoutesAndEachLegCanBeWalked) {
  settings.links = false;
  for (unsigned seed = 10; seed < 13; ++seed) {
    Played game = play(clutteredYard(seed));
    const Terrain terrain(clutteredYard(seed));
    SeededRandom random(seed);
    for (int i = 0; i < 20; ++i) {
      PathRequest request = randomRequest(game.graph, random);
      const PathStatus status = game.planner.find(request);
      const double shortest = game.path().length;
      for (int kind = 0; kind < 12; ++kind) {
        request.search = Search(kind % 6);
        request.coarse = kind >= 6;
        request.smooth = kind != 3;
        ASSERT_EQ(game.planner.find(request), status) << "seed " << seed << ", query " << i << ", search " << kind;
        if (is("polygon")) {
          EXPECT_GT(game.path().length, shortest - 0.02 * shortest - 0.1);
        }
        EXPECT_EQ(firstStrayOf(game.path().points, terrain.surface), "")
            << "seed " << seed << ", query " << i << ", search " << kind;
      }
    }
  }
}

TEST_P(RandomSearches, AWideActorsSearchEndsSoonAndNoSearchLosesItsRoute) {
  Played game = play(clutteredYard(3));
  SeededRandom random(3);
  for (int i = 0; i < 60; ++i) {
    PathRequest request = randomRequest(game.graph, random);
    request.actor = Actor(0.7);
    const PathStatus status = game.planner.find(request);
    EXPECT_LT(game.planner.expanded(), 50000);
    request.search = Search::kAStar;
    EXPECT_GE(game.planner.find(request) == PathStatus::kFound, status == PathStatus::kFound);
  }
}

TEST_P(RandomSearches, BreadthFirstTakesTheFewestEdges) {
  Played game = play(clutteredYard(7));
  std::vector<std::size_t> depth(game.graph.nodeCount());
  depth[0] = 1;
  for (std::queue<NodeId> waiting({0}); !waiting.empty(); waiting.pop()) {
    for (const Edge& edge : game.baked.graph.nodes[waiting.front()].edges) {
      if (depth[edge.to] != 0) continue;
      depth[edge.to] = depth[waiting.front()] + 1;
      waiting.push(edge.to);
    }
  }
  for (NodeId node = 0; node < depth.size(); node += 3) {
    game.planner.find({.from = PathEnd::at(0), .to = PathEnd::at(node), .search = Search::kBreadthFirst});
    EXPECT_EQ(game.path().nodes.size(), depth[node]);
  }
}

/// On level ground a visibility graph with no corners merged is exact, and shares no code with the search by wedges.
TEST(AnyAngle, AgreesWithAnExactVisibilityGraph) {
  for (unsigned seed = 0; seed < 6; ++seed) {
    Random chance(seed);
    Level built(seed % 2 == 0 ? 0 : 0.4);
    built.floor({-12, -12}, {12, 12});
    for (int i = 0; i < 25; ++i) {
      // Whole metres put many corners in line.
      const Vec3 corner{std::floor(chance.between(-11, 9)), std::floor(chance.between(-11, 9)), 0};
      built.box(corner, corner + Vec3{std::floor(chance.between(1, 4)), std::floor(chance.between(1, 4)), 4});
    }
    BakeSettings settings;
    settings.links = false;
    Played polygons(Navigation(built, settings, builtInPlugins()));
    settings.methods = {"visibility"};
    settings.pluginSettings["visibility.merge"] = 0;
    Played corners(Navigation(built, settings, builtInPlugins()));
    SeededRandom random(seed);
    for (int i = 0; i < 150; ++i) {
      const PathRequest request = randomRequest(polygons.graph, random);
      ASSERT_EQ(polygons.planner.find(request), corners.planner.find(request));
      EXPECT_NEAR(polygons.path().length, corners.path().length, 0.003) << "seed " << seed << ", query " << i;
    }
  }
}

}  // namespace
}  // namespace navbake::testing
