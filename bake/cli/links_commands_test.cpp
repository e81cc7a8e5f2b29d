#include "bake/cli/command_line_fixture.h"
#include "formats/graph/read_graph.h"

namespace navbake::testing {
namespace {

/// Two floors with a 2 m gap between them, in centimetres and Z up.
constexpr const char* kGap =
    "o west\nv -600 -200 0\nv -100 -200 0\nv -100 200 0\nv -600 200 0\nf 1 2 3 4\n"
    "o east\nusemtl mud\nv 100 -200 0\nv 600 -200 0\nv 600 200 0\nv 100 200 0\nf 5 6 7 8\n";

class LinkCommands : public CommandLine {
 public:
  int bakeGap(const std::string& config, std::vector<std::string> words = {}) {
    scratch.write("bake.toml", "up = 'z'\nunits-per-metre = 100\n" + config);
    words.insert(words.end(), {scratch.write("gap.obj", kGap), "-o", graph});
    return run(words);
  }
};

TEST_F(LinkCommands, TheDemoLevelNeedsAJumpALadderAndADoor) {
  ASSERT_EQ(run({keep, "-o", graph}), 0) << err;
  EXPECT_EQ(err, "");
  for (const auto& [to, action] :
       {std::pair("15.4,3.4,-4.5", R"("type":"jump")"), std::pair("14.5,7,-10.5", R"("object":"ladder_tower")"),
        std::pair("-6.5,0,-5.6", R"("object":"door_cell")")}) {
    EXPECT_EQ(run({"path", graph, "--from=0,0.5,16", "--to", to, "--json"}), 0);
    EXPECT_THAT(out, AllOf(StartsWith(R"({"found":true,"length":)"), HasSubstr(action)));
  }
}

TEST_F(LinkCommands, LaunchesAndSizesAreInTheLevelsAxesAndUnits) {
  ASSERT_EQ(bakeGap(""), 0) << err;
  const Graph baked = readGraphs(graph).at(0);
  int jumps = 0;
  for (const Node& node : baked.nodes) {
    for (const Edge& edge : node.edges) {
      if (edge.type != EdgeType::kJump) continue;
      ++jumps;
      const auto [velocity, time] = edge.action->launch.value_or(Launch{});
      EXPECT_LT(distance(edge.vias.back() + velocity * time - Vec3{0, 0, 981 * time * time / 2},
                         baked.nodes[edge.to].position),
                0.1);
      EXPECT_NEAR(edge.size.value_or(0), 80, 1);
      EXPECT_NEAR(edge.cost - edge.length, 300, 0.1);
    }
  }
  EXPECT_EQ(jumps, 2);
}

TEST_F(LinkCommands, EachNamedAgentGetsItsOwnGraph) {
  const std::string config = "[agent]\nheight = 2\n[agents.scout]\nradius = 0.3\n[agents.tank]\njump = false\n";
  ASSERT_EQ(bakeGap(config, {"--step", "0.2"}), 0) << err;
  EXPECT_THAT(out, HasSubstr("Baked polygon for 'tank'"));
  const std::vector<Graph> graphs = readGraphs(graph);
  ASSERT_EQ(graphs.size(), 2);
  EXPECT_EQ(graphs[0].agent, (AgentProfile{.name = "scout", .radius = 0.3, .height = 2, .step = 0.2}));
  EXPECT_EQ(run({"path", graph, "--from=-300,0,0", "--to=300,0,0", "--agent", "scout"}), 0);
  EXPECT_EQ(run({"path", graph, "--from=-300,0,0", "--to=300,0,0", "--agent", "tank"}), 1);
  EXPECT_THAT(refusal({"path", graph, "--from=0,0,0", "--to=0,0,0", "--agent", "ogre"}),
              HasSubstr("'polygon' for 'scout'"));

  ASSERT_EQ(bakeGap(config, {"--agent", "default"}), 0) << err;
  EXPECT_EQ(readGraphs(graph).at(0).agent, (AgentProfile{.height = 2}));
  EXPECT_EQ(bakeGap(config, {"--agent", "scuot"}), 2);
  EXPECT_THAT(err, HasSubstr("did you mean 'scout'"));
}

TEST_F(LinkCommands, AProfileThatContradictsItselfNamesTheKey) {
  for (const auto& [keys, named] :
       {std::pair("crouch-height = 1.9", "crouch-height (1.9 m) must be less than height"),
        std::pair("crouch = true\ncrouch-height = 0.4", "crouch-height (0.4 m) must be more than step"),
        std::pair("wade-depth = 2", "wade-depth"), std::pair("swim = true\nwade = false", "wade is off")}) {
    EXPECT_EQ(bakeGap(std::string("[agents.imp]\n") + keys), 2);
    EXPECT_THAT(err, AllOf(HasSubstr("'imp'"), HasSubstr(named)));
  }
}

TEST_F(LinkCommands, RulesThatMatchNothingAreWarnedOfOnceWithTheirLines) {
  ASSERT_EQ(
      bakeGap(
          "[tags.door]\nnames = 'gate*'\n[[area]]\nmaterials = 'mud'\ncost = 2\n[[area]]\nvolumes = 'bog'\ncost = 2\n"
          "[[object]]\nnames = 'lever'\nproperties = { open = true }\n[[edit]]\ntype = 'vault'\nremove = true\n",
          {"--method=polygon", "--method=grid"}),
      0);
  EXPECT_THAT(err,
              AllOf(HasSubstr("bake.toml:3: the rule tags.door matches nothing"),
                    HasSubstr("bake.toml:8: the area 'area_2' matches nothing"),
                    HasSubstr("bake.toml:11: the object rule"), HasSubstr("bake.toml:14: the edit does not apply")));
  EXPECT_EQ(std::ranges::count(err, '\n'), 4) << err;
  EXPECT_THAT(contentsOf(graph), HasSubstr(R"(area="area_1" multiplier="2")"));
}

TEST_F(LinkCommands, PathAnswersEachQueryOnALine) {
  ASSERT_EQ(run({floor, "-o", graph}), 0);
  const std::string queries =
      scratch.write("queries.txt", "\xEF\xBB\xBF# two\r\n1,0,1 1,0,5\r\n\r\n 1, 0, 1\t40, 0, 1");
  EXPECT_EQ(run({"path", graph, "--queries", queries, "--json"}), 1);
  EXPECT_EQ(out,
            "{\"found\":true,\"length\":4.0,\"cost\":4.0,\"points\":[[1.0,0.0,1.0],[1.0,0.0,5.0]],\"actions\":[],"
            "\"sectors\":[{\"name\":\"level\",\"from\":0}],\"status\":\"found\"}\n"
            "{\"found\":false,\"length\":null,\"cost\":null,\"points\":[],\"actions\":[],\"sectors\":[],"
            "\"status\":\"goal-off-graph\"}\n");
  EXPECT_EQ(run({"path", graph, "--queries",
                 scratch.write("sheet.csv", "1;0;1 1;0;5;\n;;\n\"1\",\"0\",\"1\t1\",\"0\",\"5\"\n")}),
            0)
      << err;
  EXPECT_EQ(run({"path", graph, "--from=2,0,2", "--to=2,0,4", "--radius=1.9"}), 0);
  EXPECT_EQ(run({"path", graph, "--from=2,0,2", "--to=2,0,4", "--radius=2.1"}), 1);
  EXPECT_THAT(refusal({"path", graph, "--queries", scratch.write("bad.txt", "1,0,1 1,0,5\n1,0,1 1,0\n")}),
              HasSubstr("bad.txt:2: '1,0,1 1,0' is not two points"));
  EXPECT_THAT(refusal({"path", graph, "--from=1,0,1"}), HasSubstr("--to"));
  EXPECT_THAT(refusal({"path", graph, "--from=1,0,1", "--to=1,0,1", "--radius=-1"}), HasSubstr("--radius"));
}

}  // namespace
}  // namespace navbake::testing
