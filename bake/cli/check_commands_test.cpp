#include "bake/cli/command_line_fixture.h"
#include "formats/file/json.h"

namespace navbake::testing {
namespace {

class CheckCommands : public CommandLine {
 public:
  std::string config(const std::string& text) { return scratch.write("own.toml", text); }
  int verifyKeepWith(const std::string& text) { return run({"verify", keep, graph, "--config", config(text)}); }

  std::string rooms = scratch.write("rooms.obj", contentsOf(sourceFile("testdata/rooms.obj")));
  /// The demo level's cell door is then no door, but a slab in its doorway.
  std::string closingTheCell = "[tags.door]\nnames = ['door_gate', 'door_hall']\n";
};

TEST_F(CheckCommands, VerifyNeedsNoneOfTheBakesFlagsAgain) {
  ASSERT_EQ(
      run({rooms, "-o", graph, "--radius=0.3", "--start=3,0,0", "--no-links", "--method=grid", "--grid-spacing=2"}), 0);
  EXPECT_EQ(run({"verify", rooms, graph}), 0) << out;
  EXPECT_EQ(run({"verify", rooms, graph, "--strict"}), 1);
  EXPECT_THAT(out, AllOf(HasSubstr("radius was 0.3, and is now 0.4"), HasSubstr("the starts have changed"),
                         HasSubstr("the file lacks this graph")));
}

TEST_F(CheckCommands, VerifySaysWhatIsStale) {
  ASSERT_EQ(run({rooms, "-o", graph}), 0);
  EXPECT_EQ(
      run({"verify", rooms, graph, "--config", config("[cost]\njump = 9\n[[area]]\nobjects = ['floor']\ncost = 2")}),
      1);
  EXPECT_THAT(out, AllOf(HasSubstr("cost.jump was 3, and is now 9"), HasSubstr("an [[area]]")));
  scratch.write("rooms.obj", contentsOf(rooms) + "o plank\nv 0 0 -1\nv 0 2 -1\nv 0 2 1\nv 0 0 1\nf -4 -3 -2 -1\n");
  EXPECT_EQ(run({"verify", rooms, graph, "--json"}), 1);
  const Json faults = Json::parse(out)["graphs"][0]["faults"];
  EXPECT_THAT(faults.front()["message"], HasSubstr("the level has changed"));
  EXPECT_THAT(faults.at(1)["message"], HasSubstr("'plank'"));
  EXPECT_NEAR(faults.at(1)["at"][0].get<double>(), 0, 0.7);
}

TEST_F(CheckCommands, VerifyChecksRoutesThatAreRequiredOrForbidden) {
  ASSERT_EQ(run({keep, "-o", graph}), 0);
  const std::string cell = "[[route]]\nname = 'cell'\nto = [-6.5, 0, -5.6]\n";
  EXPECT_EQ(verifyKeepWith(cell + cell +
                           "forbid = true\nwithout = 'door_cell'\n[[route]]\nfrom = 'start'\nto = 'waypoint_*'"),
            0)
      << out;
  EXPECT_EQ(verifyKeepWith(cell + "forbid = true\nwithout = 'door_hall'"), 1);
  EXPECT_THAT(out, HasSubstr("own.toml:1: the route 'cell': there is a route of"));
  EXPECT_EQ(verifyKeepWith(cell + "radius = 0.8"), 1);
  EXPECT_THAT(out, HasSubstr("there is no route from 'start' at 0,0.5,16 to the point at -6.5,0,-5.6"));
  EXPECT_EQ(verifyKeepWith(cell + "max-length = 10"), 1);
  EXPECT_EQ(verifyKeepWith("[[route]]\nto = 'valut'\nforbid = true"), 1) << "a slip must not pass for ever";
  EXPECT_THAT(out, HasSubstr("no marker or object is named 'valut'"));
  EXPECT_EQ(verifyKeepWith("[[route]]\nto = [0, 6, 4]"), 1) << "the yard below is not that place";
  EXPECT_EQ(verifyKeepWith(cell + "methods = 'poligon'"), 2);
  EXPECT_THAT(refusal({"verify", keep, graph, "--config", config("[[route]]\nfrom = 'a'")}), HasSubstr("own.toml:1"));
}

TEST_F(CheckCommands, EveryReportOfCompareGivesTheOneVerdict) {
  const std::string summary = scratch.path("summary.md");
  const std::string junit = scratch.path("junit.xml");
  const auto expect = [&](int status, std::vector<std::string> words) {
    words.insert(words.begin(), {"compare", rooms, "--method=polygon", "--queries=5", "--json", "--markdown", summary,
                                 "--junit", junit});
    EXPECT_EQ(run(words), status) << err;
    EXPECT_EQ(Json::parse(out)["ok"], status == 0);
    EXPECT_EQ(contentsOf(summary).find("All checks pass") != std::string::npos, status == 0);
    EXPECT_EQ(contentsOf(junit).find(" message=") == std::string::npos, status == 0);
  };
  ASSERT_EQ(run({rooms}), 0);
  expect(0, {"--verify"});
  expect(2, {"--baseline", scratch.path("missing.json")});
  expect(0, {});
  expect(3, {"--save", scratch.path("no/folder.json")});
  expect(2, {"--seed=1.5"});
  EXPECT_EQ(run({"compare", rooms, "--save", scratch.path("both"), "--junit", scratch.path("./both")}), 2);
  scratch.write("rooms.obj", contentsOf(rooms) + "v 50 0 0\nv 50 1 0\nv 51 0 0\nf -3 -2 -1\n");
  expect(0, {});
  expect(1, {"--verify"});
  EXPECT_THAT(contentsOf(summary), HasSubstr("the level has changed"));
}

TEST_F(CheckCommands, CompareRecommendsTheSmallestGraphThatServesAndPasses) {
  ASSERT_EQ(run({"compare", rooms, "--json", "--method=grid", "--method=polygon"}), 0);
  EXPECT_EQ(Json::parse(out)["recommended"][rooms],
            (Json{{"method", "polygon"}, {"reason", "grid has a larger graph"}}));
  const Json result = Json::parse(out)["results"][0];
  EXPECT_GE(result["worst_query_microseconds"], result["query_microseconds"]);
  EXPECT_EQ(run({"compare", rooms, "--json", "--method=grid", "--method=polygon", "--config",
                 config("[compare.polygon]\nmax-nodes = 1")}),
            1);
  EXPECT_EQ(Json::parse(out)["recommended"][rooms]["method"], "grid");
}

TEST_F(CheckCommands, AListingChangesOnlyNearAnEdit) {
  const auto listing = [&](std::vector<std::string> words) {
    words.insert(words.end(), {keep, "-o", graph});
    EXPECT_EQ(run(words) + run({"inspect", graph, "--list"}), 0);
    std::vector<std::string> lines;
    std::istringstream text(out);
    for (std::string line; std::getline(text, line);) lines.push_back(line);
    return lines;
  };
  const std::vector<std::string> before = listing({});
  ASSERT_TRUE(std::ranges::is_sorted(before));
  std::vector<std::string> lost;
  std::ranges::set_difference(before, listing({"--config", config(closingTheCell)}), std::back_inserter(lost));
  EXPECT_THAT(lost, ::testing::Contains(AllOf(StartsWith("door "), HasSubstr("'door_cell'"))));
  EXPECT_LT(lost.size(), before.size() / 20);
}

TEST_F(CheckCommands, ClosingADoorwayTurnsTheBaselineRedAndExplainNamesTheObject) {
  const std::string baseline = scratch.path("baseline.json");
  ASSERT_EQ(run({"compare", keep, "--save", baseline}), 0) << out;
  EXPECT_EQ(run({"compare", keep, "--baseline", baseline}), 0) << out;
  EXPECT_EQ(run({"compare", keep, "--baseline", baseline, "--config", config(closingTheCell)}), 1);
  EXPECT_THAT(out, AllOf(HasSubstr("FAILED polygon: solved is 9"), HasSubstr("there is no route from")));
  EXPECT_EQ(run({"explain", keep, "--from=0,0,16", "--to=-6.5,0,-5.6", "--json", "--config", config(closingTheCell)}),
            1);
  EXPECT_EQ(Json::parse(out)["reasons"][0]["object"], "door_cell");

  const std::string closed = scratch.path("closed.xml");
  ASSERT_EQ(run({keep, "-o", graph}) + run({keep, "-o", closed, "--config", config(closingTheCell)}), 0);
  EXPECT_EQ(run({"diff", graph, closed}), 0);
  EXPECT_THAT(out, AllOf(HasSubstr("Ground lost"), HasSubstr("door 'door_cell' at")));
  EXPECT_EQ(run({"diff", graph, closed, "--fail-on-loss"}), 1);
  EXPECT_EQ(run({"diff", closed, graph, "--fail-on-loss", "--json"}), 0);
}

TEST_F(CheckCommands, CompareMeasuresEachMethodAndTimingsGateNothingUnlessAsked) {
  ASSERT_EQ(run({"compare", rooms, "--json", "--queries=40"}), 0) << out;
  Json json = Json::parse(out);
  ASSERT_EQ(json["results"].size(), 4);
  for (Json& result : json["results"]) {
    EXPECT_EQ(result["solved"], 100);
    EXPECT_EQ(result["covered"], 100);
    EXPECT_EQ(result["invalid_edges"], 0);
    EXPECT_NEAR(result["ratio_mean"].get<double>(), 1, 0.001) << "there is one way round";
    result["bake_seconds"] = 1e-6;
  }
  EXPECT_GT(json["results"][3]["ratio_unsmoothed"], 1.03);
  const std::string baseline = scratch.write("baseline.json", json.dump());
  const auto against = [&](const std::string& text) {
    return run({"compare", rooms, "--queries=40", "--baseline", baseline, "--config", config(text)});
  };
  EXPECT_EQ(against(""), 0);
  EXPECT_EQ(against("[compare]\nbake-time-growth = 50"), 1);
  EXPECT_EQ(against("[compare]\nmax-nodes = 40"), 1);
  EXPECT_THAT(out, AllOf(HasSubstr("FAILED grid: nodes is"), Not(HasSubstr("FAILED polygon"))));
  EXPECT_EQ(against("[compare]\nmax-nodes = 40\n[compare.grid]\nmax-nodes = false"), 0);
  EXPECT_EQ(against("[compare]\nmax-node = 40"), 2);
  EXPECT_THAT(err, HasSubstr("did you mean 'compare.max-nodes'"));
  EXPECT_EQ(against("[compare.gird]\nmax-nodes = 40"), 2);
}

TEST_F(CheckCommands, ABaselineOfSomethingElseSaysSo) {
  const std::string baseline = scratch.path("baseline.json");
  ASSERT_EQ(run({"compare", rooms, "--queries=9", "--save", baseline}), 0);
  EXPECT_EQ(run({"compare", rooms, "--queries=9", "--baseline", baseline, "--radius=0.39"}), 1);
  EXPECT_THAT(out, HasSubstr("made with other settings: radius was not set and is '0.39'"));
  const std::string saved = contentsOf(baseline);
  EXPECT_EQ(run({"compare", "missing.obj", "--save", baseline}), 2);
  EXPECT_EQ(contentsOf(baseline), saved);
  scratch.write("rooms.obj", "v 0 9 0\nv 0 9 6\nv 4 9 6\nv 4 9 0\nf 1 2 3 4\n");
  EXPECT_EQ(run({"compare", rooms, "--queries=9", "--baseline", baseline}), 1);
  EXPECT_THAT(out, HasSubstr("queries is 0, and was 9"));
  EXPECT_EQ(run({"compare", floor, "--baseline", baseline}), 1);
  EXPECT_THAT(out, AllOf(HasSubstr("made with other levels"), HasSubstr("which was not compared")));
  EXPECT_THAT(refusal({"compare", floor, "--baseline", scratch.write("cut.json", contentsOf(baseline).substr(0, 99))}),
              AllOf(HasSubstr("cut.json: is no baseline"), HasSubstr("line")));
}

TEST_F(CheckCommands, ALevelThatFailsHidesNoOtherAndNamesStayText) {
  const std::string odd = scratch.write("a\"b&c<i>|*.obj", contentsOf(floor));
  const std::vector<std::string> reports{scratch.path("r.md"), scratch.path("r.xml"), scratch.path("r.html")};
  EXPECT_EQ(run({"compare", scratch.write("bad.obj", "f 1 2 3\n"), odd, "--queries=9", "--markdown", reports[0],
                 "--junit", reports[1], "--html", reports[2]}),
            2);
  EXPECT_THAT(out, AllOf(HasSubstr("FAILED"), HasSubstr("visibility")));
  EXPECT_THAT(contentsOf(reports[0]), AllOf(HasSubstr("a\"b&#38;c&#60;i&#62;&#124;&#42;.obj"), HasSubstr("| grid |")));
  EXPECT_TRUE(passesXmllint(reports[1]));
  EXPECT_THAT(contentsOf(reports[1]), AllOf(HasSubstr("errors=\"1\""), HasSubstr("name=\"voronoi\"")));
  EXPECT_THAT(contentsOf(reports[2]),
              AllOf(HasSubstr("a&quot;b&amp;c&lt;i&gt;"), Not(HasSubstr("<i>")), HasSubstr("<svg class=\"plan\"")));
}

}  // namespace
}  // namespace navbake::testing
