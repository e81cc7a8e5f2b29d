#include "bake/cli/command_line_fixture.h"
#include "formats/file/json.h"
#include "formats/graph/pack.h"
#include "formats/graph/read_graph.h"
#include "formats/graph/write_graph.h"

namespace navbake::testing {
namespace {

class TacticsCommands : public CommandLine {
 public:
  std::string refusalOf(const std::string& scenario) {
    return refusal({"simulate", graph, scratch.write("s.toml", scenario)});
  }
};

TEST_F(TacticsCommands, TwoHundredAgentsAllArriveOnTheDemoLevel) {
  ASSERT_EQ(run({keep, "-o", graph, "--method=polygon", "--method=grid"}), 0);
  for (const char* method : {"polygon", "grid"}) {
    EXPECT_EQ(run({"simulate", graph, "--method", method}), 0);
    EXPECT_THAT(out, AllOf(HasSubstr("200 arrived, 0 still going, 0 stuck"), HasSubstr(" door, ")));
  }
}

TEST_F(TacticsCommands, LongStepsAndFastAgentsArriveToo) {
  ASSERT_EQ(run({keep, "-o", graph}), 0);
  for (const char* scenario : {"tick = 0.25\n[[agents]]\ncount = 50", "[[agents]]\ncount = 50\nspeed = 40"}) {
    for (const char* seed : {"1", "7", "33", "94"}) {
      EXPECT_EQ(run({"simulate", graph, scratch.write("s.toml", scenario), "--seed", seed}), 0);
      EXPECT_THAT(out, HasSubstr("50 arrived"));
    }
  }
}

TEST_F(TacticsCommands, AScenarioRunsEachBehaviourAndWritesAReplay) {
  ASSERT_EQ(run({keep, "-o", graph, "--sight"}), 0);
  const std::string page = scratch.path("replay.html");
  const std::vector<std::string> words{"simulate", graph,      sourceFile("testdata/keep-scenario.toml"),
                                       "--json",   "--replay", page};
  ASSERT_EQ(run(words), 0) << out << err;
  const std::string first = out;
  const Json report = Json::parse(out);
  EXPECT_EQ(report["arrived"], 14) << "the messengers, the archers and the raiders";
  EXPECT_GT(report["agents"][16]["attacks"], 0);
  EXPECT_THAT(contentsOf(page), HasSubstr(R"("replay":{"interval":0.2,"agents":[{"name":"captain")"));
  run(words);
  EXPECT_EQ(out, first);
}

TEST_F(TacticsCommands, AStuckAgentGivesStatus1WithItsPlace) {
  ASSERT_EQ(run({keep, "-o", graph}), 0);
  EXPECT_EQ(
      run({"simulate", graph,
           scratch.write("s.toml", "[[agents]]\nname = 'cat'\nat = [0, 0, 16]\nto = [0, 0, 4]\navoid = ['door']")}),
      1);
  EXPECT_THAT(out, StartsWith("'cat' is stuck at 0,0,16 on its way to 0,0,4: there is no path"));
}

TEST_F(TacticsCommands, AFaultInAScenarioIsNamedWithItsLine) {
  ASSERT_EQ(run({floor, "-o", graph}), 0);
  EXPECT_THAT(refusalOf("[[agents]]\ncount = 2.7"), HasSubstr("must be a whole number"));
  EXPECT_THAT(refusalOf("[[agents]]\nbehaviour = 'pursue'\ntarget = ''"), HasSubstr("the name of other agents"));
  EXPECT_THAT(refusalOf("[[agents]]\nbehaviour = 'wonder'"),
              AllOf(HasSubstr("s.toml:2"), HasSubstr("did you mean 'wander'")));
  EXPECT_THAT(refusalOf("[[agents]]\n\nto = [40, 0, 0]"),
              AllOf(HasSubstr("s.toml:3"), HasSubstr("40,0,0 is off the graph")));
  EXPECT_THAT(refusalOf("[[agents]]\nat = 'gate'"), HasSubstr("no node named 'gate'"));
  EXPECT_THAT(refusalOf("[[agents]]\nbehaviour = 'hunt'\ntarget = 'ghost'"), HasSubstr("no agents are named 'ghost'"));
  EXPECT_THAT(refusalOf("[[agents]]\nangle = 4"), HasSubstr("unknown key 'agents.angle'"));
  EXPECT_THAT(refusalOf(""), HasSubstr("[[agents]]"));
}

TEST_F(TacticsCommands, TacticsShowInEveryCommand) {
  const std::vector<std::string> flags{"--sight", "--grenades", "--fly"};
  const auto runWithFlags = [&](std::vector<std::string> words) {
    words.insert(words.end(), flags.begin(), flags.end());
    return run(words);
  };
  ASSERT_EQ(runWithFlags({keep, "-o", graph}), 0) << err;
  EXPECT_TRUE(passesXmllint("--schema " + sourceFile("formats/graph/graph.xsd") + " " + graph));
  EXPECT_TRUE(parseGraphs(packGraphs(readGraphs(graph)), "pack") == readGraphs(graph));
  ASSERT_EQ(run({"inspect", graph}), 0);
  EXPECT_THAT(out, AllOf(HasSubstr(" fly"), HasSubstr(" grenade"), HasSubstr("cover: "), HasSubstr("sight: ")));
  EXPECT_EQ(run({"verify", keep, graph}), 0) << out;
  ASSERT_EQ(run({"view", graph, "-o", scratch.path("page.html")}), 0);
  EXPECT_THAT(contentsOf(scratch.path("page.html")), AllOf(HasSubstr(R"("cover":[{"p")"), HasSubstr(R"("sees":[)")));
  EXPECT_EQ(runWithFlags({"explain", keep, "--at=1.5,0,0.9"}), 0);
  EXPECT_THAT(out, AllOf(HasSubstr("There is full cover at"), HasSubstr("is seen by")));
  EXPECT_EQ(runWithFlags({"explain", keep, "--from=0,0,4", "--to=-6.5,0,-5.6"}), 0);
  EXPECT_THAT(out, AllOf(HasSubstr("hidden from the other by 'keep_walls'"), HasSubstr("No throw")));
}

TEST_F(TacticsCommands, AGraphWithTacticsOfVersion1StillOpensWhole) {
  const std::string sample = sourceFile("testdata/versions/graph-1-tactics.nav.xml");
  const Graph old = readGraphs(sample).at(0);
  EXPECT_FALSE(old.cover.empty());
  EXPECT_FALSE(old.nodes[0].sees.empty());
  std::string text;
  writeGraphDocument({&old, 1}, [&](std::string_view part) { text += part; });
  EXPECT_EQ(text, contentsOf(sample));
}

}  // namespace
}  // namespace navbake::testing
