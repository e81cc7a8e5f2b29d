#include "bake/testing/every_method.h"
#include "bake/testing/files.h"

namespace navbake::testing {
namespace {

NAVBAKE_FOR_EVERY_METHOD(Costs);

/// A path a metre wide, whose middle three metres are another object.
Level path() {
  return EveryMethod::level()
      .floor({-8, -0.41}, {-1.5, 0.41})
      .floor({1.5, -0.41}, {8, 0.41})
      .object("bog")
      .floor({-1.5, -0.41}, {1.5, 0.41});
}

/// The cost of the edges, less their length, for each metre that they go along the path's middle.
void expectExtraCost(const Navigation& baked, double perMetre) {
  const Vec3 origin = baked.level.place({});
  const auto along = [&](Vec3 p) {
    return std::clamp(dot(p - origin, baked.level.place({1, 0, 0}) - origin), -1.5, 1.5);
  };
  for (const PlacedEdge& walk : baked.edges()) {
    EXPECT_NEAR(walk.edge.cost - walk.edge.length,
                perMetre * std::abs(along(walk.route.back()) - along(walk.route.front())), 0.05);
  }
}

TEST_P(Costs, LengthIsMultipliedByTheGroundsCost) {
  expectExtraCost(bake(path()), 0);
  settings.areas = {{.name = "mud", .objects = {"bog"}, .cost = 3}};
  expectExtraCost(bake(path()), 2);
  settings.areas.push_back({.name = "road", .objects = {"b*"}, .cost = 0.5});
  expectExtraCost(bake(path()), -0.5);
  settings.areas.clear();
  expectExtraCost(bake(path().object("nav_area", Tag::kArea, {{"cost", "5"}}).box({-1.5, -2, -0.5}, {1.5, 2, 1})), 4);
  expectExtraCost(bake(path().object("nav_area", Tag::kArea, {{"cost", "5"}}).box({-1.5, -2, 2.5}, {1.5, 2, 4})), 0);
}

TEST_P(Costs, ARuleThatMatchesNothingIsWarnedOf) {
  settings.areas = {{.materials = {"lava"}, .cost = 2, .origin = "the rule"}};
  EXPECT_THAT(bake(path()).warnings, ElementsAre("the rule matches nothing in the level"));
  settings.areas.clear();
  EXPECT_THAT(
      errorOf([&] { return bake(path().object("nav_area", Tag::kArea, {{"cost", "-1"}}).floor({0, 0}, {1, 1})); }),
      HasSubstr("not a multiplier"));
}

TEST_P(Costs, TheWholeBodyKeepsOutOfExcludedGround) {
  settings.links = false;
  const auto beside = [&](double room) {
    return bake(
        level().floor({-8, -3}, {8, room / 2}).object("lava", Tag::kExclude).box({-1, -4, -1}, {1, -room / 2, 1}));
  };
  EXPECT_EQ(beside(0.82).ways(kWest, kEast), "both");
  EXPECT_EQ(beside(0.79).ways({-4, -0.1, 0}, {4, -0.1, 0}), "neither");
  settings.areas = {{.objects = {"bog"}, .exclude = true}};
  EXPECT_EQ(bake(path()).ways(kWest, kEast), "neither");
  settings.links = true;
  EXPECT_EQ(bake(path()).ways(kWest, kEast), "both") << "it is jumped";
}

TEST(Areas, FineTrianglesThatAreExcludedBarWhatCoarseOnesDo) {
  const auto areaLeft = [](double longestSide) {
    Level level = Level(0.4).object("bog").floor({-2, -3}, {2, 3}).subdivide(longestSide);
    level.object("lawn").floor({-8, -3}, {-2, 3}).floor({2, -3}, {8, 3});
    const Navigation baked(level, {.links = false, .areas = {{.objects = {"bog"}, .exclude = true}}}, builtInPlugins());
    double area = 0;
    for (const Node& node : baked.graph.nodes) area += signedArea(node.polygon);
    return area;
  };
  EXPECT_NEAR(areaLeft(9), 2 * 5.2 * 5.2, 0.2);
  EXPECT_NEAR(areaLeft(0.2), 2 * 5.2 * 5.2, 0.4) << "a corner may be grown by a tenth of the radius too much";
}

TEST(Areas, ATiltedVolumeHoldsOnlyWhereItComesDown) {
  Level level = Level().floor({-8, -2}, {8, 2}).object("slab", Tag::kExclude).ramp({-5, -3, 1}, {5, 3, 11});
  level.face({{-5, -3, 0}, {-5, 3, 0}, {5, 3, 10}, {5, -3, 10}});
  const Navigation baked(level, {.links = false}, builtInPlugins());
  EXPECT_EQ(baked.ways({-2.5, 0, 0}, {7, 0, 0}), "both");
  EXPECT_EQ(baked.ways({-7, 0, 0}, {7, 0, 0}), "neither");
}

TEST(Areas, PolygonsAreSplitAtTheBorder) {
  Level level = Level(0.3).floor({-8, -8}, {8, 8});
  level.object("patch", Tag::kArea, {{"cost", "2"}, {"area", "grass"}}).prism({{0, 0}, {4, 0}, {0, 3}}, -1, 1);
  const Navigation baked(level, {}, builtInPlugins());
  std::map<std::string, double> areas;
  for (const Node& node : baked.graph.nodes) {
    areas[node.area] += signedArea(node.polygon);
    EXPECT_EQ(node.multiplier, node.area.empty() ? 1 : 2);
  }
  EXPECT_NEAR(areas["grass"], 6, 1e-3);
  EXPECT_NEAR(areas[""], 15.2 * 15.2 - 6, 0.05);
  EXPECT_LE(baked.graph.nodes.size(), 4);
  EXPECT_EQ(componentsOf(baked.graph).size(), 1);
}

}  // namespace
}  // namespace navbake::testing
