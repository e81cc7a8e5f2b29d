// With no flag, no command loses a file, runs a stranger's code or passes a stale graph.
#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>

#include "bake/cli/command_line_fixture.h"
#include "bake/platform/atomic_file.h"
#include "formats/map/map_file.h"

namespace navbake::testing {
namespace {

class Safety : public CommandLine {
 public:
  int verify(std::vector<std::string> flags = {}) {
    flags.insert(flags.begin(), {"verify", floor, graph});
    return run(flags);
  }
  void configure(const std::string& text) { scratch.write("bake.toml", text); }

  std::string map = scratch.write("map.xml", "<map>\n  <entity name=\"guard\"/>\n</map>\n");
};

TEST_F(Safety, EachOutputReplacesItsOwnKindAndNoOther) {
  ASSERT_EQ(run({floor, "-o", graph}), 0);
  const std::vector<std::pair<std::vector<std::string>, std::string>> writers{
      {{floor, "-o"}, "a.xml"},
      {{floor, "--into", map, "-o"}, "b.xml"},
      {{floor, "--shard=1/2", "-o"}, "c"},
      {{floor, "--report"}, "d.json"},
      {{floor, "--depfile"}, "Makefile"},
      {{"strip", map, "-o"}, "e.xml"},
      {{"pack", graph, "-o"}, "f"},
      {{"export", graph, "--detour", "-o"}, "g"},
      {{"view", graph, "-o"}, "h.html"},
      {{"view", graph, "-o"}, "i.svg"},
      {{"view", graph, "-o"}, "j.glb"},
      {{"simulate", graph, "--agents=1", "--replay"}, "k.html"},
      {{"compare", floor, "--method=polygon", "--queries=2", "--save"}, "l.json"},
      {{"compare", floor, "--method=polygon", "--queries=2", "--junit"}, "m.xml"},
      {{"compare", floor, "--method=polygon", "--queries=2", "--markdown"}, "n.md"},
      {{"compare", floor, "--method=polygon", "--queries=2", "--html"}, "o.html"}};
  for (auto [words, name] : writers) {
    words.push_back(scratch.path(name));
    for (const std::string other :
         {"<?xml version=\"1.0\"?>\n<quest/>\n", "{\"name\": 1}", "all: game\n\tcc game.c\n"}) {
      scratch.write(name, other);
      EXPECT_THAT(refusal(words), HasSubstr(name + ": is there already"));
      EXPECT_EQ(contentsOf(words.back()), other);
    }
    scratch.write(name, "");
    EXPECT_EQ(run(words), 0) << err;
    EXPECT_EQ(run(words), 0) << err;
  }
}

TEST_F(Safety, AGraphThatWasCutShortAnywhereIsReplaced) {
  ASSERT_EQ(run({floor, "-o", graph}), 0);
  const std::string whole = contentsOf(graph);
  for (std::size_t size = 1; size < 80; size += 3) {
    scratch.write("graph.xml", whole.substr(0, size));
    EXPECT_EQ(run({floor, "-o", graph}), 0) << size << err;
  }
}

TEST_F(Safety, AReadOnlyFileIsKeptWhoeverBakes) {
  const std::string before = contentsOf(map);
  ::chmod(map.c_str(), 0444);
  EXPECT_EQ(run({floor, "--into", map}), 3);
  EXPECT_EQ(contentsOf(map), before);
}

TEST_F(Safety, AReplacedFileKeepsItsAccessList) {
  constexpr const char* kName = "system.posix_acl_access";
  // Version 2, then tag and rights, and id, for the owner, user 1234, the group, the mask and others.
  const std::array<std::uint32_t, 11> list{2, 0x60001, ~0U, 0x60002, 1234, 0x40004, ~0U, 0x60010, ~0U, 0x40020, ~0U};
  if (::setxattr(map.c_str(), kName, list.data(), sizeof list, 0) != 0) GTEST_SKIP() << "the file system has no ACLs";
  ASSERT_EQ(run({floor, "--into", map}), 0);
  std::array<std::uint32_t, 11> kept{};
  ::getxattr(map.c_str(), kName, kept.data(), sizeof kept);
  EXPECT_EQ(kept, list);
}

TEST_F(Safety, WaitingForALockIsAnnounced) {
  int waits = 0;
  std::optional<FolderLock> first(std::in_place, map, [&] { ++waits; });
  EXPECT_EQ(waits, 0);
  const FolderLock second(map, [&] {
    ++waits;
    first.reset();
  });
  EXPECT_EQ(waits, 1);
}

TEST_F(Safety, AConfigThatWasNotNamedLoadsNoPluginAndWritesNowhereElse) {
  configure("plugin = 'stranger.so'\n[stranger]\nsetting = 1\n");
  for (const std::vector<std::string>& words : {std::vector{floor}, {"explain", floor, "--at=1,0,1"}}) {
    EXPECT_THAT(refusal(words), AllOf(HasSubstr("loads the plugin"), HasSubstr("--config")));
  }
  EXPECT_THAT(refusal({floor, "--config", scratch.path("bake.toml")}), HasSubstr("stranger.so: no such file"));
  const Scratch elsewhere;
  configure("output = '" + elsewhere.path("profile") + "'");
  EXPECT_THAT(refusal({floor}), HasSubstr("outside its own folder"));
  EXPECT_EQ(run({floor, "--config", scratch.path("bake.toml")}), 0);
}

TEST_F(Safety, ABakeIntoAMapTakesOutOnlyTheGraphsOfAnOlderLevel) {
  ASSERT_EQ(run({floor, "--into", map, "--radius=0.3"}), 0);
  ASSERT_EQ(run({floor, "--into", map, "--method=grid"}), 0);
  EXPECT_EQ(readGraphsOfMap(map).size(), 2);
  scratch.write("floor.obj", "v 0 0 0\nv 0 0 3\nv 4 0 3\nv 4 0 0\nf 1 2 3 4\n");
  ASSERT_EQ(run({floor, "--into", map, "--method=grid"}), 0);
  EXPECT_THAT(out, HasSubstr("Took out polygon for 'default'"));
  EXPECT_THAT(readGraphsOfMap(map), ::testing::ElementsAre(::testing::Field(&Graph::method, "grid")));
}

TEST_F(Safety, AFlagIsNoValueAndFalseIsFalse) {
  EXPECT_THAT(refusal({floor, "--report=", "--warnings-as-errors"}), HasSubstr("--report has no value"));
  EXPECT_THAT(refusal({floor, "--report", "--warnings-as-errors"}), HasSubstr("--report needs a value"));
  EXPECT_THAT(refusal({floor, "-o", "-q"}), HasSubstr("-o needs a value"));
  EXPECT_THAT(refusal({floor, "--quiet=maybe"}), HasSubstr("not true or false"));
  EXPECT_EQ(run({floor, "-o", graph, "--exclude=x", "--warnings-as-errors=false", "--quiet=0", "--links=off"}), 0);
  EXPECT_THAT(out, HasSubstr("Baked"));
  EXPECT_THAT(contentsOf(graph), HasSubstr(R"(<input name="links" value="false"/>)"));
}

TEST_F(Safety, ASpreadsheetsErrorIsNoComment) {
  ASSERT_EQ(run({floor, "-o", graph}), 0);
  for (const std::string cell : {"#N/A", "#REF!", "#DIV/0!", "#NAME?", "#NV", "####"}) {
    const std::string queries = scratch.write("queries.csv", "# rows\n#1,0,1,2,0,2\n" + cell + ",0,1,2,0,2\n");
    EXPECT_THAT(refusal({"path", graph, "--queries", queries}), HasSubstr("queries.csv:3"));
  }
}

TEST_F(Safety, ADeepKeyIsRefusedWhateverItsQuotes) {
  for (const std::string part : {R"("#".)", "'='.", R"("\",".)"}) {
    std::string key;
    for (int i = 0; i < 200000; ++i) key += part;
    configure(key + "a = 1\n");
    EXPECT_THAT(refusal({floor}), HasSubstr("nested more than"));
  }
}

TEST_F(Safety, GltfMayWriteIntegersWithPointsButABufferMayNotBeAPipe) {
  const std::array<float, 9> corners{0, 0, 0, 0, 0, 9, 9, 0, 0};
  const std::string buffer = scratch.write("mesh.bin", {reinterpret_cast<const char*>(corners.data()), sizeof corners});
  const std::string level = scratch.write("a.gltf", R"({"asset": {"version": "2.0"}, "scene": 0.0,
      "scenes": [{"nodes": [0.0]}], "nodes": [{"mesh": 0.0}], "meshes": [{"primitives": [{"attributes": {"POSITION": 0e0}}]}],
      "accessors": [{"bufferView": 0.0, "componentType": 5126.0, "count": 3.0, "type": "VEC3"}],
      "bufferViews": [{"buffer": 0.0, "byteLength": 36.0}], "buffers": [{"uri": "mesh.bin", "byteLength": 3.6e1}]})");
  EXPECT_EQ(run({level}), 0) << err;
  ::unlink(buffer.c_str());
  ASSERT_EQ(::mkfifo(buffer.c_str(), 0600), 0);
  EXPECT_THAT(refusal({level}), HasSubstr("mesh.bin: is not an ordinary file"));
}

TEST_F(Safety, RepeatedIdsDoNotHideHowFarColladaUnfolds) {
  std::string bomb;
  std::string decoys;
  for (int i = 0; i < 40; ++i) {
    const std::string node = "<node id='n" + std::to_string(i) + "'>";
    const std::string next = "<instance_node url='#n" + std::to_string(i + 1) + "'/>";
    bomb.append(node).append(next).append(next) += "</node>";
    decoys.append(node) += "</node>";
  }
  const std::string level = scratch.write(
      "a.dae", "<COLLADA><library_nodes>" + bomb + "</library_nodes><library_visual_scenes><visual_scene>" + decoys +
                   "<node><instance_node url='#n0'/></node></visual_scene></library_visual_scenes></COLLADA>");
  EXPECT_THAT(refusal({level}), HasSubstr("unfold to more than"));
}

std::string slabWorld(const std::string& sector, const std::string& more) {
  return "<world><meshfact name='f'><plugin>crystalspace.mesh.loader.factory.genmesh</plugin><params><box>"
         "<min x='0' y='-1' z='0'/><max x='6' y='0' z='6'/></box></params></meshfact><sector name='" +
         sector + "'><meshref name='slab'><factory>f</factory></meshref>" + more + "</world>";
}

TEST_F(Safety, AWorldIsNotBakedThroughWhatCannotBeRead) {
  const std::string sparks = "<meshobj name='sparks'><plugin>crystalspace.mesh.loader.particles</plugin></meshobj>";
  const std::string rest = "</sector><library>gone</library>";
  const std::string world = scratch.write("world", slabWorld("a", sparks + rest));
  EXPECT_EQ(run({world, "--warnings-as-errors"}), 0) << err;
  scratch.write("world", slabWorld("a", "<meshref name='wall'><factory>w</factory></meshref>" + rest));
  EXPECT_THAT(refusal({world}), AllOf(HasSubstr("'wall'"), HasSubstr("'gone'"), HasSubstr("--exclude")));
  EXPECT_EQ(run({world, "--exclude=wall", "--warnings-as-errors"}), 0) << err;
  EXPECT_EQ(run({"inspect", world}), 0);
  scratch.write("world", "<!DOCTYPE world [<!ENTITY wall '<meshref/>'>]>\n" + slabWorld("a", "&wall;</sector>"));
  EXPECT_THAT(refusal({world}), HasSubstr("world:2: the entity '&wall;'"));
}

TEST_F(Safety, ALatin1SectorMatchesItself) {
  const std::string far =
      "</sector><sector name='far'><meshref name='b'><factory>f</factory><move><v x='50'/></move></meshref></sector>";
  const std::string world = scratch.write("world", slabWorld("K\xFC"
                                                             "che",
                                                             far));
  configure("[[link]]\ntype = 'teleport'\nfrom = [1, 0, 1]\nto = [51, 0, 1]\nboth-ways = true\n");
  ASSERT_EQ(run({world, "--into", world, "--embed=cel", "--start=2,0,2", "--warnings-as-errors"}), 0) << err;
  EXPECT_EQ(run({"verify", world, world}), 0) << out;
  EXPECT_EQ(run({"path", world, "--from=55,0,5", "--to=5,0,5", "--to-sector=K\u00FCche"}), 0) << "by the teleport";
}

TEST_F(Safety, VerifyAsksForWhatTheConfigAndTheFlagsSelect) {
  configure("[agents.rat]\nradius = 0.1\n");
  ASSERT_EQ(run({floor, "-o", graph}), 0);
  configure("[agents.rat]\nradius = 0.1\n[agents.ogre]\n");
  EXPECT_EQ(verify(), 1);
  EXPECT_EQ(verify({"--agent=rat"}), 0);
  ASSERT_EQ(run({floor, "-o", graph, "--agent=rat"}), 0);
  EXPECT_EQ(verify(), 0) << out;
  configure("method = ['polygon', 'grid']\n[agents.rat]\nradius = 0.1\n");
  EXPECT_EQ(verify(), 1);
  EXPECT_THAT(out, HasSubstr("grid for 'rat'"));
}

TEST_F(Safety, VerifyTellsAFlagFromALineThatWasDeleted) {
  for (const std::string line :
       {"start = [1, 0, 1]", "links = false", "agent.height = 1.5", "cost.jump = 9", "[agents.a]"}) {
    configure(line);
    ASSERT_EQ(run({floor, "-o", graph, "--radius=0.3"}), 0) << err;
    EXPECT_EQ(verify(), 0) << line << out;
    configure("");
    EXPECT_EQ(verify(), 1) << line;
  }
}

TEST_F(Safety, VerifyMissesEvenOneEdge) {
  ASSERT_EQ(run({keep, "-o", graph}), 0);
  std::string text = contentsOf(graph);
  const std::size_t edge = text.rfind("<edge ", text.find("type=\"walk\""));
  scratch.write("graph.xml", text.erase(edge, text.find('\n', edge) - edge));
  EXPECT_EQ(run({"verify", keep, graph}), 1);
  EXPECT_THAT(out, HasSubstr("and has only"));
}

TEST_F(Safety, ASectorsBorderIsNoWall) {
  const std::string level = scratch.write("two.obj",
                                          "o a\nv 0 0 0\nv 0 0 20\nv 8 0 20\nv 8 0 0\nf 1 2 3 4\n"
                                          "o b\nv 16 0 20\nv 16 0 0\nf 4 3 5 6\n");
  for (const std::string method : {"visibility", "voronoi", "grid"}) {
    ASSERT_EQ(run({level, "-o", graph, "--sectors=nodes", "--method", method}), 0);
    ASSERT_EQ(run({"path", graph, "--from=7,0,19", "--to=9,0,19", "--json"}), 0);
    EXPECT_THAT(out, HasSubstr("\"length\":2.0,")) << method;
  }
}

}  // namespace
}  // namespace navbake::testing
