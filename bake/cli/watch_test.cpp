#include <thread>

#include "bake/cli/command_line_fixture.h"

namespace navbake::testing {
namespace {

class Watching : public CommandLine {
 public:
  void watch(const std::string& path) {
    level_ = path;
    watcher_ = std::thread([this] {
      std::ostringstream ignored;
      status_ =
          runCommandLine({{level_, "--watch", "-o", graph, "--report", report}}, {ignored, ignored, false, &stop_});
    });
  }

  void TearDown() override {
    stop_ = true;
    watcher_.join();
    EXPECT_EQ(status_, kStoppedStatus);
  }

  /// The limit only ends a test that would hang.
  static bool comesTrue(const std::function<bool()>& holds) {
    for (int tries = 0; tries < 6000 && !holds(); ++tries) std::this_thread::sleep_for(std::chrono::milliseconds(10));
    return holds();
  }

  bool catchesUp() {
    EXPECT_EQ(run({level_, "-o", scratch.path("plain.xml")}), 0) << err;
    return comesTrue([&] { return contentsOf(graph) == contentsOf(scratch.path("plain.xml")); });
  }

  std::string report = scratch.path("report.json");

 private:
  std::string level_;
  std::atomic<bool> stop_ = false;
  int status_ = 0;
  std::thread watcher_;
};

TEST_F(Watching, EachSaveOfTheLevelOrOfANewConfigGivesThePlainGraph) {
  watch(floor);
  ASSERT_TRUE(catchesUp());
  scratch.write("floor.obj", "v 0 0 0\nv 0 0 16\nv 4 0 16\nv 4 0 0\nf 1 2 3 4\n");
  EXPECT_TRUE(catchesUp());
  scratch.write("bake.toml", "[agent]\nradius = 0.3\n");
  EXPECT_TRUE(catchesUp());
}

TEST_F(Watching, ABrokenSaveLeavesTheLastGoodGraph) {
  watch(floor);
  ASSERT_TRUE(catchesUp());
  const std::string good = contentsOf(graph);
  scratch.write("floor.obj", "v 0 0 0\nv 0 0");
  ASSERT_TRUE(comesTrue([&] { return contentsOf(report).find("cut short") != std::string::npos; }));
  EXPECT_EQ(contentsOf(graph), good);
  scratch.write("floor.obj", "v 0 0 0\nv 0 0 9\nv 4 0 9\nv 4 0 0\nf 1 2 3 4\n");
  EXPECT_TRUE(catchesUp());
}

TEST_F(Watching, AWorldIsBakedOnceItsLibraryIsMendedAndAfterItWasGone) {
  const auto copy = [&](const std::string& name) {
    scratch.write("rooms/" + name, contentsOf(sourceFile("testdata/worlds/two_rooms/" + name)));
  };
  std::filesystem::create_directory(scratch.path("rooms"));
  copy("world");
  scratch.write("rooms/parts.cslib", "<library><meshfact");
  watch(scratch.path("rooms"));
  ASSERT_TRUE(comesTrue([&] { return contentsOf(report).find("cut short") != std::string::npos; }));
  copy("parts.cslib");
  ASSERT_TRUE(catchesUp());
  std::filesystem::remove(scratch.path("rooms/world"));
  std::filesystem::remove(graph);
  std::this_thread::sleep_for(std::chrono::milliseconds(600));
  copy("world");
  EXPECT_TRUE(catchesUp());
}

TEST_F(Watching, ANewShaderOfAQuakeMapIsNoticed) {
  std::filesystem::create_directory(scratch.path("maps"));
  watch(scratch.write("maps/yard.map", contentsOf(sourceFile("testdata/formats/yard.map"))));
  ASSERT_TRUE(catchesUp());
  const std::string before = contentsOf(graph);
  std::filesystem::create_directory(scratch.path("scripts"));
  scratch.write("scripts/a.shader", "textures/stone { surfaceparm nonsolid }");
  EXPECT_TRUE(catchesUp());
  EXPECT_NE(contentsOf(graph), before);
}

}  // namespace
}  // namespace navbake::testing
