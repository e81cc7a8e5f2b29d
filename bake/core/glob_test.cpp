#include "bake/core/glob.h"

#include <fnmatch.h>
#include <gtest/gtest.h>

#include <array>
#include <random>

namespace navbake::testing {
namespace {

TEST(Glob, EachFormMatchesAsInAShell) {
  for (const char* pattern : {"DOOR_??", "d*2", "door_[0-9][!a-z]", "door_+([[:digit:]])", "?(sm_)@(gate|door)_*",
                              "!(gate*)", "*(d|o|r)\\_02", "[]d]oor_02"}) {
    EXPECT_TRUE(globMatches(pattern, "door_02")) << pattern;
  }
  for (const char* pattern : {"door", "door_?", "door_[!0]*", "+(sm_)door_02", "!(door*)", "door\\*", "door_02|x"}) {
    EXPECT_FALSE(globMatches(pattern, "door_02")) << pattern;
  }
  EXPECT_FALSE(globMatches("*(*(a))*(*(a))*(*(a))b", std::string(kLongestGlobbedName, 'a')));
  EXPECT_EQ(faultOfPattern("@(a|[b)"), "a '[' is not closed");
  EXPECT_EQ(faultOfPattern("@(@(@(@(@(@(@(@(@(a)))))))))"), "its groups are nested more than 8 deep");
}

#ifdef FNM_EXTMATCH
TEST(Glob, RandomPatternsAgreeWithGlibc) {
  const std::array terms{"a",       "B",       "?",       "[a-b]",  "[!a]",  "c*",
                         "@(a|bc)", "?(b|c*)", "*(ab|c)", "+(a|b)", "!(a)c", "@(a*(b)|c)"};
  std::mt19937 random(1);
  int matches = 0;
  for (int trial = 0; trial < 5000; ++trial) {
    std::string pattern;
    std::string name;
    for (auto count = 1 + random() % 3; count > 0; --count) pattern += terms.at(random() % terms.size());
    for (auto count = 1 + random() % 4; count > 0; --count) name += static_cast<char>('a' + random() % 3);
    // glibc lets no group after a star match nothing.
    if (pattern.find("*?(") != std::string::npos || pattern.find("**(") != std::string::npos ||
        pattern.find("*!(") != std::string::npos) {
      continue;
    }
    const bool expected = ::fnmatch(pattern.c_str(), name.c_str(), FNM_CASEFOLD | FNM_EXTMATCH) == 0;
    ASSERT_EQ(globMatches(pattern, name), expected) << pattern << " " << name;
    matches += expected ? 1 : 0;
  }
  EXPECT_GT(matches, 500);
}
#endif

}  // namespace
}  // namespace navbake::testing
