// For tests that run the program's commands in their own process.
#pragma once

#include <gmock/gmock.h>

#include <sstream>

#include "bake/cli/commands.h"
#include "bake/testing/files.h"

namespace navbake::testing {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::StartsWith;

class CommandLine : public ::testing::Test {
 public:
  int run(const std::vector<std::string>& words, bool terminal = false) {
    std::ostringstream outStream;
    std::ostringstream errStream;
    const int status = runCommandLine(words, {outStream, errStream, terminal});
    out = outStream.str();
    err = errStream.str();
    return status;
  }

  /// The one line that is printed with status 2.
  std::string refusal(const std::vector<std::string>& words) {
    EXPECT_EQ(run(words), 2);
    EXPECT_EQ(out, "");
    EXPECT_EQ(std::ranges::count(err, '\n'), 1) << err;
    return err;
  }

  static bool passesXmllint(const std::string& arguments) {
    return std::system(("xmllint --noout " + arguments).c_str()) == 0;
  }

  Scratch scratch;
  std::string keep = sourceFile("testdata/keep.glb");
  std::string floor = scratch.write("floor.obj", "v 0 0 0\nv 0 0 6\nv 4 0 6\nv 4 0 0\nf 1 2 3 4\n");
  std::string graph = scratch.path("graph.xml");
  std::string out;
  std::string err;
};

}  // namespace navbake::testing
