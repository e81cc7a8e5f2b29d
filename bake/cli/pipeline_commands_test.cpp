#include "bake/cli/command_line_fixture.h"
#include "bake/cli/depfile.h"
#include "formats/file/json.h"

namespace navbake::testing {
namespace {

namespace fs = std::filesystem;

class Pipeline : public CommandLine {
 public:
  /// Faces outward, from x to x + size and z to z + size.
  static std::string boxAt(double x, double z, double size, double bottom, double top) {
    std::ostringstream text;
    for (const double y : {bottom, top}) {
      for (const auto& [dx, dz] : {std::pair(0, 0), std::pair(0, 1), std::pair(1, 1), std::pair(1, 0)}) {
        text << "v " << x + dx * size << ' ' << y << ' ' << z + dz * size << '\n';
      }
    }
    return text.str() + "f -4 -3 -2 -1\nf -5 -6 -7 -8\nf -8 -7 -3 -4\nf -7 -6 -2 -3\nf -6 -5 -1 -2\nf -5 -8 -4 -1\n";
  }

  /// A yard of 100 m with a crate, and enough triangles buried under it to divide it into tiles.
  std::string yardWith(double crateX, const std::string& more = "") {
    std::string text = more + "o yard\n" + boxAt(-50, -50, 100, -1, 0) + "o crate\n" + boxAt(crateX, 30, 1, 0, 0.8);
    text += "o buried\n";
    for (int i = 0; i < 1600; ++i) text += boxAt(-49 + 2.4 * (i % 40), -49 + 0.06 * i, 0.1, -0.6, -0.5);
    return scratch.write("yard.obj", text);
  }

  /// Bakes with the cache, requires the bytes of a bake without it, and returns the counts of tiles.
  Json bakeCached(const std::string& level, const std::string& flag = "--quiet") {
    EXPECT_EQ(run({level, flag, "-o", plain}), 0) << err;
    EXPECT_EQ(run({level, flag, "-o", graph, "--cache", cache, "--report", report}), 0) << err;
    EXPECT_TRUE(contentsOf(graph) == contentsOf(plain));
    return Json::parse(contentsOf(report))["levels"][0]["tiles"];
  }

  std::vector<std::string> mergeWords(const std::string& level, const std::string& flag = "--quiet") {
    std::vector<std::string> words{"merge", level};
    for (const std::string number : {"1", "2", "3"}) {
      words.push_back(scratch.path(number + ".navshard"));
      EXPECT_EQ(run({level, flag, "--shard", number + "/3", "-o", words.back()}), 0) << err;
    }
    words.insert(words.end(), {flag, "-o", graph});
    return words;
  }

