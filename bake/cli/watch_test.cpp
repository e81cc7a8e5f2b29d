#include <thread>

#include "bake/cli/command_line_fixture.h"

namespace navbake::testing {
namespace {

class Watching : public CommandLine {
 public:
  void SetUp() override {
    watcher_ = std::thread([this] {
      std::ostringstream ignored;
      status_ =
          runCommandLine({{floor, "--watch", "-o", graph, "--report", report}}, {ignored, ignored, false, &stop_});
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
    EXPECT_EQ(run({floor, "-o", scratch.path("plain.xml")}), 0) << err;
    return comesTrue([&] { return contentsOf(graph) == contentsOf(scratch.path("plain.xml")); });
  }

  std::string report = scratch.path("report.json");

 private:
  std::atomic<bool> stop_ = false;
  int status_ = 0;
  std::thread watcher_;
};

TEST_F(Watching, EachSaveOfTheLevelOrOfANewConfigGivesThePlainGraph) {
  ASSERT_TRUE(catchesUp());
  scratch.write("floor.obj", "v 0 0 0\nv 0 0 16\nv 4 0 16\nv 4 0 0\nf 1 2 3 4\n");
  EXPECT_TRUE(catchesUp());
  scratch.write("bake.toml", "[agent]\nradius = 0.3\n");
  EXPECT_TRUE(catchesUp());
}

TEST_F(Watching, ABrokenSaveLeavesTheLastGoodGraph) {
  ASSERT_TRUE(catchesUp());
  const std::string good = contentsOf(graph);
  scratch.write("floor.obj", "v 0 0 0\nv 0 0");
  ASSERT_TRUE(comesTrue([&] { return contentsOf(report).find("cut short") != std::string::npos; }));
  EXPECT_EQ(contentsOf(graph), good);
  scratch.write("floor.obj", "v 0 0 0\nv 0 0 9\nv 4 0 9\nv 4 0 0\nf 1 2 3 4\n");
  EXPECT_TRUE(catchesUp());
}

}  // namespace
}  // namespace navbake::testing
