// What version 0.1 wrote of testdata/versions/0.1/yard.obj still serves.
#include "bake/cli/command_line_fixture.h"
#include "formats/graph/read_graph.h"

namespace navbake::testing {
namespace {

class Released : public CommandLine {
 public:
  static std::string stored(const std::string& name) { return sourceFile("testdata/versions/0.1/" + name); }

  std::string yard = stored("yard.obj");
};

TEST_F(Released, ItsGraphAndItsMapAreFreshAndSound) {
  EXPECT_EQ(run({"verify", yard, stored("yard.nav.xml")}), 0) << out;
  EXPECT_THAT(out, HasSubstr("26 nodes, 77 edges"));
  EXPECT_EQ(run({"verify", yard, stored("map.xml")}), 0) << out;
}

TEST_F(Released, ItsGraphIsStaleOnceTheLevelChanges) {
  const std::string edited = scratch.write("yard.obj", contentsOf(yard) + "v 20 0 0\nv 20 0 1\nv 21 0 0\nf -3 -2 -1\n");
  EXPECT_EQ(run({"verify", edited, stored("yard.nav.xml")}), 1);
  EXPECT_THAT(out, HasSubstr("the level has changed"));
}

TEST_F(Released, ItsMethodsAreSearchedAsTheyWere) {
  const std::vector<Graph> graphs = readGraphs(stored("yard.nav.xml"));
  EXPECT_EQ(routingOf(graphs.at(0)), Routing::kOverGround);
  EXPECT_EQ(routingOf(graphs.at(1)), Routing::kByCorners);
  ASSERT_EQ(run({"path", stored("yard.nav.xml"), "--from=1,0,6", "--to=10,0,4"}), 0);
  EXPECT_THAT(out, AllOf(HasSubstr("length 9.242"), HasSubstr("door 'leaf'")));
}

TEST_F(Released, ItsBaselineIsStillHeldAgainst) {
  const std::vector<std::string> words{"compare",      yard,         "--method=polygon",
                                       "--queries=20", "--baseline", stored("baseline.json")};
  EXPECT_EQ(run(words), 0) << out << err;
}

TEST_F(Released, ANewGraphIsStaleOnceAGroupThatARuleMayNameIsRenamed) {
  std::string text = contentsOf(yard);
  const std::string level = scratch.write("yard.obj", text);
  ASSERT_EQ(run({level, "-o", graph}), 0);
  EXPECT_EQ(run({"verify", level, graph}), 0);
  scratch.write("yard.obj", text.replace(text.find("door_yard"), 9, "door_east"));
  EXPECT_EQ(run({"verify", level, graph}), 1);
  EXPECT_THAT(out, HasSubstr("has another name"));
}

}  // namespace
}  // namespace navbake::testing
