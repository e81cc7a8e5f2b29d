// What sets each method apart, on small levels with known answers.
#include <gmock/gmock.h>

#include <set>

#include "bake/core/text.h"
#include "bake/testing/baked.h"
#include "bake/testing/files.h"
#include "plugins/built_in.h"

namespace navbake::testing {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

class Baking : public ::testing::Test {
 public:
  Graph bake(const std::string& method, const Level& level, const std::map<std::string, double>& settings = {}) {
    return bakeScene(level.scene(), {.methods = {method}, .links = false, .pluginSettings = settings}, builtInPlugins(),
                     log)
        .graphs.at(0);
  }
  WarningLog log;
};

using Voronoi = Baking;
using Visibility = Baking;
using Grid = Baking;
using Waypoints = Baking;

Level plate() { return Level().floor({-10, -10}, {10, 10}); }

/// As "a-b", with the names in order.
std::set<std::string> namedLinks(const Graph& graph) {
  std::set<std::string> links;
  for (const Node& node : graph.nodes) {
    for (const Edge& edge : node.edges) {
      if (node.name < graph.nodes[edge.to].name) links.insert(node.name + "-" + graph.nodes[edge.to].name);
    }
  }
  return links;
}

TEST_F(Voronoi, GivenPointsOwnTheGroundNearestToThem) {
  const Level level = plate()
                          .marker("a", {-6, 0, 1}, Tag::kSite)
                          .marker("b", {0, 0, 0}, Tag::kSite)
                          .marker("c", {4, 0, 0}, Tag::kSite)
                          .marker("w", {0, 5, 0}, Tag::kWaypoint);
  const Graph graph = bake("voronoi", level);
  ASSERT_EQ(graph.nodes.size(), 3);
  EXPECT_EQ(graph.nodes[1].position, Vec3{});
  EXPECT_EQ(graph.nodes[1].domain.size(), 4);
  EXPECT_NEAR(signedArea(graph.nodes[1].domain), 5 * 19.2, 0.02);
  EXPECT_THAT(namedLinks(graph), ElementsAre("a-b", "b-c"));
}

TEST_F(Voronoi, WaypointsServeWhereThereAreNoSites) {
  const Level level = plate().marker("w", {0, 5, 0}, Tag::kWaypoint).marker("twin", {0, 5, 1}, Tag::kWaypoint);
  EXPECT_EQ(bake("voronoi", level).nodes.size(), 1);
  EXPECT_THAT(log.warnings, ElementsAre(AllOf(HasSubstr("'twin'"), HasSubstr("same place"))));
  EXPECT_GT(bake("voronoi", level, {{"voronoi.use-waypoints", 0}}).nodes.size(), 20);
}

TEST_F(Voronoi, PointsFacingEachOtherThroughADoorwayAreJoined) {
  Level level;
  addTwoRooms(level, 1.2).marker("a", {-3, 0, 0}, Tag::kSite).marker("b", {3, 0, 0}, Tag::kSite);
  EXPECT_THAT(namedLinks(bake("voronoi", level)), ElementsAre("a-b"));
}

TEST_F(Voronoi, RelaxingEvensOutTheDomains) {
  const auto spread = [&](double rounds) {
    const Graph graph = bake("voronoi", plate(), {{"voronoi.spacing", 2}, {"voronoi.relax", rounds}});
    EXPECT_NEAR(static_cast<double>(graph.nodes.size()), 19.2 * 19.2 / (4 * std::sqrt(0.75)), 12);
    double squares = 0;
    for (const Node& node : graph.nodes) squares += std::pow(signedArea(node.domain), 2);
    return squares;
  };
  EXPECT_LT(spread(10), spread(0));
}

TEST_F(Voronoi, DomainsTileTheSurfaceAndEachIsInItsNodesView) {
  Level spiral;
  for (const Level& level : {clutteredYard(1), clutteredYard(2), clutteredYard(3), addSpiral(spiral)}) {
    const Terrain terrain(level);
    double area = 0;
    for (const Node& node : bake("voronoi", level).nodes) {
      area += signedArea(node.domain);
      const Spot site = terrain.surface.locate(node.position).value_or(Spot{});
      for (std::size_t i = 0; i < node.domain.size(); ++i) {
        const Vec3 corner = node.domain[i];
        const std::array wedge{node.position, corner, node.domain[nextIndex(i, node.domain.size())]};
        if (signedArea(wedge) < 0.01) continue;
        const Vec2 probe = plan(mix(corner, meanCorner(wedge), 0.05));
        // A millimetre may be hidden behind a corner.
        if (cross(normalized(plan(corner - node.position)), probe - plan(corner)) < 0.001) continue;
        const auto end = terrain.surface.walkTo(site, probe);
        EXPECT_TRUE(end && std::abs(end->position.z - corner.z) < 0.6) << formatPoint(corner);
      }
    }
    EXPECT_NEAR(area, terrain.area(), 0.02);
  }
}

TEST_F(Voronoi, OutlinesDoNotCrossThemselvesEvenForATinyAgent) {
  for (unsigned seed = 0; seed < 4; ++seed) {
    const BakeSettings settings{.agent = {.radius = 0.002}, .methods = {"voronoi"}};
    const BakeResult result = bakeScene(clutteredYard(seed).scene(), settings, builtInPlugins(), log);
    for (const Node& node : result.graphs[0].nodes) {
      const auto corner = [&](std::size_t i) { return plan(node.domain[i % node.domain.size()]); };
      const auto straddles = [&](std::size_t i, std::size_t k) {
        return cross(corner(i + 1) - corner(i), corner(k) - corner(i)) *
                   cross(corner(i + 1) - corner(i), corner(k + 1) - corner(i)) <
               0;
      };
      for (std::size_t i = 0; i < node.domain.size(); ++i) {
        for (std::size_t k = i + 2; k < node.domain.size(); ++k) {
          EXPECT_FALSE(straddles(i, k) && straddles(k, i)) << formatPoint(node.position);
        }
      }
    }
  }
}

TEST_F(Visibility, APillarHasANodeOffEachCornerAndNoDiagonals) {
  const Graph graph = bake("visibility", plate().box({-1, -1, 0}, {1, 1, 1}).marker("start", {5, 5, 0}, Tag::kStart));
  ASSERT_EQ(graph.nodes.size(), 4);
  EXPECT_EQ(edgeCount(graph), 8);
  for (const Node& node : graph.nodes) EXPECT_NEAR(length(node.position), 1.4 * std::numbers::sqrt2, 0.002);
}

TEST_F(Visibility, TwoPillarsAddOnlyTheirFourTangents) {
  const Level level =
      plate().box({-6, -1, 0}, {-4, 1, 1}).box({3, -1.5, 0}, {6, 1.5, 1}).marker("start", {0, 0, 0}, Tag::kStart);
  EXPECT_EQ(edgeCount(bake("visibility", level)), 2 * (8 + 4));
}

TEST_F(Visibility, ALineAlongAWallDoesNotSlipIntoIt) {
  for (const double yaw : {0.0, 0.6}) {
    Level level(yaw);
    level.floor({-12, -5}, {12, 5}).marker("start", {0, 4, 0}, Tag::kStart);
    for (const double x : {-8.0, -1.0, 6.0}) level.box({x, -1, 0}, {x + 2, 1, 1});
    const Graph graph = bake("visibility", level);
    EXPECT_EQ(graph.nodes.size(), 12);
    // Round each pillar, and across each gap two along the faces and two that cross.
    EXPECT_EQ(edgeCount(graph), 2 * (12 + 2 * 4));
  }
}

TEST_F(Visibility, ABareRoomNeedsOneNode) { EXPECT_EQ(bake("visibility", plate()).nodes.size(), 1); }

TEST_F(Visibility, TheCornersOfACurvedWallMergeWithinTheTolerance) {
  Ring circle;
  for (int k = 0; k < 96; ++k) {
    circle.push_back(Vec2{std::cos(k * std::numbers::pi / 48), std::sin(k * std::numbers::pi / 48)} * 3);
  }
  const Level level = plate().prism(circle, 0, 1).marker("start", {8, 8, 0}, Tag::kStart);
  const Graph merged = bake("visibility", level);
  EXPECT_LT(merged.nodes.size(), bake("visibility", level, {{"visibility.merge", 0}}).nodes.size() * 2 / 3);
  const auto onTheCurve = [](const Node& node) { return length(node.position) < 3.4 + 0.08 + 0.2; };
  EXPECT_GE(std::ranges::count_if(merged.nodes, onTheCurve), 8);
}

TEST_F(Visibility, TheSleepersOfARailwayAreJoinedOnlyToThoseNearThem) {
  Level level = Level(0.6).floor({0, -4}, {200, 4});
  for (int i = 1; i < 200; ++i) level.box({1.0 * i, -1.3, 0}, {i + 0.25, 1.3, 0.12});
  for (const double rail : {-0.75, 0.7}) level.box({0, rail, 0.12}, {200, rail + 0.07, 0.27});
  const Graph graph = bake("visibility", level);
  EXPECT_EQ(componentsOf(graph).size(), 1);
  EXPECT_GT(graph.nodes.size(), 400);
  EXPECT_LT(edgeCount(graph), 16 * graph.nodes.size());
}

TEST_F(Visibility, NoEdgeIsLongerThanTheLimit) {
  for (const Node& node : bake("visibility", clutteredYard(4), {{"visibility.max-length", 2}}).nodes) {
    for (const Edge& edge : node.edges) EXPECT_LE(edge.length, 2);
  }
}

TEST_F(Visibility, ALineJustOverTheLimitIsKeptInSteps) {
  const Level level = plate().box({-2, -3, 0}, {2, 3, 1}).marker("start", {5, 5, 0}, Tag::kStart);
  const Graph graph = bake("visibility", level, {{"visibility.max-length", 4}});
  for (const double x : {-2.4, 2.4}) {
    EXPECT_LT(distance(graph.nodes[nearestNode(graph, {x, 0, 0})].position, {x, 0, 0}), 0.01);
  }
}

TEST_F(Grid, AnOpenFloorIsAPlainLattice) {
  const Level level = Level().floor({-0.5, -0.5}, {3.5, 2.5});
  const Graph graph = bake("grid", level);
  ASSERT_EQ(graph.nodes.size(), 12);
  EXPECT_EQ(graph.nodes[11].position, (Vec3{3, 2, 0}));
  EXPECT_EQ(graph.nodes[11].cell, (GridCell{3, 2, 0, false}));
  EXPECT_EQ(edgeCount(graph), 2 * (17 + 12));
  EXPECT_EQ(edgeCount(bake("grid", level, {{"grid.neighbours", 4}})), 2 * 17);
  EXPECT_EQ(bake("grid", level, {{"grid.spacing", 0.5}}).nodes.size(), 35);
}

TEST_F(Grid, CellsFollowTheFilesAxes) {
  Scene scene = Level().floor({2.5, 4.5}, {3.5, 5.5}).scene();
  scene.frame = {UpAxis::kY, 100};
  const Node node = bakeScene(scene, {.methods = {"grid"}}, builtInPlugins(), log).graphs[0].nodes.at(0);
  EXPECT_EQ(node.position, (Vec3{300, 0, -500}));
  EXPECT_EQ(node.cell, (GridCell{3, -5, 0, false}));
}

TEST_F(Grid, DiagonalsCutNoCorner) {
  const Graph graph = bake("grid", plate().box({-0.1, -0.1, 0}, {0.1, 0.1, 3}));
  const Node& node = graph.nodes[nearestNode(graph, {1, 0, 0})];
  for (const Edge& edge : node.edges) {
    EXPECT_GE(graph.nodes[edge.to].position.x, 1) << "although the line itself is clear";
  }
  EXPECT_EQ(node.edges.size(), 5);
}

TEST_F(Grid, LayersPassOverAndUnderABridge) {
  Level level;
  const Graph graph = bake("grid", addOverpass(level));
  const Node& under = graph.nodes[nearestNode(graph, {1, 0, 0})];
  const Node& over = graph.nodes[nearestNode(graph, {1, 0, 2.5})];
  EXPECT_EQ(under.cell, (GridCell{1, 0, 0, false}));
  EXPECT_EQ(over.cell, (GridCell{1, 0, 1, false}));
  EXPECT_EQ(under.edges.size(), 8);
  EXPECT_EQ(over.edges.size(), 2);
}

TEST_F(Grid, ACorridorBetweenRowsGetsNudgedNodes) {
  const Graph graph = bake("grid", Level().floor({0, 0.05}, {12, 0.95}));
  EXPECT_GE(graph.nodes.size(), 10);
  EXPECT_EQ(componentsOf(graph).size(), 1);
  for (const Node& node : graph.nodes) EXPECT_TRUE(node.cell.value_or(GridCell{}).nudged);
}

TEST_F(Grid, ADeadEndThatDriftsOffItsRowHasNodesToItsEnd) {
  const Graph graph = bake("grid", Level(0.01).floor({0, -0.42}, {60, 0.45}));
  std::set<int> columns;
  for (const Node& node : graph.nodes) columns.insert(node.cell.value_or(GridCell{}).column);
  EXPECT_GE(columns.size(), 57);
  EXPECT_EQ(componentsOf(graph).size(), 1);
}

TEST_F(Grid, OnlyNudgedNodesHaveOddEdges) {
  for (unsigned seed = 0; seed < 6; ++seed) {
    const Graph graph = bake("grid", clutteredYard(seed), {{"grid.neighbours", 4}});
    const auto nudged = [](const Node& node) { return node.cell.value_or(GridCell{}).nudged; };
    for (const Node& node : graph.nodes) {
      for (const Edge& edge : node.edges) {
        const Node& other = graph.nodes[edge.to];
        EXPECT_TRUE(nudged(node) || nudged(other) || distance(plan(node.position), plan(other.position)) == 1);
      }
    }
  }
}

TEST_F(Grid, TooFineASpacingIsRefusedWithTheEstimate) {
  const Level level = Level().floor({0, 0}, {1000.8, 1000.8});
  EXPECT_THAT(errorOf([&] { bake("grid", level, {{"grid.spacing", 0.1}}); }),
              AllOf(HasSubstr("about 9999"), HasSubstr("the limit is 5000000")));
  EXPECT_THAT(errorOf([&] { bake("voronoi", level, {{"voronoi.spacing", 0.1}}); }), HasSubstr("--voronoi-spacing"));
  EXPECT_THAT(errorOf([&] { bake("grid", level, {{"grid.neighbours", 6}}); }), HasSubstr("must be 4 or 8"));
}

Level& point(Level& level, const std::string& name, Vec3 at, const Properties& properties = {}) {
  return level.marker(name, at, Tag::kWaypoint, properties);
}

TEST_F(Waypoints, AreDroppedAndCarryTheirData) {
  Level level = plate();
  point(level, "a", {0, 0, 1.5}, {{"action", "salute"}, {"team", "red"}, {"max-distance", "50"}});
  point(level, "b", {9.9, 0, 0});
  const Graph graph = bake("waypoints", level);
  EXPECT_EQ(graph.nodes.at(0).position, Vec3{});
  EXPECT_EQ(graph.nodes[0].action, "salute");
  EXPECT_EQ(graph.nodes[0].properties, (Properties{{"team", "red"}}));
  EXPECT_NEAR(graph.nodes.at(1).position.x, 9.6, 0.001) << "moved back from the ledge";
  EXPECT_THAT(namedLinks(graph), ElementsAre("a-b"));
  EXPECT_TRUE(log.warnings.empty());
}

TEST_F(Waypoints, SeeingIsNotReaching) {
  for (Level level : {plate().box({-0.02, -10, 0.9}, {0.02, 10, 0.95}),
                      Level().floor({-9, -9}, {-0.15, 9}).floor({0.15, -9}, {9, 9})}) {
    point(point(point(level, "a", {-3, 0, 0}), "b", {-3, 3, 0}), "c", {3, 0, 0});
    EXPECT_THAT(namedLinks(bake("waypoints", level)), ElementsAre("a-b"));
    EXPECT_THAT(log.warnings.back(), HasSubstr("the waypoint 'c' at 3,0,0 is alone"));
  }
}

TEST_F(Waypoints, DistancesAndForcedAndForbiddenLinks) {
  Level level = plate();
  point(level, "a", {0, 0, 0}, {{"max_distance", "3"}, {"link", "far"}});
  point(level, "b", {3, 0, 0}, {{"no-link", " d, c"}});
  point(level, "c", {0, 3.1, 0});
  point(level, "d", {3, 3, 0}, {{"max-distance", "9"}});
  point(level, "far", {9, 9, 0});
  EXPECT_THAT(namedLinks(bake("waypoints", level, {{"waypoints.max-distance", 5}})),
              ElementsAre("a-b", "a-far", "c-d", "d-far"));
  EXPECT_TRUE(log.warnings.empty());
}

TEST_F(Waypoints, FaultsAreWarnedOfByName) {
  Level level = plate().box({-1, -1, 0}, {1, 1, 3});
  point(level, "walled", {0, 0, 1});
  point(level, "adrift", {30, 0, 1});
  point(level, "high", {-5, 0, 9});
  point(level, "east", {5, 0, 0}, {{"link", "high,nobody"}});
  point(level, "north", {0, 5, 0});
  EXPECT_THAT(namedLinks(bake("waypoints", level)), ElementsAre("east-north", "high-north"));
  EXPECT_THAT(log.warnings,
              ElementsAre(AllOf(HasSubstr("'walled'"), HasSubstr("in a wall")),
                          AllOf(HasSubstr("'adrift'"), HasSubstr("in the air")),
                          AllOf(HasSubstr("'high'"), HasSubstr("dropped 9 m")), HasSubstr("'nobody'"),
                          AllOf(HasSubstr("'high'"), HasSubstr("'east'"), HasSubstr("cannot be walked"))));
}

TEST_F(Waypoints, ALevelWithNoneIsAnError) {
  EXPECT_THAT(errorOf([&] { bake("waypoints", plate()); }), HasSubstr("the level has no waypoints"));
}

}  // namespace
}  // namespace navbake::testing
