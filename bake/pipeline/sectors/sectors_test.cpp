#include <gmock/gmock.h>

#include <numbers>

#include "bake/runtime/path_finder.h"
#include "bake/testing/baked.h"
#include "plugins/built_in.h"

namespace navbake::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

/// Sectors "a" and "b", each built in the same axes. A warp then carries "b" elsewhere.
class Sectors : public ::testing::TestWithParam<const char*> {
 public:
  /// Its front faces into "a".
  void join(std::vector<Vec3> corners, bool bothWays = true) {
    portalsOfA.push_back({.name = "out", .corners = corners, .target = "b"});
    std::ranges::reverse(corners);
    if (bothWays) portalsOfB.push_back({.name = "back", .corners = corners, .target = "a"});
  }
  /// Puts a third sector between them, from x = 0 to `depth`.
  void joinBySill(double depth) {
    warp = {};
    join(doorway(depth));
    others = {Level().floor({0, -0.6}, {depth, 0.6}).sector()};
    others[0].name = "sill";
    std::vector<Vec3> inward = doorway();
    std::ranges::reverse(inward);
    others[0].portals = {portalsOfA[0], {.corners = inward, .target = "a"}};
    portalsOfA[0] = {.corners = doorway(), .target = "sill"};
    portalsOfB[0].target = "sill";
  }
  static std::vector<Vec3> doorway(double x = 0, double sill = 0) {
    return {{x, -0.6, sill}, {x, -0.6, 4}, {x, 0.6, 4}, {x, 0.6, sill}};
  }

  void bake() {
    Scene scene = a.marker("", from, Tag::kWaypoint).scene();
    scene.sectors.push_back(b.marker("", to, Tag::kWaypoint).sector());
    scene.sectors.insert(scene.sectors.end(), others.begin(), others.end());
    scene.sectors[0].name = "a";
    scene.sectors[0].portals = portalsOfA;
    Sector& moved = scene.sectors[1];
    moved.name = "b";
    moved.portals = portalsOfB;
    for (const Triangle& each : std::exchange(moved.triangles, {})) {
      moved.triangles.push_back({warp(each.a), warp(each.b), warp(each.c), each.object});
    }
    for (Marker& marker : moved.markers) marker.position = warp(marker.position);
    for (Portal& portal : moved.portals) {
      for (Vec3& corner : portal.corners) corner = warp(corner);
      portal.warp = warp.inverse();
    }
    for (Portal& portal : scene.sectors[0].portals) portal.warp = portal.warp.value_or(warp);
    settings.methods = {GetParam()};
    BakeResult result = bakeScene(scene, settings, builtInPlugins(), log);
    EXPECT_TRUE(result.rejections.empty());
    graphs = std::move(result.graphs);
  }

  [[nodiscard]] std::optional<Path> there(double radius = 0) const {
    return PathFinder(graphs, radius).find({from, "a"}, {warp(to), "b"});
  }
  [[nodiscard]] std::optional<Path> back() const { return PathFinder(graphs, 0).find({warp(to), "b"}, {from, "a"}); }
  [[nodiscard]] std::set<EdgeType> typesOut() const {
    std::set<EdgeType> types;
    for (const Node& node : graphs[0].nodes) {
      for (const Edge& edge : node.edges) {
        if (edge.leavesSector()) types.insert(edge.type);
      }
    }
    return types;
  }

  Level a = Level().floor({-8, -0.6}, {0, 0.6});
  Level b;
  std::vector<Sector> others;
  std::vector<Portal> portalsOfA;
  std::vector<Portal> portalsOfB;
  /// A half turn lays "b" right over "a".
  Transform warp = Transform::fromColumns({-1, 0, 0}, {0, -1, 0}, {0, 0, 1});
  Vec3 from{-4, 0, 0};
  Vec3 to{4, 0, 0};
  BakeSettings settings;
  WarningLog log;
  std::vector<Graph> graphs;
};

INSTANTIATE_TEST_SUITE_P(EachMethod, Sectors,
                         ::testing::Values("polygon", "voronoi", "visibility", "grid", "waypoints"));

TEST_P(Sectors, AWarpingPortalIsWalkedThroughThoughTheSectorsOverlap) {
  b.floor({0, -0.6}, {8, 0.6}).box({6, -1, 0}, {7, 1, 3});
  a.marker("start", from, Tag::kStart);
  join(doorway());
  bake();
  EXPECT_NEAR(there().value_or(Path{}).length, 8, 0.7);
  EXPECT_TRUE(back());
  EXPECT_THAT(typesOut(), ElementsAre(EdgeType::kWalk));
  EXPECT_TRUE(PathFinder(graphs, 0).find({from, "a"}, {{-7.5, 0, 0}, "a"})) << "the wall of 'b' is not in 'a'";
  EXPECT_FALSE(there(0.61));
  if (graphs[0].method != "polygon") return;
  EXPECT_TRUE(there(0.59));
  EXPECT_NEAR(boundsOf(graphs[0]).hi.x, 0, 0.005) << "the ground is not shrunk back";
}

TEST_P(Sectors, APortalWithNoReturnIsOneWay) {
  b.floor({0, -0.6}, {8, 0.6});
  join(doorway(), false);
  bake();
  EXPECT_TRUE(there());
  EXPECT_FALSE(back());
}

