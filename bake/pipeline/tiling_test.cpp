#include <gmock/gmock.h>

#include <mutex>
#include <set>

#include "bake/core/text.h"
#include "bake/pipeline/gather_links.h"
#include "bake/pipeline/prepared_sector.h"
#include "bake/testing/baked.h"
#include "bake/tools/verify/verify.h"
#include "plugins/built_in.h"

namespace navbake::testing {
namespace {

using ::testing::IsEmpty;

class CountingStore : public TileStore {
 public:
  std::optional<std::string> load(const std::string& key) override {
    const std::scoped_lock lock(mutex_);
    const auto found = entries.find(key);
    return found == entries.end() ? std::nullopt : std::optional(found->second);
  }
  void save(const std::string& key, const std::string& bytes) override {
    const std::scoped_lock lock(mutex_);
    entries[key] = bytes;
    ++saved;
  }

  std::map<std::string, std::string> entries;
  std::size_t saved = 0;

 private:
  std::mutex mutex_;
};

/// Tiles of 8 m, however few triangles there are.
BakeSettings inSmallTiles() {
  return {.starts = {{0, 0, 0}}, .tileLimits = {.mostTriangles = 1, .mostCells = 1, .leastSize = 8}};
}

std::vector<Graph> graphsOf(const Level& level, const BakeSettings& settings, TileStore* store = nullptr) {
  Reporter silent;
  return bakeScene(level.scene(), settings, builtInPlugins(), silent, store).graphs;
}

/// A yard with one of many things at each point of a lattice. `changed` is the number of one that is made otherwise.
Level hamlet(unsigned seed, int changed = -1, Vec2 half = {20, 12}) {
  Level level;
  level.floor(-half, half);
  level.marker("in", {-half.x + 1, 0, 0}, Tag::kNone, {{"teleport-to", "out"}}).marker("out", {half.x - 1, 0, 0});
  int number = 0;
  for (int column = 0; column < static_cast<int>(half.x / 4); ++column) {
    for (int row = 0; row < static_cast<int>(half.y / 4); ++row, ++number) {
      Random random(seed * 1000 + static_cast<unsigned>(number) + (number == changed ? 500 : 0));
      const Vec3 at{8 * column - half.x + random.between(2, 3), 8 * row - half.y + random.between(1, 1.8), 0};
      const auto box = [&](Vec3 lo, Vec3 hi) { level.box(at + lo, at + hi); };
      level.object("thing");
      switch (static_cast<int>(random.between(0, 8))) {
        case 0:
          box({}, {2, 2, random.between(0.5, 1.2)});
          box({3, 0, 0}, {5, 2, 1.5});
          break;
        case 1:
          box({}, {0.2, 5, 1});
          break;
        case 2:
          box({}, {3, 2, 3});
          level.object("ladder", Tag::kLadder).box(at + Vec3{-0.06, 0.7, 0}, at + Vec3{0, 1.3, 3});
          break;
        case 3:
          box({}, {0.2, 0.5, 3});
          box({0, 2, 0}, {0.2, 2.3, 3});
          level.object("door", Tag::kDoor).box(at + Vec3{0.05, 0.5, 0}, at + Vec3{0.15, 2, 2.2});
          break;
        case 4:
          level.object("pool", Tag::kWater).box(at, at + Vec3{4, 2, random.between(0.2, 2)});
          break;
        case 5:
          level.stairs(at, 2, 8, 0.2, 0.4);
          break;
        case 6:
          level.object("pane", Tag::kGlass).box(at, at + Vec3{4, 0.1, 2.5});
          break;
        default:
          box({}, {4, 2, 6});
      }
    }
  }
  return level;
}

double areaOfPolygons(const Graph& graph) {
  double area = 0;
  for (const Node& node : graph.nodes) area += node.polygon.empty() ? 0 : signedArea(node.polygon);
  return area;
}

std::set<EdgeType> typesIn(const Graph& graph) {
  std::set<EdgeType> types;
  for (const Node& node : graph.nodes) {
    for (const Edge& edge : node.edges) types.insert(edge.type);
  }
  return types;
}

TEST(ByTile, GivesTheGroundBordersAndWaysOfAWholeBake) {
  for (unsigned seed = 0; seed < 3; ++seed) {
    const Level level = hamlet(seed);
    BakeSettings settings = inSmallTiles();
    const Graph tiled = graphsOf(level, settings)[0];
    settings.tileLimits.mostCells = 1000000;
    const Graph whole = graphsOf(level, settings)[0];
    EXPECT_NEAR(areaOfPolygons(tiled), areaOfPolygons(whole), 1e-6) << seed;
    EXPECT_TRUE(tiled.boundary == whole.boundary) << seed;
    EXPECT_EQ(tiled.settings, whole.settings);
    EXPECT_EQ(typesIn(tiled), typesIn(whole)) << seed;
    EXPECT_NEAR(static_cast<double>(tiled.cover.size()), static_cast<double>(whole.cover.size()), 3) << seed;
    EXPECT_THAT(reachedFrom(tiled, nearestNode(tiled, {})), ::testing::Each(true)) << seed;
    EXPECT_THAT(replayGraphs({&tiled, 1}, Solids(level.scene(), tiled.agent)), IsEmpty()) << seed;
  }
}

TEST(ByTile, MeasuresEachWalkAsAWholeBakeDoes) {
  BakeSettings settings = inSmallTiles();
  settings.links = false;
  settings.pluginSettings["widen.max"] = 0;  // which may pick either of two equal pinches
  const Graph tiled = graphsOf(hamlet(3), settings)[0];
  settings.tileLimits.mostCells = 1000000;
  EXPECT_TRUE(tiled == graphsOf(hamlet(3), settings)[0]);
}

TEST(ByTile, AnyEditGivesTheSameGraphWithTheStoreAsWithout) {
  for (unsigned seed = 0; seed < 2; ++seed) {
    BakeSettings settings = inSmallTiles();
    settings.agent.crouches = settings.agent.swims = seed == 1;
    CountingStore store;
    graphsOf(hamlet(seed), settings, &store);
    for (int changed = static_cast<int>(seed); changed < 15; changed += 3) {
      const Level level = hamlet(seed, changed);
      EXPECT_TRUE(graphsOf(level, settings, &store) == graphsOf(level, settings)) << seed << ", " << changed;
    }
  }
}

TEST(ByTile, VoronoiSitesComeFromTheStoreExceptNearAnEdit) {
  BakeSettings settings = inSmallTiles();
  settings.methods = {"voronoi"};
  settings.links = false;
  CountingStore store;
  const Graph before = graphsOf(hamlet(0, -1, {100, 4}), settings, &store)[0];
  const std::size_t cold = std::exchange(store.saved, 0);
  const Graph after = graphsOf(hamlet(0, 1, {100, 4}), settings, &store)[0];
  EXPECT_LT(store.saved, cold / 4);
  EXPECT_TRUE(after == graphsOf(hamlet(0, 1, {100, 4}), settings)[0]);
  EXPECT_FALSE(after == before);
  const auto sitesFarFromIt = [](const Graph& graph) {
    std::set<std::string> sites;
    for (const Node& node : graph.nodes) {
      if (node.position.x > -60) sites.insert(formatPoint(node.position, 9));
    }
    return sites;
  };
  EXPECT_EQ(sitesFarFromIt(after), sitesFarFromIt(before));
}

TEST(ByTile, VoronoiSitesAreAsEvenAcrossTilesAsWithinOne) {
  BakeSettings settings{.methods = {"voronoi"}, .links = false};
  const Level plate = Level().floor({-30, -30}, {30, 30});
  const Graph whole = graphsOf(plate, settings)[0];
  settings.tileLimits = inSmallTiles().tileLimits;
  const Graph tiled = graphsOf(plate, settings)[0];
  EXPECT_NEAR(static_cast<double>(tiled.nodes.size()), static_cast<double>(whole.nodes.size()), 3);
  for (const Node& node : tiled.nodes) {
    for (const Edge& edge : node.edges) EXPECT_GT(edge.length, 2) << formatPoint(node.position);
  }
}

TEST(ByTile, OtherSettingsNeverGetTheStoredResult) {
  const Level level = hamlet(4);
  CountingStore store;
  const std::vector<Graph> first = graphsOf(level, inSmallTiles(), &store);
  const std::vector<std::function<void(BakeSettings&)>> changes{
      [](BakeSettings& each) { each.agent.jumpHeight = 0.3; },
      [](BakeSettings& each) { each.thinning.saving = 1; },
      [](BakeSettings& each) { each.pluginSettings["cost.vault"] = 9; },
      [](BakeSettings& each) { each.pluginSettings["sight.on"] = 1; },
      [](BakeSettings& each) {
        each.areas.push_back({.name = "mud", .box = Box3{{-9, -9, -1}, {0, 0, 1}}, .cost = 3});
      },
      [](BakeSettings& each) { each.edits.edges.push_back({.type = EdgeType::kVault, .remove = true}); },
      [](BakeSettings& each) { each.starts.clear(); },
      [](BakeSettings& each) { each.methods = {"grid", "polygon"}; }};
  for (std::size_t i = 0; i < changes.size(); ++i) {
    BakeSettings settings = inSmallTiles();
    changes[i](settings);
    const std::vector<Graph> fresh = graphsOf(level, settings);
    EXPECT_FALSE(fresh[0].nodes == first[0].nodes) << i;
    EXPECT_TRUE(graphsOf(level, settings, &store) == fresh) << i;
  }
}

TEST(ByTile, ASearchWithAnotherReachIsRunAgain) {
  const Scene scene = Level().floor({0, 0}, {4, 4}).scene();
  const Sector& sector = scene.sectors[0];
  const Collision collision(sector);
  const AgentProfile agent;
  Reporter silent;
  CountingStore store;
  const PreparedSector prepared = prepareSector(sector, collision, {}, scene.frame, agent, {}, silent);
  const Arena arena{sector, agent, collision, prepared.surface, prepared.zones};
  const Tiling tiling(arena, {}, "", TileSource(&store));
  const auto isRun = [&](double reach) {
    bool run = false;
    const LinkSearch search{
        {prepared.surface.spotIn(0, {2, 2})}, [&](std::size_t, Scout&) { run = true; }, true, reach};
    gatherLinks({arena, tiling, {}, {&search, 1}, {}}, {}, {});
    return run;
  };
  EXPECT_TRUE(isRun(3));
  EXPECT_FALSE(isRun(3));
  EXPECT_TRUE(isRun(4));
}

TEST(ByTile, ACrateOnASeamHasOnePushForEachWay) {
  Level level;
  level.floor({34.0062, 64.6875}, {50.0062, 74.6875});
  level.box({41.725, 70.5912, 0}, {42.2874, 74.6875, 3}).box({41.725, 64.6875, 0}, {42.2874, 68.7838, 3});
  level.box({37.8171, 69.6659, 0}, {38.2171, 70.0659, 3});
  level.object("crate", Tag::kMovable)
      .prism({{42.922, 69.9224}, {42.4373, 70.5883}, {41.5933, 69.974}, {42.078, 69.308}}, 0, 1.4);
  const std::vector<Graph> graphs =
      graphsOf(level, {.tileLimits = {.mostTriangles = 1, .mostCells = 1, .leastSize = 32}});
  std::set<std::string> moves;
  for (const Node& node : graphs[0].nodes) {
    for (const Edge& edge : node.edges) {
      if (edge.type == EdgeType::kDoor) moves.insert(formatPoint(edge.action->obstacles[0].move.value_or(Vec3{})));
    }
  }
  EXPECT_THAT(moves, ::testing::SizeIs(2));
  EXPECT_THAT(reachedFrom(graphs[0], 0), ::testing::Each(true));
}

TEST(ByTile, AnEditLeavesFarTilesAlone) {
  constexpr Vec2 kStreet{400, 4};
  CountingStore store;
  graphsOf(hamlet(0, -1, kStreet), inSmallTiles(), &store);
  const std::size_t cold = std::exchange(store.saved, 0);
  graphsOf(hamlet(0, -1, kStreet), inSmallTiles(), &store);
  EXPECT_EQ(store.saved, 0);
  graphsOf(hamlet(0, 20, kStreet), inSmallTiles(), &store);
  EXPECT_GT(store.saved, 0);
  EXPECT_LT(store.saved, cold / 10);
}

TEST(ByTile, AGridOverOpenGroundIsAnnotatedInPartsThatAnEditLeavesAlone) {
  const BakeSettings settings{.methods = {"grid"}, .links = false};
  const auto plateWith = [](double crate) {
    return Level().floor({-45, -45}, {45, 45}).box({-40, -40, 0}, {-39, -39, crate});
  };
  CountingStore store;
  graphsOf(plateWith(2), settings, &store);
  const std::size_t all = std::exchange(store.saved, 0);
  EXPECT_TRUE(graphsOf(plateWith(3), settings, &store) == graphsOf(plateWith(3), settings));
  EXPECT_LT(3 * store.saved, all);
}

TEST(ByTile, MovingACrateChangesNoPolygonFarFromIt) {
  const auto polygonsWith = [](double shift) {
    Level level;
    level.floor({0, 0}, {60, 12});
    Random random(8);
    for (int i = 0; i < 60; ++i) {
      const int column = i / 3;
      const Vec3 at{2.0 + 3 * column + random.within(0.3).x,
                    2.0 + 4 * (i % 3) + (i == 1 ? shift : 0) + random.within(0.3).x, 0};
      level.box(at, at + Vec3{0.5, 0.5, 3});
    }
    const std::vector<Graph> graphs = graphsOf(level, {.links = false});
    std::vector<std::vector<Vec3>> polygons;
    for (const Node& node : graphs[0].nodes) {
      if (node.position.x > 20 && boxAround(node.polygon).lo.x > 12) polygons.push_back(node.polygon);
    }
    return polygons;
  };
  const auto before = polygonsWith(0);
  EXPECT_GT(before.size(), 100);
  EXPECT_TRUE(before == polygonsWith(0.7));
}

TEST(ByTile, AFarDoorChangesNoLink) {
  const auto linksWith = [](Tag farObject) {
    Level level;
    level.floor({0, 0}, {20, 20}).floor({180, 0}, {200, 20});
    Random random(2);
    for (int i = 0; i < 60; ++i) {
      const Vec3 at = atHeight(plan(random.within(9)) + Vec2{10, 10}, 0);
      level.box(at, at + Vec3{1, 1, 0.9});
    }
    level.object("far", farObject).box({190, 5, 0}, {190.1, 6, 2});
    const std::vector<Graph> graphs = graphsOf(level, {.thinning = {.ratio = 1.05, .saving = 0.1}});
    std::vector<std::vector<Vec3>> routes;
    for (const Node& node : graphs[0].nodes) {
      for (const Edge& edge : node.edges) {
        if (!isOnFoot(edge.type) && node.position.x < 18) routes.push_back(routeOf(graphs[0], node, edge));
      }
    }
    return routes;
  };
  const auto plain = linksWith(Tag::kNone);
  EXPECT_GT(plain.size(), 20);
  EXPECT_TRUE(plain == linksWith(Tag::kDoor));
}

TEST(ByTile, ADoorSpoilsOnlyTheTilesNearItWithEveryMethod) {
  constexpr Vec2 kStreet{240, 4};
  for (const char* method : {"polygon", "grid"}) {
    Level level;
    level.floor(-kStreet, kStreet);
    for (int i = -29; i < 29; ++i) level.box({8.0 * i + 1, -2, 0}, {8.0 * i + 2, -1, 1});
    BakeSettings settings = inSmallTiles();
    settings.methods = {method};
    CountingStore store;
    graphsOf(level, settings, &store);
    const std::size_t cold = std::exchange(store.saved, 0);
    level.object("door", Tag::kDoor).box({100, 0, 0}, {100.1, 2, 2.2});
    EXPECT_TRUE(graphsOf(level, settings, &store) == graphsOf(level, settings)) << method;
    EXPECT_GT(store.saved, 0) << method;
    EXPECT_LT(store.saved, cold / 10) << method;
  }
}

TEST(ByTile, SharesLeaveOnlyTheGraphForTheWholeBake) {
  Level level;
  level.floor({-200, -4}, {200, 4});
  for (int i = -79; i < 79; ++i) level.box({2.5 * i + 1, -4, 0}, {2.5 * i + 1.2, 4, 1});
  BakeSettings settings = inSmallTiles();
  settings.tileLimits.leastSize = 32;
  CountingStore all;
  for (std::size_t index = 0; index < 4; ++index) {
    CountingStore share;
    Reporter silent;
    bakeShare(level.scene(), settings, builtInPlugins(), silent, {index, 4}, share);
    const std::size_t before = all.entries.size();
    all.entries.insert(share.entries.begin(), share.entries.end());
    EXPECT_EQ(all.entries.size(), before + share.entries.size()) << "no two shares hold one tile";
  }
  const std::vector<Graph> whole = graphsOf(level, settings);
  EXPECT_TRUE(graphsOf(level, settings, &all) == whole);
  // What a second method adds to a full store is the graph's own part.
  const std::size_t left = std::exchange(all.saved, 0);
  settings.methods = {"grid"};
  graphsOf(level, settings, &all);
  EXPECT_EQ(left, all.saved);
}

}  // namespace
}  // namespace navbake::testing
