#include <set>
#include <thread>

#include "bake/runtime/runtime_fixture.h"

namespace navbake::testing {
namespace {

NAVBAKE_FOR_AUTOMATIC_METHODS(Paths);

TEST_P(Paths, OpenGroundIsCrossedInOneLine) {
  Played game = play(level().floor({-8, -8}, {8, 8}));
  EXPECT_NEAR(game.length({-6.3, -2.1, 0}, {5.7, 2.9, 0}), 13, 1e-6);
  EXPECT_EQ(game.path().points.size(), 2);
  EXPECT_NEAR(game.path().cost, 13, 1e-6);
}

TEST_P(Paths, AWallIsRoundedAtTheRadius) {
  Played game = play(level().floor({-8, -8}, {8, 8}).box({-0.01, -9, 0}, {0.01, 3, 4}));
  // Two tangents to a circle of 0.4 m round the wall's end, which is 5 m from each point, and the arc between them.
  const double exact = 2 * std::sqrt(25 - 0.16) + 0.8 * (std::atan2(3, 4) + std::asin(0.08));
  const double found = game.length(kWest, kEast);
  EXPECT_GT(found, exact);
  EXPECT_LT(found, exact + 0.1);
  EXPECT_GT(game.clearance(), 0.399);
}

TEST_P(Paths, OddQuestionsHaveOrdinaryAnswers) {
  agent.jumps = false;
  Level built = level();
  Played game = play(addGap(built, 2));
  EXPECT_EQ(game.length(kWest, kWest), 0);
  EXPECT_EQ(game.path().points.size(), 1);
  EXPECT_EQ(game.find(kWest, kEast), PathStatus::kNoRoute);
  EXPECT_THAT(game.path().points, IsEmpty());
  EXPECT_EQ(game.find({0, 30, 0}, kEast), PathStatus::kStartOffGraph);
  EXPECT_EQ(game.find(kWest, {std::nan(""), 0, 0}), PathStatus::kGoalOffGraph);
  EXPECT_EQ(game.planner.find({game.at(kWest), PathEnd::at(1000000)}), PathStatus::kGoalOffGraph);
  EXPECT_EQ(game.planner.find({{game.at(kWest).point, "attic"}, game.at(kWest)}), PathStatus::kStartOffGraph);
}

TEST_P(Paths, APartialPathEndsAtTheNearestPointThatCanBeReached) {
  agent.jumps = false;
  Level built = level();
  Played game = play(addGap(built, 2));
  game.request.partial = true;
  for (const Vec3 goal : {Vec3{4, 1.3, 0}, Vec3{40, 1.3, 0}}) {
    ASSERT_EQ(game.find(kWest, goal), PathStatus::kPartial);
    EXPECT_LT(distance(game.path().points.back(), game.at({-1.4, 1.3, 0}).point), 0.01);
  }
}

TEST_P(Paths, APointIsLocatedOnItsOwnFloorAndSideOfAWall) {
  Level built = level();
  const Played game = play(addOverpass(built).box({5, -9, 0}, {5.02, 9, 4}));
  const auto nodeNear = [&](Vec3 point) {
    const auto node = game.graph.closestNode(game.at(point));
    return game.graph.locationOf(node.value_or(kNoNode)).value_or(Location{}).position - game.at({}).point;
  };
  const auto heightAt = [&](Vec3 point) {
    return game.graph.locate(game.at(point)).value_or(Location{}).position.z - game.at({}).point.z;
  };
  EXPECT_NEAR(heightAt({0, 0, 1.7}), 0, 0.01) << "at eye height under the deck";
  EXPECT_NEAR(heightAt({0, 0, 4.2}), 2.5, 0.01) << "at eye height over it";
  EXPECT_NEAR(nodeNear({0, 0, 0}).z, 0, 0.01);
  EXPECT_GT(nodeNear({0, 0, 2.5}).z, 1);
  const Vec3 east = game.at({1, 0, 0}).point - game.at({}).point;
  for (int y = -7; y <= 7; ++y) {
    EXPECT_GT(dot(nodeNear({5.03, 1.0 * y, 0}), east), 5.02);
    EXPECT_LT(dot(nodeNear({4.99, 1.0 * y, 0}), east), 5);
  }
}

TEST_P(Paths, APathFollowsTheGroundUpARamp) {
  agent.jumps = agent.drops = agent.vaults = false;
  Played game = play(level().floor({-8, -2}, {-2, 2}).ramp({-2, -2, 0}, {2, 2, 3}).floor({2, -2}, {8, 2}, 3));
  ASSERT_EQ(game.find({-7, 0, 0}, {7, 0, 3}), PathStatus::kFound);
  // A polygon is within a step of the ground, and a path within half a step of its polygons.
  for (const Vec3 bend : {Vec3{-2, 0, 0}, Vec3{2, 0, 3}}) {
    double miss = kInfinity;
    for (std::size_t i = 1; i < game.path().points.size(); ++i) {
      const Vec3 point = game.at(bend).point;
      miss = std::min(miss, distance(point, nearestOnSegment(point, game.path().points[i - 1], game.path().points[i])));
    }
    EXPECT_LT(miss, 1.5 * agent.step);
  }
}

TEST_P(Paths, ActionsAreListedWithTheirData) {
  Level built = level();
  addGap(built, 2).box({4.9, -4, 0}, {5.1, -0.6, 4}).box({4.9, 0.6, 0}, {5.1, 4, 4});
  Played game = play(built.object("door_1", Tag::kDoor, {{"key", "red"}}).box({4.95, -0.6, 0}, {5.05, 0.6, 3}));
  ASSERT_EQ(game.find(kWest, {7, 0, 0}), PathStatus::kFound);
  ASSERT_THAT(game.steps(), ElementsAre("jump", "door door_1"));
  const auto& [jump, takeOff, landing] = game.path().steps[0];
  EXPECT_GT(jump->action->launch.value_or(Launch{}).time, 0);
  EXPECT_GT(distance(game.path().points[takeOff], game.path().points[landing]), 2.7);
  EXPECT_EQ(game.path().steps[1].edge->action->obstacles.at(0).properties.at("key"), "red");
  EXPECT_NEAR(game.path().cost, game.path().length + 3 + 2, 0.01) << "the jump and the door are paid for once";
  game.request.actor.forbid(EdgeType::kJump);
  EXPECT_EQ(game.find(kWest, {7, 0, 0}), PathStatus::kNoRoute);
}

TEST_P(Paths, ABiasTurnsAnActorAwayFromAKindOfEdge) {
  Played game = play(twoOpenings().object("door", Tag::kDoor).box({-0.05, -0.6, 0}, {0.05, 0.6, 3}));
  EXPECT_LT(game.length(kWest, kEast), 8.3);
  game.request.actor.setBias(EdgeType::kDoor, 5);
  EXPECT_GT(game.length(kWest, kEast), 15);
  EXPECT_THAT(game.steps(), IsEmpty());
}

TEST_P(Paths, NoLinkLandsAnActorOnGroundThatItIsForbidden) {
  Level built = level().floor({-8, -3}, {8, 3}).box({-8, -3, 0}, {0, 3, 2});
  Played game = play(built.object("water", Tag::kWater).floor({0, -3}, {8, 3}, 0.5));
  EXPECT_EQ(game.find({-4, 0, 2}, kEast), PathStatus::kFound);
  game.request.actor.forbid(EdgeType::kWade);
  EXPECT_EQ(game.find({-4, 0, 2}, kEast), PathStatus::kNoRoute);
}

TEST_P(Paths, AnActorThatTakesNoStairsGoesByTheRamp) {
  agent.jumps = agent.drops = agent.vaults = false;
  Level built = level();
  built.floor({-8, -2}, {8, 12}).box({1, -2, 0}, {8, 12, 1.5}).stairs({-0.5, -1, 0}, 2, 5, 0.3, 0.3);
  Played game = play(built.ramp({-4, 9, 0}, {1, 12, 1.5}));
  EXPECT_LT(game.length(kWest, {4, 0, 1.5}), 9);
  game.request.actor.forbid(EdgeType::kStairs);
  EXPECT_THAT(game.length(kWest, {4, 0, 1.5}), AllOf(::testing::Gt(18), ::testing::Lt(40)));
}

TEST_P(Paths, AWideActorKeepsItsOwnDistanceFromWalls) {
  Played game = play(twoOpenings());
  for (const auto& [radius, least, most] :
       {std::tuple(0.59, 9.0, 9.8), std::tuple(0.61, 19.4, 19.7), std::tuple(1.49, 21.6, 22.0)}) {
    game.request.actor = Actor(radius);
    EXPECT_THAT(game.length({-4, -2, 0}, {4, -2, 0}), AllOf(::testing::Gt(least), ::testing::Lt(most))) << radius;
    EXPECT_GT(game.clearance(), radius - 0.001);
  }
  game.request.actor = Actor(1.51);
  EXPECT_EQ(game.find(kWest, kEast), PathStatus::kNoRoute);
}

TEST_P(Paths, CostlyGroundIsSkirtedOnlyWhenThatIsCheaper) {
  if (is("visibility")) GTEST_SKIP() << "it has no nodes round costly ground";
  for (const double cost : {1.1, 20.0}) {
    Level built = level().floor({-8, -8}, {8, 8});
    Played game = play(built.object("mud", Tag::kArea, {{"cost", formatExact(cost)}}).box({-1, -3, -1}, {1, 3, 1}));
    ASSERT_EQ(game.find(kWest, kEast), PathStatus::kFound);
    EXPECT_NEAR(game.path().cost, cost < 2 ? 8.2 : 2 + 6 * std::sqrt(2), cost < 2 ? 0.05 : 0.8);
  }
}

using PolygonPaths = AutomaticMethod;
INSTANTIATE_TEST_SUITE_P(Each, PolygonPaths, ::testing::Values("polygon"), EveryMethod::nameOf);

// A controller cannot step onto the tilted edge where that is nearly a whole step high.
TEST_P(PolygonPaths, TheSideOfARampIsSteppedOntoWhereItIsLow) {
  agent.jumps = agent.vaults = false;
  Level built = level().floor({-9, -9}, {9, 9});
  built.face({{0, 0, 0}, {2, 0, 0}, {2, 6, 3}, {0, 6, 3}}).face({{0, 0, 0}, {0, 6, 3}, {0, 6, 0}});
  Played game = play(built.face({{2, 0, 0}, {2, 6, 0}, {2, 6, 3}}).face({{0, 6, 0}, {0, 6, 3}, {2, 6, 3}, {2, 6, 0}}));
  ASSERT_EQ(game.find({-3, 3, 0}, {1, 5, 2.5}), PathStatus::kFound);
  const Vec2 foot = plan(game.at({}).point);
  const Vec2 uphill = plan(game.at({0, 1, 0}).point) - foot;
  const std::vector<Vec3>& points = game.path().points;
  const auto aside = [&](Vec3 p) { return cross(uphill, plan(p) - foot); };
  const auto on = std::ranges::find_if(points, [&](Vec3 p) { return aside(p) < 0; });
  const Vec3 step = mix(*(on - 1), *on, aside(*(on - 1)) / (aside(*(on - 1)) - aside(*on)));
  // The polygons end 0.4 m up the ramp.
  EXPECT_LT(dot(plan(step) - foot, uphill), 0.33);
}

TEST_P(PolygonPaths, APathKeepsOffTheCornerOfAWallOnlyWhereItTakesAStep) {
  const auto roomRound = [&](double rise) {
    Level built = level().floor({-8, -8}, {8, 8}).box({0, 0, 0}, {8, 8, 4});
    if (rise > 0) built.stairs({-0.3, -8, 0}, 8, 6, rise, 0.3).box({1.5, -8, 0}, {8, 0, 6 * rise});
    Played game = play(built);
    EXPECT_EQ(game.find({-1, 6, 0}, {6, -1, 6 * rise}), PathStatus::kFound);
    const Vec2 corner = plan(built.place({}));
    const std::vector<Vec3>& points = game.path().points;
    double least = kInfinity;
    for (std::size_t i = 1; i < points.size(); ++i) {
      least = std::min(least, distance(corner, nearestOnSegment(corner, plan(points[i - 1]), plan(points[i]))));
    }
    return least;
  };
  EXPECT_NEAR(roomRound(0), agent.radius, 0.02);
  EXPECT_GT(roomRound(0.2), 1.25 * agent.radius);
}

TEST_P(PolygonPaths, APillarOnStairsIsPassedAlikeAsGeometryAndAsAnObstacle) {
  agent.jumps = agent.drops = agent.vaults = false;
  Level built = level().floor({-4, -4}, {0, 4}).stairs({0, -4, 0}, 8, 12, 0.2, 0.3).box({3.6, -4, 0}, {8, 4, 2.4});
  const auto lengthIn = [](Played& game) {
    EXPECT_EQ(game.find({-0.5, 0, 0}, {4.1, 0, 2.4}), PathStatus::kFound);
    const std::vector<Vec3>& points = game.path().points;
    double sum = 0;
    for (std::size_t i = 1; i < points.size(); ++i) sum += distance(plan(points[i - 1]), plan(points[i]));
    return sum;
  };
  Played carved = play(built);
  ASSERT_TRUE(carved.graph.addObstacle({Cylinder{built.place({1.8, 0, 0}), 1.2, 9}}));
  Ring ring;
  for (int i = 0; i < 48; ++i) {
    const double angle = i * std::numbers::pi / 24;
    ring.push_back({1.8 + 1.2 * std::cos(angle), 1.2 * std::sin(angle)});
  }
  Played baked = play(built.prism(ring, 0, 9));
  EXPECT_NEAR(lengthIn(baked) / lengthIn(carved), 1, 0.02);
}

// The ground of a wider actor is cut into slivers round each post, and the path keeps further off posts by steps.
TEST_P(PolygonPaths, AWideActorGoesUpBetweenBalustersAndSeldomZigzags) {
  agent.jumps = agent.drops = agent.vaults = false;
  int zigzags = 0;
  for (unsigned seed = 0; seed < 8; ++seed) {
    Random random(seed);
    Level built = level().floor({-8, -8}, {0, 8}).stairs({0, -1, 0}, 2, 8, 0.3, 0.35).box({2.8, -1, 0}, {6, 1, 2.4});
    for (int i = 0; i < 16; ++i) {
      const auto [tread, hand] = std::div(i, 2);
      const Vec2 at{0.35 * tread + random.between(0, 0.2), (hand * 2 - 1) * random.between(0.85, 0.95)};
      built.box(atHeight(at, 0), atHeight(at + Vec2{0.05, 0.05}, 4.5));
    }
    Played game = play(built);
    game.request.actor = Actor(0.5);
    for (const double aside : {-4, -2, 2, 4}) {
      ASSERT_EQ(game.find({-3, aside, 0}, {5, 0, 2.4}), PathStatus::kFound);
      const std::vector<Vec3>& points = game.path().points;
      double turning = 0;  // radians
      for (std::size_t i = 2; i < points.size(); ++i) {
        const Vec2 before = plan(points[i - 1] - points[i - 2]);
        const Vec2 after = plan(points[i] - points[i - 1]);
        turning += std::abs(std::atan2(cross(before, after), dot(before, after)));
      }
      // A tight line turns by 0.85 at most.
      zigzags += turning > 0.9 ? 1 : 0;
    }
  }
  // One of the 32 takes another corridor, which is shorter because it keeps less far off the posts.
  EXPECT_LE(zigzags, 1);
}

struct Field {
  Box2 box;
  double cost = 1;
};

/// The cost of a straight walk among fields that do not overlap.
double costAcross(const std::vector<Field>& fields, Vec2 from, Vec2 to) {
  double share = 1;
  for (const auto& [box, cost] : fields) {
    const auto [west, east] = std::minmax({(box.lo.x - from.x) / (to - from).x, (box.hi.x - from.x) / (to - from).x});
    const auto [south, north] = std::minmax({(box.lo.y - from.y) / (to - from).y, (box.hi.y - from.y) / (to - from).y});
    share += (cost - 1) * std::max(0.0, std::min({1.0, east, north}) - std::max({0.0, west, south}));
  }
  return share * distance(from, to);
}

/// Dijkstra's search over points on the cheap hand of each field's outline, which knows nothing of polygons.
double leastCostAmong(const std::vector<Field>& fields, Vec2 from, Vec2 to) {
  std::vector<Vec2> points{from, to};
  for (const auto& [field, cost] : fields) {
    const auto [lo, hi] = field.grown(cost > 1 ? 1e-6 : -1e-6);
    for (int k = 0; k < 24; ++k) {
      const Vec2 part = (hi - lo) * (k / 24.0);
      points.insert(points.end(),
                    {{lo.x + part.x, lo.y}, {hi.x, lo.y + part.y}, {hi.x - part.x, hi.y}, {lo.x, hi.y - part.y}});
    }
  }
  std::set<std::pair<double, std::size_t>> open{{0, 0}};
  std::vector<double> costs(points.size(), kInfinity);
  while (open.begin()->second != 1) {
    const auto [cost, at] = open.extract(open.begin()).value();
    costs[at] = 0;
    for (std::size_t next = 0; next < points.size(); ++next) {
      const double whole = costs[next] > cost ? cost + costAcross(fields, points[at], points[next]) : kInfinity;
      if (whole >= costs[next]) continue;
      open.erase({std::exchange(costs[next], whole), next});
      open.emplace(whole, next);
    }
  }
  return open.begin()->first;
}

TEST_P(PolygonPaths, ALongDitchIsCrossedAtTheBestPlace) {
  Level built = level().floor({-9, -150}, {9, 150});
  Played game = play(built.object("ditch", Tag::kArea, {{"cost", "5"}}).box({-1, -151, -1}, {1, 151, 1}));
  ASSERT_EQ(game.find({-3, -96.67, 0}, {3, -93.67, 0}), PathStatus::kFound);
  EXPECT_NEAR(game.path().cost, 14.93, 0.1);  // by Snell's law
}

// The fields share a name, and lie square to each other at an angle to the axes, which tries the baker too.
TEST_P(PolygonPaths, TheCheapestPathBendsWhereTheCostChanges) {
  for (std::uint64_t seed = 0; seed < 8; ++seed) {
    SeededRandom random(seed);
    Level built = level().floor({-16, -16}, {16, 16});
    std::vector<Field> fields;
    for (const Vec2 quarter : {Vec2{-14, -14}, Vec2{0, -14}, Vec2{0, 0}}) {
      const Box2 box{quarter + Vec2{random.between(0.5, 4), random.between(0.5, 4)},
                     quarter + Vec2{random.between(7, 13), random.between(7, 13)}};
      fields.push_back({box, std::array{0.4, 1.5, 3.0, 8.0}.at(random.below(4))});
      built.object("field", Tag::kArea, {{"cost", formatExact(fields.back().cost)}})
          .box(atHeight(box.lo, -1), atHeight(box.hi, 1));
    }
    Played game = play(built);
    for (int query = 0; query < 6; ++query) {
      const Vec2 from{random.between(-14, 14), random.between(-14, 14)};
      const Vec2 to{random.between(-14, 14), random.between(-14, 14)};
      ASSERT_EQ(game.find(atHeight(from, 0), atHeight(to, 0)), PathStatus::kFound);
      const double least = leastCostAmong(fields, from, to);
      EXPECT_NEAR(game.path().cost, least, 0.01 * least + 0.1) << "seed " << seed << ", query " << query;
    }
  }
}

TEST_P(Paths, ATeleportBehindTheStartIsFound) {
  settings.edits.links.push_back({.name = "gate", .from = level().place({-19, 0, 0}), .to = level().place({19, 0, 0})});
  Played game = play(level().floor({-20, -2}, {20, 2}));
  for (const Search search : {Search::kShortest, Search::kQuick, Search::kAStar}) {
    game.request.search = search;
    ASSERT_EQ(game.find({-15, 0, 0}, {15, 0, 0}), PathStatus::kFound);
    EXPECT_NEAR(game.path().cost, 9, 0.3);
  }
}

TEST_P(Paths, ARandomPathHasTheDepthAskedFor) {
  Played game = play(twoOpenings());
  std::set<std::vector<NodeId>> different;
  for (std::uint64_t seed = 0; seed < 8; ++seed) {
    ASSERT_EQ(game.planner.findRandom(game.at(kWest), 12, seed), PathStatus::kFound);
    const std::vector<NodeId> nodes = game.path().nodes;
    EXPECT_EQ(nodes.size(), 13);
    EXPECT_GT(game.clearance(), 0.399);
    game.planner.findRandom(game.at(kWest), 12, seed);
    EXPECT_EQ(game.path().nodes, nodes);
    different.insert(nodes);
  }
  EXPECT_GT(different.size(), 1);
}

TEST_P(Paths, ManyThreadsSearchOneGraph) {
  const Played game = play(twoOpenings());
  const auto lengths = [&] {
    Planner planner(game.graph);
    std::vector<double> found;
    for (int k = 0; k < 40; ++k) {
      planner.find({game.at(kWest), game.at({4, 0.2 * k, 0}), Actor(0.4 + 0.02 * k), Search::kShortest, true, false,
                    k % 2 == 0});
      found.push_back(planner.path().length);
    }
    return found;
  };
  std::array<std::vector<double>, 4> results;
  {
    std::vector<std::jthread> threads;
    threads.reserve(results.size());
    for (auto& result : results) threads.emplace_back([&] { result = lengths(); });
  }
  EXPECT_THAT(results, Each(lengths()));
}

TEST_P(Paths, AGraphWithOnlyNodesAndWallsIsStillSearched) {
  Navigation baked = bake(twoOpenings());
  baked.graph.surface.clear();
  for (Node& node : baked.graph.nodes) node.polygon.clear();
  Played game(baked);
  EXPECT_THAT(game.length({-0.7, -5, 0}, {0.7, -5, 0}), AllOf(::testing::Gt(10), ::testing::Lt(40)));
  EXPECT_GT(game.clearance(), 0);
}

TEST(Waypoints, OneWithAnActionIsNotSmoothedAway) {
  for (const bool acts : {false, true}) {
    Level built = Level().floor({-8, -8}, {8, 8});
    built.marker("a", kWest, Tag::kWaypoint, {{"max-distance", "6"}}).marker("c", kEast, Tag::kWaypoint);
    built.marker("b", {0, 3, 0}, Tag::kWaypoint, acts ? Properties{{"action", "salute"}} : Properties{});
    BakeSettings settings;
    settings.methods = {"waypoints"};
    Played game(Navigation(built, settings, builtInPlugins()));
    const auto named = [&](const char* name) { return PathEnd::at(game.graph.nodeNamed(name).value_or(kNoNode)); };
    ASSERT_EQ(game.planner.find({named("a"), named("c")}), PathStatus::kFound);
    EXPECT_NEAR(game.path().length, acts ? 10 : 8, 1e-6);
    EXPECT_EQ(game.graph.markerOf(game.path().nodes.at(1))->action, acts ? "salute" : "");
  }
}

}  // namespace
}  // namespace navbake::testing