  std::string plain = scratch.path("plain.xml");
  std::string cache = scratch.path("cache");
  std::string report = scratch.path("report.json");
};

TEST_F(Pipeline, AMovedCrateRebuildsOneTileAndGivesTheSameBytes) {
  const Json cold = bakeCached(yardWith(30));
  EXPECT_EQ(cold["cached"], 0);
  EXPECT_GE(cold["built"], 4);
  EXPECT_EQ(bakeCached(yardWith(30))["built"], 0);
  constexpr int kStages = 4;  // of one tile: surface, brinks, links and annotations
  EXPECT_EQ(bakeCached(yardWith(31))["built"], kStages);
  EXPECT_EQ(bakeCached(yardWith(31, "o early\n" + boxAt(34, 34, 1, 0, 1)))["built"], kStages)
      << "though it renumbers objects";
  EXPECT_EQ(bakeCached(yardWith(31), "--radius=0.5")["cached"], 0);
  EXPECT_EQ(bakeCached(yardWith(31), "--method=visibility")["built"], 1) << "only the annotations are the method's own";
}

TEST_F(Pipeline, ATileIsRebuiltWhenWallsOutsideItMakeItSolid) {
  // The lid alone is a roof. With the far walls, all under it is inside a solid.
  const std::string shell = "o outside\n" + boxAt(210, 0, 1, 0, 1) + "o shell\n" + boxAt(-200, -200, 400, -2, 9);
  const std::string lid = shell.substr(0, shell.rfind("f -5 -6"));
  bakeCached(yardWith(30, lid));
  const std::string roofed = contentsOf(graph);
  EXPECT_GE(bakeCached(yardWith(30, shell))["built"], 4);
  EXPECT_LT(contentsOf(graph).size(), roofed.size());
}

TEST_F(Pipeline, TilesOfOneSettingDoNotServeAnotherOfTheSameValue) {
  const std::string level = scratch.write("ledge.obj", boxAt(-9, -9, 18, -1, 0) + boxAt(0, 0, 4, 0, 1.8));
  bakeCached(level, "--acceleration=2");
  bakeCached(level, "--mantle-height=2");
  EXPECT_THAT(contentsOf(graph), HasSubstr("kind=\"mantle\""));
}

TEST_F(Pipeline, AGraphIsStaleWhenAGroupMovesToAnotherObjectOfTheSameName) {
  const auto slabs = [&](const std::string& first, const std::string& second) {
    return scratch.write("slabs.obj",
                         "o slab\n" + first + boxAt(0, 0, 9, -1, 0) + "o slab\n" + second + boxAt(20, 0, 9, -1, 0));
  };
  ASSERT_EQ(run({slabs("g mud\n", "g\n"), "-o", graph}), 0) << err;
  EXPECT_EQ(run({"verify", slabs("", "g mud\n"), graph}), 1);
  EXPECT_THAT(out, HasSubstr("stale"));
}

TEST_F(Pipeline, SettingsOfLinksDoNotMakeAGraphWithoutLinksStale) {
  scratch.write("bake.toml", "min-margin = 0.1\nlinks = false\n");
  ASSERT_EQ(run({floor, "-o", graph}), 0) << err;
  EXPECT_EQ(run({"verify", floor, graph}), 0) << out;
}

TEST_F(Pipeline, VerifyRepeatsAFlagThatTurnedASettingOfTheConfigOff) {
  scratch.write("bake.toml", "min-margin = 0.1\n[agent]\ngap = 0.3\nmantle-height = 2\n");
  for (const std::string flag : {"--min-margin", "--gap", "--mantle-height"}) {
    ASSERT_EQ(run({floor, "-o", graph, flag, "0"}), 0) << err;
    EXPECT_EQ(run({"verify", floor, graph}), 0) << out;
  }
}

TEST_F(Pipeline, DamagedSwappedAndMissingTilesAreBuiltAgain) {
  bakeCached(yardWith(30));
  const std::vector<fs::path> files(fs::directory_iterator(cache), {});
  ASSERT_GE(files.size(), 4);
  fs::copy_file(files[0], files[1], fs::copy_options::overwrite_existing);
  fs::resize_file(files[0], 20);
  std::fstream(files[2], std::ios::in | std::ios::out).seekp(60) << "damage";
  fs::remove(files[3]);
  EXPECT_EQ(bakeCached(yardWith(30))["built"], 4);
  EXPECT_EQ(bakeCached(yardWith(30))["built"], 0);
}

TEST_F(Pipeline, ShardsMergeIntoTheBytesOfOneRun) {
  for (const std::string& level : {yardWith(30), keep, sourceFile("testdata/worlds/two_rooms")}) {
    ASSERT_EQ(run(mergeWords(level, "--crouch")), 0) << err;
    ASSERT_EQ(run({level, "--crouch", "-o", plain}), 0);
    EXPECT_TRUE(contentsOf(graph) == contentsOf(plain)) << level;
  }
}

TEST_F(Pipeline, MergeNamesAShardThatIsMissingRepeatedDamagedOrFromOtherInputs) {
  const std::vector<std::string> whole = mergeWords(yardWith(30));
  const auto with = [&](std::size_t place, const std::string& word) {
    std::vector<std::string> words = whole;
    words[place] = word;
    return refusal(words);
  };
  EXPECT_THAT(with(4, "--links"), HasSubstr("shard 3/3 is missing"));
  EXPECT_THAT(with(4, whole[3]), HasSubstr("give each shard of one bake once"));
  EXPECT_THAT(with(5, "--step=0.3"), HasSubstr("1.navshard: shard 1/3 is from other inputs: the settings"));
  const std::string second = contentsOf(whole[3]);
  for (const std::size_t size : {std::size_t{0}, std::size_t{30}, second.size() / 2, second.size() - 1}) {
    EXPECT_THAT(with(3, scratch.write("cut.navshard", second.substr(0, size))),
                HasSubstr("cut.navshard: the shard is damaged"));
  }
  ASSERT_EQ(run({floor, "--shard=2/3", "-o", whole[3]}), 0);
  EXPECT_THAT(refusal(whole), HasSubstr("2.navshard: shard 2/3 is from other inputs: the level"));
  EXPECT_FALSE(fs::exists(graph));
  for (const char* share : {"0/3", "4/3", "2", "1.5/3", "1/99999"}) {
    EXPECT_THAT(refusal({floor, "--shard", share, "-o", graph}), HasSubstr("is not I/N"));
  }
}

TEST_F(Pipeline, AnUnchangedResultLeavesTheFileUntouched) {
  ASSERT_EQ(run({floor, "-o", graph}), 0);
  const auto old = fs::last_write_time(graph) - std::chrono::hours(1);
  fs::last_write_time(graph, old);
  ASSERT_EQ(run({floor, "-o", graph}), 0);
  EXPECT_EQ(fs::last_write_time(graph), old);
  ASSERT_EQ(run({floor, "-o", graph, "--radius=0.3"}), 0);
  EXPECT_GT(fs::last_write_time(graph), old);
}

TEST_F(Pipeline, TheDepfileListsTheLevelItsBuffersAndTheConfig) {
  const std::array<float, 9> corners{0, 0, 0, 0, 0, 9, 9, 0, 0};
  scratch.write("mesh.bin", {reinterpret_cast<const char*>(corners.data()), sizeof corners});
  const std::string level =
      scratch.write("a $b#.gltf", R"({"asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0]}],
      "nodes": [{"mesh": 0}], "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
      "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
      "bufferViews": [{"buffer": 0, "byteLength": 36}], "buffers": [{"uri": "mesh.bin", "byteLength": 36}]})");
  const std::string config = scratch.write("bake.toml", "");
  ASSERT_EQ(run({level, "-o", graph, "--depfile", scratch.path("graph.d")}), 0) << err;
  EXPECT_THAT(contentsOf(scratch.path("graph.d")),
              StartsWith(graph + ": \\\n  " + scratch.path("a\\ $$b\\#.gltf") + " \\\n  " + config + " \\\n  " +
                         scratch.path("mesh.bin") + "\n"));
  EXPECT_THAT(refusal({floor, "--depfile", floor}), HasSubstr("would be overwritten"));
  EXPECT_THAT(refusal({floor, "-o", graph, "--report", graph}), HasSubstr("is no report"));
  EXPECT_THAT(refusal({floor, "-o", report, "--report", report}), HasSubstr("two results"));
  EXPECT_THAT(contentsOf(graph), StartsWith("<?xml"));
  EXPECT_THAT(refusal({floor, "-o", graph, "--report", config}), HasSubstr("would be overwritten"));
  EXPECT_EQ(contentsOf(config), "");
  EXPECT_THAT(refusal({level, "-o", graph, "--report", scratch.path("mesh.bin")}), HasSubstr("mesh.bin: is"));
  Reporter silent;
  EXPECT_EQ(makeRule(floor, {floor}, silent), floor + ":\n") << "a map that is baked into does not depend on itself";
}