TEST_P(Sectors, MirrorsWindowsAndTiltingPortalsGiveNothing) {
  b.floor({0, -0.6}, {8, 0.6});
  join(doorway());
  portalsOfA[0].mirror = true;
  bake();
  EXPECT_THAT(typesOut(), ElementsAre());
  portalsOfA[0] = {.name = "out",
                   .corners = doorway(),
                   .target = "b",
                   .warp = Transform::fromColumns({0, 0, 1}, {0, 1, 0}, {-1, 0, 0})};
  bake();
  EXPECT_THAT(typesOut(), ElementsAre());
  EXPECT_THAT(log.warnings, ::testing::Contains(HasSubstr("'out' of the sector 'a' is taken as a wall")));
  a.face({{0, -2, 0}, {0, -2, 1.5}, {0, 2, 1.5}, {0, 2, 0}});
  portalsOfA[0] = {.corners = doorway(0, 1.5), .target = "b"};
  bake();
  EXPECT_THAT(typesOut(), ElementsAre());
}

TEST_P(Sectors, AJumpMayRunUpInOneSectorAndLeaveFromTheNext) {
  a.box({-8, -1, 0}, {0, -0.6, 4}).box({-8, 0.6, 0}, {0, 1, 4});
  b.floor({3, -0.6}, {8, 0.6});
  joinBySill(0.55);
  bake();
  EXPECT_TRUE(there());
  EXPECT_TRUE(back());
}

TEST_P(Sectors, ASectorMayBeThinnerThanTheAgent) {
  b.floor({0.2, -0.6}, {8, 0.6});
  joinBySill(0.2);
  settings.links = false;
  bake();
  EXPECT_TRUE(there() && back());
}

TEST_P(Sectors, ADoorInAPortalIsNamedFromBothSides) {
  b.floor({0, -0.6}, {8, 0.6}).object("door_1", Tag::kDoor).box({0, -0.6, 0}, {0.05, 0.6, 2});
  join(doorway());
  bake();
  EXPECT_THAT(typesOut(), ElementsAre(EdgeType::kDoor));
  EXPECT_TRUE(there() && back());
}

TEST_P(Sectors, AGapIsJumpedThroughAPortal) {
  b.floor({2.5, -0.6}, {8, 0.6});
  join(doorway());
  bake();
  EXPECT_THAT(typesOut(), ElementsAre(EdgeType::kJump));
  EXPECT_TRUE(there() && back());
}

TEST_P(Sectors, WaterIsSwumThroughAPortal) {
  a = Level().floor({-8, -0.6}, {-3, 0.6}).object("water_a", Tag::kWater).floor({-3, -0.6}, {0, 0.6}, -0.2);
  b.floor({3, -0.6}, {8, 0.6}).object("water_b", Tag::kWater).floor({0, -0.6}, {3, 0.6}, -0.2);
  join(doorway(0, -3));
  settings.agent.swims = true;
  bake();
  EXPECT_THAT(typesOut(), ElementsAre(EdgeType::kSwim));
}

TEST_P(Sectors, APortalWithNoFrameMustStillBeWideEnough) {
  b.floor({0, -0.6}, {8, 0.6});
  join({{0, -0.39, 0}, {0, -0.39, 4}, {0, 0.39, 4}, {0, 0.39, 0}});
  bake();
  EXPECT_THAT(typesOut(), ElementsAre());
}

TEST_P(Sectors, AHoleInTheFloorIsDroppedAndClimbedThrough) {
  to = {-4, 0, -2.8};
  b.floor({-8, -0.6}, {2, 0.6}, -2.8).object("ladder", Tag::kLadder).box({0, -0.3, -2.8}, {0.05, 0.3, 0});
  join({{0, -0.6, 0}, {2, -0.6, 0}, {2, 0.6, 0}, {0, 0.6, 0}});
  bake();
  EXPECT_TRUE(there() && back());
  settings.agent.usesLadders = false;
  bake();
  EXPECT_THAT(typesOut(), ElementsAre(EdgeType::kJump, EdgeType::kDrop));
  EXPECT_FALSE(back());
}

TEST_P(Sectors, StairsLeadThroughAPortalInTheFloor) {
  to = {7, 0, 3};
  a.stairs({0, -0.6, 0}, 1.2, 10, 0.2, 0.3);
  b.stairs({3, -0.6, 2}, 1.2, 5, 0.2, 0.3).floor({4.5, -0.6}, {9, 0.6}, 3);
  join({{-1, -0.6, 2.1}, {-1, 0.6, 2.1}, {3, 0.6, 2.1}, {3, -0.6, 2.1}});
  settings.links = false;
  bake();
  EXPECT_TRUE(there() && back());
}

TEST_P(Sectors, ARuleIsOnlyWarnedOfIfItMatchesInNoSector) {
  b.object("bog").floor({0, -0.6}, {8, 0.6});
  settings.areas = {{.objects = {"bog"}, .cost = 2, .origin = "first"},
                    {.objects = {"fen"}, .cost = 2, .origin = "second"}};
  bake();
  std::erase_if(log.warnings, [](const std::string& warning) { return warning.starts_with("the waypoint"); });
  EXPECT_THAT(log.warnings, ElementsAre("second matches nothing in the level"));
}

}  // namespace
}  // namespace navbake::testing
