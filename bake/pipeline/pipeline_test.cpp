#include <gmock/gmock.h>

#include "bake/core/parallel.h"
#include "bake/testing/baked.h"
#include "bake/testing/files.h"
#include "plugins/built_in.h"

namespace navbake::testing {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

class Pipeline : public ::testing::Test {
 public:
  Graph bake(const Scene& scene) {
    result = bakeScene(scene, settings, registry, log);
    return result.graphs.at(0);
  }
  std::string failureOf(const Scene& scene) {
    return errorOf([&] { bake(scene); });
  }

  Registry registry = builtInPlugins();
  BakeSettings settings;
  WarningLog log;
  BakeResult result;
};

Level twoIslands() { return Level().floor({0, 0}, {4, 4}).floor({20, 0}, {24, 4}); }

/// Proposes whatever it is given.
class Proposer : public Generator {
 public:
  explicit Proposer(Candidates candidates) : candidates_(std::move(candidates)) {}
  [[nodiscard]] PluginInfo info() const override { return {"fixed", "", {}}; }
  [[nodiscard]] Candidates generate(const Context& /*context*/) const override { return candidates_; }

 private:
  Candidates candidates_;
};

/// Joins the first two nodes through the air.
class Flier : public Annotator {
 public:
  [[nodiscard]] PluginInfo info() const override { return {"flier", "", {}}; }
  [[nodiscard]] bool addsLinks() const override { return true; }
  [[nodiscard]] Candidates annotate(const Context& /*context*/, const Graph& /*graph*/) const override {
    return {.edges = {{0, {.to = 1, .type = EdgeType::kFly}, true}}};
  }
};

TEST_F(Pipeline, StartsKeepOnlyWhatTheyReach) {
  EXPECT_EQ(bake(twoIslands().scene()).nodes.size(), 2);
  settings.starts = {{23.9, 3.9, 7}};  // high up, and too near the edge to stand
  const Graph graph = bake(twoIslands().scene());
  ASSERT_EQ(graph.nodes.size(), 1);
  EXPECT_NEAR(graph.nodes[0].position.x, 22, 1e-3);
  EXPECT_EQ(graph.boundary.size(), 4);
  EXPECT_EQ(bake(twoIslands().marker("start", {1, 1, -0.05}, Tag::kStart).scene()).nodes.size(), 2);
  EXPECT_TRUE(log.warnings.empty());
}

TEST_F(Pipeline, AStartIsNotMovedThroughAWall) {
  Level level;
  level.floor({-6, -4}, {6, 4}).box({0, -4, 0}, {0.02, 4, 3}).box({-1.5, -4, 0}, {-0.3, 4, 0.41});
  settings.starts = {{-0.05, 0, 1}};
  for (const Node& node : bake(level.scene()).nodes) EXPECT_LT(node.position.x, 0);
}

TEST_F(Pipeline, AStartDoesNotFallBetweenPlanks) {
  Level deck;
  for (int i = 0; i < 20; ++i) deck.box({0.2 * i, -2, 4.95}, {0.2 * i + 0.15, 2, 5});
  settings.starts = {{1.98, 0, 6}};
  EXPECT_NEAR(bake(deck.scene()).nodes.at(0).position.z, 5, 0.01);
  EXPECT_NEAR(bake(deck.floor({-9, -9}, {9, 9}).scene()).nodes.at(0).position.z, 5, 0.01);
}

TEST_F(Pipeline, AStartWithNoGroundIsNamed) {
  settings.starts = {{1, 1, 0}};
  EXPECT_EQ(bake(twoIslands().marker("spawn_7", {10, 1, 2}, Tag::kStart).scene()).nodes.size(), 1);
  EXPECT_THAT(log.warnings, ElementsAre("the start 'spawn_7' at 10,1,2 has no ground under it"));
  settings.starts = {{10, 1, 0}};
  EXPECT_THAT(failureOf(twoIslands().scene()), HasSubstr("no start can be used: the start at 10,1,0 has no ground"));
}

TEST_F(Pipeline, EveryProposedEdgeMustPassThePhysicalTest) {
  Level level;
  addOverpass(level).box({3, 3, 0}, {4, 4, 1});
  Candidates candidates;
  for (const Vec3 p : {Vec3{0, -5, 0}, Vec3{0, 5, 0}, Vec3{0, 0, 2.5}, Vec3{5, 3, 0}}) {
    candidates.nodes.push_back({.position = p});
  }
  candidates.edges = {{0, {.to = 1}, true}, {0, {.to = 2}}, {1, {.to = 3}}, {0, {.to = 2, .type = EdgeType::kFly}}};
  registry.add(std::make_unique<Proposer>(candidates));
  settings.methods = {"fixed"};
  settings.links = false;
  const Graph graph = bake(level.scene());
  EXPECT_EQ(edgeCount(graph), 2);
  EXPECT_EQ(graph.nodes[0].edges.at(0).length, 10);
  std::vector<std::string> reasons;
  reasons.reserve(result.rejections.size());
  for (const Rejection& rejection : result.rejections) reasons.push_back(rejection.reason);
  EXPECT_THAT(reasons, ::testing::UnorderedElementsAre(HasSubstr("another floor"), HasSubstr("too near a wall"),
                                                       HasSubstr("touches")));
}

TEST_F(Pipeline, AnEdgeToNoNodeIsThePluginsFault) {
  registry.add(std::make_unique<Proposer>(Candidates{.edges = {{0, {.to = 9}}}}));
  settings.methods = {"fixed"};
  EXPECT_THROW(bake(twoIslands().scene()), std::logic_error);
}

TEST_F(Pipeline, LinksExtendWhatAStartReachesUnlessTheyAreOff) {
  registry.add(std::make_unique<Flier>());
  settings.starts = {{1, 1, 0}};
  const Graph graph = bake(twoIslands().scene());
  ASSERT_EQ(graph.nodes.size(), 2);
  EXPECT_TRUE(graph.nodes[0].edges.at(0).size) << "it is measured, though its plugin was added after the others";
  settings.links = false;
  EXPECT_EQ(bake(twoIslands().scene()).nodes.size(), 1);
}

TEST_F(Pipeline, SectorsThatOverlapDoNotCollide) {
  Scene scene = Level().floor({0, 0}, {4, 4}).scene();
  scene.sectors.push_back(Level().floor({0, 0}, {4, 4}, 1).sector());
  scene.sectors[1].name = "other";
  EXPECT_EQ(bake(scene).nodes.at(0).position.z, 0);
  EXPECT_EQ(result.graphs.at(1).sector, "other");
  EXPECT_EQ(result.graphs.at(1).nodes.at(0).position.z, 1);
}

TEST_F(Pipeline, ResultsAreInTheFilesAxesAndUnits) {
  Scene scene = Level().floor({0, 0}, {4, 6}, 1).scene();
  scene.frame = {UpAxis::kY, 100};
  settings.starts = {{200, 150, -300}};
  EXPECT_LT(distance(bake(scene).nodes.at(0).position, {200, 100, -300}), 0.01);
  EXPECT_TRUE(log.warnings.empty());
}

TEST_F(Pipeline, TheHashFollowsTheLevelAndTheSettings) {
  std::set<std::string> hashes{bake(twoIslands().scene()).hash, bake(twoIslands().scene()).hash};
  EXPECT_EQ(hashes.size(), 1);
  hashes.insert(bake(twoIslands().floor({30, 0}, {30.1, 0.1}).scene()).hash);
  settings.agent.step = 0.41;
  hashes.insert(bake(twoIslands().scene()).hash);
  settings.starts = {{1, 1, 0}};
  hashes.insert(bake(twoIslands().scene()).hash);
  settings.pluginSettings["ground.min-slope"] = 11;
  hashes.insert(bake(twoIslands().scene()).hash);
  EXPECT_EQ(hashes.size(), 5);
}

TEST_F(Pipeline, ThreadsDoNotChangeTheGraph) {
  const Scene scene = clutteredYard(5).scene();
  std::vector<Graph> graphs;
  for (const int threads : {1, 2, 7}) runWithThreads(threads, [&] { graphs.push_back(bake(scene)); });
  EXPECT_TRUE(graphs[0] == graphs[1] && graphs[0] == graphs[2]);
}

TEST_F(Pipeline, AnEmptyResultSaysWhy) {
  Scene onItsSide = Level().face({{0, 0, 0}, {9, 0, 0}, {9, 0, 9}, {0, 0, 9}}).scene();
  onItsSide.frame.up = UpAxis::kY;
  EXPECT_THAT(failureOf(onItsSide), AllOf(HasSubstr("test: nowhere to stand"), HasSubstr("--up z")));
  EXPECT_THAT(failureOf(Level().face({{0, 0, 0}, {0, 9, 0}, {9, 0, 0}}).scene()), HasSubstr("faces point down"));
  EXPECT_THAT(failureOf(Level().floor({0, 0}, {0.2, 0.2}).scene()), HasSubstr("--units-per-metre"));
  EXPECT_THAT(failureOf(Level().floor({0, 0}, {9, 0.7}).scene()), HasSubstr("the agent fits nowhere"));
  EXPECT_THAT(failureOf(Level().ramp({0, 0, 0}, {9, 9, 12}).scene()), HasSubstr("--slope"));
  EXPECT_THAT(failureOf(Level().object("water", Tag::kWater).floor({0, 0}, {9, 9}).scene()), HasSubstr("[tags]"));
}

TEST_F(Pipeline, ALevelInCentimetresOrOnItsSideIsRefusedUnlessItSaysSo) {
  Scene large = Level().floor({0, 0}, {1200, 800}).box({500, 0, 0}, {520, 600, 300}).scene();
  EXPECT_THAT(failureOf(large), HasSubstr("--units-per-metre 100"));
  Scene upright = Level().box({0, 0, 0}, {30, 0.5, 20}).box({0, -3, 0}, {30, 0, 0.3}).scene();
  upright.frame.up = UpAxis::kY;
  EXPECT_THAT(failureOf(upright), HasSubstr("--up z"));
  large.statesUnits = upright.statesUp = true;
  EXPECT_FALSE(bake(large).nodes.empty() || bake(upright).nodes.empty());
}

TEST_F(Pipeline, ATallCorridorAndATowerOnAPlainAreSound) {
  bake(Level().floor({0, 0}, {30, 1.4}).box({0, -0.3, 0}, {30, 0, 12}).box({0, 1.4, 0}, {30, 1.7, 12}).scene());
  bake(Level().floor({0, 0}, {900, 900}).box({500, 0, 0}, {530, 30, 300}).scene());
  EXPECT_THAT(log.warnings, ElementsAre());
}

TEST_F(Pipeline, BadSettingsAreRefused) {
  const Scene scene = twoIslands().scene();
  settings = {.agent = {.step = 2}};
  EXPECT_THAT(failureOf(scene), HasSubstr("step (2 m) must be less than height"));
  settings = {.agent = {.radius = std::nan("")}};
  EXPECT_THAT(failureOf(scene), HasSubstr("radius is nan"));
  settings = {.methods = {"voxel"}};
  EXPECT_THAT(failureOf(scene), HasSubstr("the known ones are polygon"));
  settings = {.pluginSettings = {{"ground.min-slop", 1}}};
  EXPECT_THAT(failureOf(scene), HasSubstr("did you mean 'ground.min-slope'"));
}

}  // namespace
}  // namespace navbake::testing