TEST_F(Pipeline, OneBadLevelOfManyDoesNotStopTheOthers) {
  const std::string bad = scratch.write("bad.obj", "v 0 0 zero\n");
  EXPECT_EQ(run({"--each", floor, bad, keep, "--output-dir", scratch.path("out"), "--report", report, "-q"}), 2);
  EXPECT_EQ(out, "");
  EXPECT_THAT(err, StartsWith("error: " + bad + ":1"));
  const Json levels = Json::parse(contentsOf(report))["levels"];
  EXPECT_EQ(levels[0]["graphs"][0]["nodes"], 1);
  EXPECT_EQ(levels[1]["status"], 2);
  EXPECT_EQ(levels[2]["output"], scratch.path("out/keep.nav.xml"));
  EXPECT_TRUE(fs::exists(scratch.path("out/keep.nav.xml")));
}

TEST_F(Pipeline, AFolderWithNoWorldFailsOnlyItself) {
  fs::create_directory(scratch.path("empty"));
  EXPECT_EQ(run({"--each", scratch.path("empty"), floor, "--report", report}), 2);
  const Json levels = Json::parse(contentsOf(report))["levels"];
  EXPECT_THAT(levels[0]["error"], HasSubstr("holds no file called 'world'"));
  EXPECT_EQ(levels[1]["status"], 0);
}

