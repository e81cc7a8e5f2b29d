#include "bake/cli/command_line_fixture.h"
#include "bake/cli/config/options.h"
#include "bake/testing/baked.h"
#include "formats/graph/read_graph.h"
#include "plugins/built_in.h"

namespace navbake::testing {
namespace {

TEST_F(CommandLine, BakesTheDemoLevel) {
  ASSERT_EQ(run({keep, "-o", graph, "--no-links"}), 0) << err;
  EXPECT_THAT(out, AllOf(HasSubstr("door: 'door_gate', 'door_hall', 'door_cell'"), HasSubstr("stairs"),
                         HasSubstr("slope"), HasSubstr("surface ")));
  EXPECT_EQ(err, "");
  const Graph baked = readGraphs(graph).at(0);
  EXPECT_EQ(componentsOf(baked).size(), 1);
  const Graph working = inFrame(baked, kWorkingFrame);
  for (const Node& node : working.nodes) EXPECT_GT(signedArea(node.polygon), 1e-4);
  const auto covers = [&](Vec3 feet) {
    const Vec3 p = baked.frame.toWorking(feet);
    return std::ranges::any_of(inFrame(baked, kWorkingFrame).nodes, [&](const Node& node) {
      return encloses(node.polygon, plan(p)) && std::abs(fanHeight(node.polygon, plan(p)) - p.z) <= 0.4;
    });
  };
  EXPECT_TRUE(covers({-6.5, 0, -5.6})) << "the cell";
  EXPECT_TRUE(covers({-11.6, 0, -3.7}) && covers({-11.6, 3.4, -3.7})) << "under and on the footbridge";
  EXPECT_TRUE(covers({10, -0.8, 12.5})) << "the moat";
  EXPECT_FALSE(covers({15.4, 3.4, -4.5})) << "beyond the gap";
}

TEST_F(CommandLine, OutputFollowsTheSchemaAndIsTheSameAtAnyThreadCount) {
  std::vector<std::string> words{keep, "-o", graph};
  const Registry registry = builtInPlugins();
  for (const auto& generator : registry.generators()) words.push_back("--method=" + generator->info().name);
  words.emplace_back("--threads=1");
  ASSERT_EQ(run(words), 0) << err;
  EXPECT_TRUE(passesXmllint("--schema '" + sourceFile("formats/graph/graph.xsd") + "' " + graph));
  const std::string first = contentsOf(graph);
  words.back() = "--threads=5";
  ASSERT_EQ(run(words), 0);
  EXPECT_TRUE(contentsOf(graph) == first);
}

TEST_F(CommandLine, WritesBesideTheLevelIntoAMapOrIntoACopy) {
  ASSERT_EQ(run({floor}), 0);
  EXPECT_EQ(readGraphs(scratch.path("floor.nav.xml")).size(), 1);
  const std::string map = scratch.write("map.xml", "<map>\n</map>\n");
  ASSERT_EQ(run({floor, "--into", map, "-o", graph}), 0);
  EXPECT_EQ(contentsOf(map), "<map>\n</map>\n");
  ASSERT_EQ(run({floor, "--into", map}), 0);
  EXPECT_EQ(contentsOf(map), contentsOf(graph));
}

TEST_F(CommandLine, ALevelCanBeItsOwnMap) {
  const std::string level = scratch.write("yard.dae", contentsOf(sourceFile("testdata/formats/yard.dae")));
  ASSERT_EQ(run({level, "--into", level}), 0) << err;
  const std::string once = contentsOf(level);
  ASSERT_EQ(run({level, "--into", level}), 0) << err;
  EXPECT_EQ(contentsOf(level), once);
  EXPECT_LT(distance(readGraphs(level).at(0).nodes.at(0).position, {200, 300, 100}), 0.1);
}

TEST_F(CommandLine, FlagsWinOverTheConfigBesideTheLevel) {
  scratch.write("bake.toml", "output = 'graph.xml'\nstart = [90, 0, 0]\n[agent]\nradius = 0.6\nheight = 2.5\n");
  ASSERT_EQ(run({"--start", "1,0,1", floor, "--radius", "0.5"}), 0) << err;
  EXPECT_EQ(err, "") << "the config's start is replaced, not added to";
  EXPECT_EQ(readGraphs(graph)[0].agent, (AgentProfile{.radius = 0.5, .height = 2.5}));
  ASSERT_EQ(run({floor, "--config", scratch.write("other.toml", ""), "-o", graph}), 0);
  EXPECT_EQ(readGraphs(graph)[0].agent, AgentProfile{});
}

TEST_F(CommandLine, SeveralMethodsShareOneImportAndSurface) {
  scratch.write("bake.toml", "[[waypoint]]\nposition = [1, 1, 1]\n[[waypoint]]\nposition = [3, 1, 5]\n");
  ASSERT_EQ(run({floor, "-o", graph, "--method", "grid", "--method", "waypoints", "--method", "voronoi", "--method",
                 "grid", "--no-voronoi-use-waypoints", "--site=2,0,3"}),
            0)
      << err;
  EXPECT_THAT(out, ::testing::ContainsRegex(
                       "import [0-9.]+, collision [0-9.]+, surface [0-9.]+, links [0-9.]+, grid [0-9.]+, waypoints"));
  const std::vector<Graph> graphs = readGraphs(graph);
  ASSERT_EQ(graphs.size(), 3);
  EXPECT_EQ(graphs[1].nodes.at(1).position, (Vec3{3, 0, 5}));
  EXPECT_EQ(graphs[2].nodes.at(0).position, (Vec3{2, 0, 3}));
  EXPECT_THAT(refusal({floor, "--method", "voxel"}), HasSubstr("polygon, voronoi, visibility, grid, waypoints"));
}

TEST_F(CommandLine, ListsThePluginsWithTheirSettings) {
  ASSERT_EQ(run({"plugins"}), 0);
  EXPECT_THAT(out, AllOf(HasSubstr("ground (annotator)"), HasSubstr("--grid-neighbours [8; 4 or 8]")));
}

TEST_F(CommandLine, BadUsageGetsOneMessageAndStatus2) {
  EXPECT_THAT(refusal({}), StartsWith("error: no level"));
  EXPECT_THAT(refusal({"gone.glb"}), HasSubstr("gone.glb: no such file"));
  EXPECT_THAT(refusal({floor, "--raduis", "1"}), HasSubstr("did you mean '--radius'?"));
  EXPECT_THAT(refusal({floor, "--radius", "nan"}), HasSubstr("--radius: 'nan' is not a finite number"));
  EXPECT_THAT(refusal({floor, "--radius"}), HasSubstr("--radius"));
  EXPECT_THAT(refusal({floor, "--radius", "5"}), HasSubstr("the agent fits nowhere"));
  EXPECT_THAT(refusal({floor, "--start=1,2"}), HasSubstr("X,Y,Z"));
  EXPECT_THAT(refusal({floor, "-o", floor}), HasSubstr("would be overwritten"));
  EXPECT_THAT(refusal({floor, "--into", floor}), HasSubstr("not an XML file"));
  EXPECT_THAT(refusal({"inspcet", floor}), HasSubstr("did you mean 'inspect'?"));
  EXPECT_THAT(refusal({"view", floor, "-o", "plan.png"}), HasSubstr(".svg"));
  EXPECT_EQ(scratch.fileCount(), 1);
}

TEST_F(CommandLine, AFailedBakeLeavesTheMapAndAFailedWriteIsStatus3) {
  const std::string map = scratch.write("map.xml", "<map/>");
  EXPECT_EQ(run({floor, "--into", map, "--up", "z"}), 2);
  EXPECT_EQ(contentsOf(map), "<map/>");
  EXPECT_EQ(run({floor, "-o", scratch.path("no/such.xml")}), 3);
  EXPECT_THAT(err, HasSubstr("its folder does not exist"));
}

TEST_F(CommandLine, TheBarIsDrawnOnlyOnATerminal) {
  ASSERT_EQ(run({floor}, true), 0);
  EXPECT_THAT(err, HasSubstr("100% surface"));
  EXPECT_THAT(out, Not(HasSubstr("%")));
}

TEST_F(CommandLine, InspectsLevelsAndGraphs) {
  ASSERT_EQ(run({"inspect", floor, "--json"}), 0);
  EXPECT_THAT(out, AllOf(HasSubstr("\"triangles\": 2,"), HasSubstr("\"sectors\": 1,"), HasSubstr("\"portals\": 0,"),
                         HasSubstr("\"area\": 24.0,")));
  ASSERT_EQ(run({"inspect", keep}), 0);
  EXPECT_THAT(out, HasSubstr("water: 'water_moat'"));
  ASSERT_EQ(run({floor, "-o", graph}), 0);
  ASSERT_EQ(run({"inspect", graph}), 0);
  EXPECT_THAT(out, AllOf(HasSubstr("1 node, 0 edges, 1 component"), HasSubstr("bounds: 0.4,0,0.4 to 3.6,0,5.6")));
  ASSERT_EQ(run({"inspect", graph, "--json"}), 0);
  EXPECT_THAT(out, HasSubstr("\"components\": 1,"));
}

TEST_F(CommandLine, ThePlanIsWellFormedWhateverTheNames) {
  ASSERT_EQ(run({keep, "-o", graph}), 0);
  std::string text = contentsOf(graph);
  text.replace(text.find("sector=\"level\""), 14, "sector=\"&lt;/svg>&amp;\"");
  scratch.write("graph.xml", text);
  const std::string plan = scratch.path("plan.svg");
  ASSERT_EQ(run({"view", graph, "--level", keep, "-o", plan}), 0) << err;
  EXPECT_TRUE(passesXmllint(plan));
  EXPECT_THAT(contentsOf(plan),
              AllOf(HasSubstr("&lt;/svg&gt;&amp;"), HasSubstr("class=\"edge stairs\""), HasSubstr("class=\"water\"")));
}

TEST_F(CommandLine, TheHelpAndTheManualListEveryOption) {
  ASSERT_EQ(run({"--help"}), 0);
  const std::string manual = contentsOf(sourceFile("docs/settings.md"));
  for (const Option& option : allOptions(builtInPlugins().infos())) {
    EXPECT_THAT(out, HasSubstr("--" + option.flag));
    EXPECT_NE(manual.find("--" + option.flag), std::string::npos) << option.flag;
  }
}

}  // namespace
}  // namespace navbake::testing
