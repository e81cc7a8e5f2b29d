#include <thread>

#include "bake/cli/command_line_fixture.h"
#include "bake/core/unicode.h"
#include "formats/file/container.h"
#include "formats/map/map_file.h"

namespace navbake::testing {
namespace {

class WorldCommands : public CommandLine {
 public:
  WorldCommands() { scratch.write("parts.cslib", contentsOf(sourceFile("testdata/worlds/two_rooms/parts.cslib"))); }

  [[nodiscard]] std::string zipped(const std::string& files) const {
    EXPECT_EQ(std::system(("cd '" + scratch.path("") + "' && zip -q level.zip " + files).c_str()), 0);
    return scratch.path("level.zip");
  }

  std::string original = contentsOf(sourceFile("testdata/worlds/two_rooms/world"));
  std::string world = scratch.write("world", original);
};

TEST_F(WorldCommands, AWorldTakesItsOwnGraphsAndGivesThemUpAgain) {
  ASSERT_EQ(run({world, "--into", world}), 0) << err;
  EXPECT_EQ(err, "");
  const std::string once = contentsOf(world);
  EXPECT_THAT(once, HasSubstr("</sector>\n  <meta plugin=\"navbake\">\n    <graph version=\"1\" sector=\"hall\""));
  ASSERT_EQ(run({scratch.path(""), "--into", scratch.path("")}), 0) << err;
  EXPECT_EQ(contentsOf(world), once);
  ASSERT_EQ(run({"path", world, "--from=-3,1.5,-1", "--to=104,0,0", "--json"}), 0);
  EXPECT_THAT(out, AllOf(HasSubstr(R"("object":"gate")"), HasSubstr(R"({"name":"yard")"), HasSubstr(R"("length":7.)")));
  ASSERT_EQ(run({"inspect", world, "--json"}), 0);
  EXPECT_THAT(out, AllOf(HasSubstr("\"triangles\": 28,"), HasSubstr("\"sectors\": 2,"), HasSubstr("\"portals\": 2,")));
  ASSERT_EQ(run({"strip", world}), 0);
  EXPECT_EQ(contentsOf(world), original);
  ASSERT_EQ(run({world, "-o", graph}), 0);
  EXPECT_TRUE(passesXmllint("--schema '" + sourceFile("formats/graph/graph.xsd") + "' " + graph));
}

TEST_F(WorldCommands, AnyRunOfBakesIsStrippedToTheOriginalBytes) {
  for (const std::string& bytes : {original, asUtf16(original, true)}) {
    scratch.write("world", bytes);
    for (const auto& [method, form] :
         {std::pair("polygon", "graph"), std::pair("grid", "cel"), std::pair("polygon", "meta"),
          std::pair("waypoints", "graph"), std::pair("polygon", "cel"), std::pair("grid", "graph")}) {
      ASSERT_EQ(run({world, "--into", world, "--method", method, "--embed", form}), 0) << err;
    }
    EXPECT_EQ(readGraphsOfMap(world).size(), 6);
    EXPECT_THAT(decodeText(contentsOf(world)),
                AllOf(HasSubstr("<addon plugin=\"cel.addons.celgraph\" name=\"yard\""), Not(HasSubstr("yard.grid"))));
    ASSERT_EQ(run({"strip", world, "--method", "grid"}), 0);
    EXPECT_EQ(readGraphsOfMap(world).size(), 4);
    ASSERT_EQ(run({"strip", world}), 0);
    EXPECT_TRUE(contentsOf(world) == bytes);
  }
  for (const std::string map : {"<map />", "<map></map>", "<map>\r\n\t<a/>text</map>"}) {
    const std::string file = scratch.write("map.xml", map);
    ASSERT_EQ(run({floor, "--into", file, "--embed", "meta"}), 0);
    ASSERT_EQ(run({"strip", file}), 0);
    EXPECT_EQ(contentsOf(file), map);
  }
}

TEST_F(WorldCommands, AZipKeepsItsOtherEntries) {
  const std::string zip = zipped("world parts.cslib floor.obj");
  ASSERT_EQ(run({zip, "--into", zip}), 0) << err;
  EXPECT_EQ(run({"path", zip, "--from=-3,0,-1", "--to=104,0,0"}), 0);
  EXPECT_EQ(MapFile(zip).archive->read("floor.obj"), contentsOf(floor));
  ASSERT_EQ(run({"strip", zip}), 0);
  EXPECT_EQ(MapFile(zip).bytes, original);
}

TEST_F(WorldCommands, AZipThatEscapesLiesOrIsCutShortIsRefused) {
  const std::string bytes = contentsOf(zipped("world parts.cslib"));
  const auto refusalWith = [&](std::size_t at, const std::string& patch) {
    return refusal({scratch.write("bad.zip", std::string(bytes).replace(at, patch.size(), patch))});
  };
  // An entry of the list at the end has its unpacked size 22 bytes before its name.
  const std::size_t name = bytes.rfind("parts.cslib");
  EXPECT_THAT(refusalWith(name, "../"), HasSubstr("leads out of the archive"));
  EXPECT_THAT(refusalWith(name - 22, "\xf0\xf0\xf0\xf0"), HasSubstr("more than the limit"));
  EXPECT_THAT(refusalWith(name - 22, "\1\1"), HasSubstr("is damaged"));
  EXPECT_THAT(refusal({scratch.write("bad.zip", bytes.substr(0, bytes.size() / 2))}),
              HasSubstr("damaged or cut short"));
}

TEST_F(WorldCommands, NeitherALibraryNorANewerGraphIsOverwritten) {
  EXPECT_THAT(refusal({world, "-o", scratch.path("parts.cslib")}), HasSubstr("is no graph"));
  EXPECT_THAT(refusal({world, "-o", scratch.path("level.zip")}), HasSubstr("no zip"));
  EXPECT_THAT(refusal({"strip", world, "-o", floor}), HasSubstr("named like part of a level"));
  const std::string map =
      scratch.write("map.xml", R"(<m><graph version="2" generator="navbake" method="polygon" agent="default"/></m>)");
  EXPECT_THAT(refusal({floor, "--into", map}), HasSubstr("map.xml:1: the graph here has version 2"));
}

TEST_F(WorldCommands, TwoBakesAtOnceBothLand) {
  const auto bakeBy = [&](const char* method) {
    std::ostringstream sink;
    const std::vector<std::string> words{world, "--into", world, "--method", method};
    EXPECT_EQ(runCommandLine(words, {sink, sink, false}), 0) << sink.str();
  };
  std::thread other(bakeBy, "grid");
  bakeBy("polygon");
  other.join();
  EXPECT_EQ(readGraphsOfMap(world).size(), 4);
}

TEST_F(WorldCommands, AMapThatIsSavedWhileItIsRewrittenIsLeftAlone) {
  AtomicFile file(world);
  const auto edit = [&](const XmlMap&, const TextSink& sink) {
    scratch.write("world", "<world/>");
    sink("<ours/>");
  };
  EXPECT_THROW(rewriteMap(world, file, std::cerr, edit), OutputError);
  EXPECT_EQ(contentsOf(world), "<world/>");
}

TEST_F(WorldCommands, SeveralMeshesAreOneLevelThatVolumesOrNodesDivide) {
  const std::string east =
      scratch.write("east.obj",
                    "o annex\nv 4 0 0\nv 4 0 6\nv 9 0 6\nv 9 0 0\nf 1 2 3 4\n"
                    "o nav_sector_end\nv 7 2 -1\nv 7 2 7\nv 10 2 7\nv 10 2 -1\nv 7 -1 -1\nf 5 6 7 8\nf 5 9 6\n");
  for (const auto& [from, name, border] :
       {std::tuple("volumes", "nav_sector_end", 7), std::tuple("nodes", "annex", 4)}) {
    ASSERT_EQ(run({floor, "--sectors", from, east, "-o", graph}), 0) << err;
    const std::vector<Graph> graphs = readGraphsOfMap(graph);
    ASSERT_EQ(graphs.size(), 2);
    EXPECT_EQ(graphs[1].sector, name);
    EXPECT_NEAR(boundsOf(graphs[1]).lo.x, border, 1e-3);
    EXPECT_EQ(run({"path", graph, "--from=1,0,3", "--to=8,0,3", "--radius=0.9"}), 0);
  }
}

}  // namespace
}  // namespace navbake::testing