TEST_F(Pipeline, ABadConfigFailsOnlyItsOwnLevelAndIsInTheReport) {
  fs::create_directory(scratch.path("x"));
  const std::string config = scratch.write("x/bake.toml", "[agent]\nradiuz = 0.3\n");
  const std::string first = scratch.write("x/x.obj", contentsOf(floor));
  EXPECT_EQ(run({"--each", first, floor, "--report", report}), 2);
  const Json levels = Json::parse(contentsOf(report))["levels"];
  EXPECT_THAT(levels[0]["error"], HasSubstr("radiuz"));
  EXPECT_EQ(levels[1]["status"], 0);
  EXPECT_EQ(run({first, "--report", report}), 2);
  EXPECT_EQ(Json::parse(contentsOf(report))["levels"].size(), 1);
  EXPECT_THAT(refusal({"--each", floor, first, "--report", config}), HasSubstr("would be overwritten"));
  EXPECT_THAT(contentsOf(config), HasSubstr("radiuz"));
}

TEST_F(Pipeline, AReportOrDepfileNeverReplacesAMapOrAShard) {
  const std::string map = scratch.write("map.xml", "<map/>");
  EXPECT_THAT(refusal({floor, "--into", map, "-o", graph, "--depfile", map}), HasSubstr("would be overwritten"));
  scratch.write("bake.toml", "into = 'map.xml'");
  EXPECT_THAT(refusal({floor, "-q", "-o", graph, "--report", map}), HasSubstr("is no report"));
  EXPECT_EQ(contentsOf(map), "<map/>");
  fs::remove(scratch.path("bake.toml"));
  std::vector<std::string> words = mergeWords(floor);
  const std::string shard = words[2];
  words.insert(words.end(), {"--report", shard});
  EXPECT_THAT(refusal(words), HasSubstr("would be overwritten"));
  words.back() = report;
  EXPECT_EQ(run(words), 0) << err;
}

TEST_F(Pipeline, TheDepfileNamesFilesAsTheyWereGivenAndRefusesWhatMakeWouldMisread) {
  fs::create_directory(scratch.path("label=linux"));
  const std::string level = scratch.write("label=linux/a.obj", contentsOf(floor));
  Reporter silent;
  const fs::path before = fs::current_path();
  fs::current_path(scratch.path("label=linux"));
  const std::string rule = makeRule("out", {level, "../floor.obj"}, silent);
  fs::current_path(before);
  EXPECT_EQ(rule, "out: \\\n  ../floor.obj \\\n  a.obj\n../floor.obj:\na.obj:\n");
  EXPECT_THAT(refusal({level, "-o", graph, "--depfile", scratch.path("a.d")}), HasSubstr("misread the '=' in"));
  EXPECT_FALSE(fs::exists(graph));
}

TEST_F(Pipeline, WarningsAsErrorsWriteNothing) {
  EXPECT_EQ(run({floor, "-o", graph, "--start=1,0,1", "--start=90,0,90", "--warnings-as-errors", "--report", report}),
            1);
  EXPECT_FALSE(fs::exists(graph));
  EXPECT_THAT(Json::parse(contentsOf(report))["levels"][0]["warnings"][0], HasSubstr("start"));
  EXPECT_EQ(run({floor, "-o", graph, "--warnings-as-errors"}), 0);
}

TEST_F(Pipeline, AStopLeavesTheOldResultAndNoOtherFile) {
  scratch.write("graph.xml", "<navigation>");
  const std::atomic<bool> stop = true;
  std::ostringstream printed;
  const std::vector<std::string> words{floor, "-o", graph, "--report", report};
  EXPECT_EQ(runCommandLine(words, {printed, printed, false, &stop}), kStoppedStatus);
  EXPECT_EQ(contentsOf(graph), "<navigation>");
  EXPECT_EQ(scratch.fileCount(), 2);
}

}  // namespace
}  // namespace navbake::testing
