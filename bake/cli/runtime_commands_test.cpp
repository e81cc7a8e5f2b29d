#include "bake/cli/command_line_fixture.h"
#include "bake/tools/export/detour_mesh.h"

namespace navbake::testing {
namespace {

class RuntimeCommands : public CommandLine {
 public:
  void SetUp() override { ASSERT_EQ(run({keep, "-o", graph, "--method", "grid", "--method", "polygon"}), 0) << err; }

  int pathToTheCell(std::vector<std::string> flags) {
    flags.insert(flags.begin(), {"path", graph, "--from=0,0,16", "--to=-6.5,0,-5.6"});
    return run(flags);
  }
};

TEST_F(RuntimeCommands, APackGivesTheSameAnswersAsTheXml) {
  ASSERT_EQ(run({"pack", graph}), 0) << err;
  const std::string pack = scratch.path("graph.navpack");
  const std::string queries = scratch.write("q.txt", "0,0,16 14,7,-11\n15.4,3.4,-4.5 -6.5,0,-5.6\n0,0,16 99,0,0\n");
  for (std::vector<std::string> words :
       {std::vector<std::string>{"inspect", graph, "--json"},
        {"path", graph, "--queries", queries, "--json"},
        {"path", graph, "--queries", queries, "--method", "polygon", "--radius=0.5"}}) {
    const int status = run(words);
    const std::string answer = out;
    words[1] = pack;
    EXPECT_EQ(run(words), status);
    EXPECT_EQ(out, answer);
  }
  EXPECT_THAT(refusal({"pack", graph, "-o", graph}), HasSubstr("would be overwritten"));
  EXPECT_THAT(refusal({"pack", pack}), HasSubstr("would be overwritten"));
  EXPECT_THAT(refusal({"inspect", scratch.write("cut.navpack", contentsOf(pack).substr(0, 99))}),
              HasSubstr("cut.navpack: the pack has 99 bytes"));
}

TEST_F(RuntimeCommands, TheExportLoadsInDetour) {
  ASSERT_EQ(run({"export", graph, "--detour"}), 0) << err;
  EXPECT_THAT(out, HasSubstr("area 16 costs 2"));
  DetourMesh mesh(contentsOf(scratch.path("graph.navmesh")));
  const auto at = [&](Vec3 point) { return mesh.locate(point, 0.5).value_or(DetourMesh::Spot{}); };
  EXPECT_TRUE(mesh.findPath(at({0, 0, 16}), at({14, 7, -11})));
  EXPECT_FALSE(mesh.connections().empty()) << "the tower is reached by a ladder";
  EXPECT_THAT(refusal({"export", graph}), HasSubstr("--detour"));
  EXPECT_THAT(refusal({"export", graph, "--detour", "--method", "grid"}), HasSubstr("Detour needs polygons"));
}

TEST_F(RuntimeCommands, PathTakesAnActorAndChanges) {
  EXPECT_EQ(pathToTheCell({"--json", "--search", "dijkstra", "--bias", "jump=3", "--coarse"}), 0);
  EXPECT_THAT(out, HasSubstr(R"("obstacles":[{"object":"door_cell","open":false)"));
  EXPECT_EQ(pathToTheCell({"--avoid", "door"}), 1);
  EXPECT_EQ(pathToTheCell({"--close", "door_cell", "--partial"}), 1);
  EXPECT_THAT(out, StartsWith("Partial path"));
  EXPECT_EQ(pathToTheCell({"--avoid", "dor"}), 2);
  EXPECT_THAT(err, HasSubstr("did you mean 'door'"));
  EXPECT_EQ(pathToTheCell({"--bias", "jump"}), 2);
  EXPECT_EQ(pathToTheCell({"--close", "door_99"}), 2);
  EXPECT_EQ(pathToTheCell({"--search", "best"}), 2);
}

TEST_F(RuntimeCommands, PathTakesBlocks) {
  EXPECT_EQ(pathToTheCell({"--block=0,0,14,0.5,2"}), 0);
  EXPECT_EQ(pathToTheCell({"--block=0,0,14,0.5,2", "--block=-6.5,0,-5.6,1,2"}), 1);
  EXPECT_THAT(refusal({"path", graph, "--from=0,0,16", "--to=0,0,4", "--block=0,0,14"}), HasSubstr("--block"));
}

TEST_F(RuntimeCommands, TheExamplesRun) {
  const std::string printed = scratch.path("printed.txt");
  ASSERT_EQ(std::system((NAVBAKE_EXAMPLES_DIR "/find_path " + graph + " >" + printed).c_str()), 0);
  EXPECT_THAT(contentsOf(printed), AllOf(HasSubstr("door at point"), HasSubstr("locked out")));
  ASSERT_EQ(run({"pack", graph}), 0);
  ASSERT_EQ(std::system((NAVBAKE_EXAMPLES_DIR "/live_level " + scratch.path("graph.navpack") + " >" + printed).c_str()),
            0);
  EXPECT_THAT(contentsOf(printed), HasSubstr("Stopped at z = 14.9"));
}

}  // namespace
}  // namespace navbake::testing
