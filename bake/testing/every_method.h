// For tests that must hold for each method, on a level that is turned and moved.
#pragma once

#include <gmock/gmock.h>

#include "bake/core/text.h"
#include "bake/testing/navigation.h"
#include "plugins/built_in.h"

namespace navbake::testing {

using ::testing::AllOf;
using ::testing::Contains;
using ::testing::Each;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;

inline constexpr Vec3 kWest{-4, 0, 0};
inline constexpr Vec3 kEast{4, 0, 0};

class EveryMethod : public ::testing::TestWithParam<const char*> {
 public:
  static Level level() { return Level(0.7, {31, -17, 5}); }
  static auto all() { return ::testing::Values("polygon", "voronoi", "visibility", "grid", "waypoints"); }
  static std::string nameOf(const ::testing::TestParamInfo<const char*>& info) { return info.param; }

  /// The method `waypoints` gets one at each of the `places`.
  [[nodiscard]] Navigation bake(Level built, const std::vector<Vec3>& places = {kWest, kEast}) const {
    BakeSettings own = settings;
    own.methods = {GetParam()};
    if (own.methods[0] == "waypoints") {
      for (const Vec3 place : places) built.marker("", place, Tag::kWaypoint);
    }
    Navigation navigation(std::move(built), own, builtInPlugins());
    std::erase_if(navigation.warnings, [](const std::string& warning) { return warning.starts_with("the waypoint"); });
    return navigation;
  }

  BakeSettings settings;
  AgentProfile& agent = settings.agent;
};

// NOLINTBEGIN(bugprone-macro-parentheses): the argument names a type
#define NAVBAKE_FOR_EVERY_METHOD(Suite) \
  using Suite = EveryMethod;            \
  INSTANTIATE_TEST_SUITE_P(Each, Suite, EveryMethod::all(), EveryMethod::nameOf)
// NOLINTEND(bugprone-macro-parentheses)

/// Two platforms either side of x = 0, the eastern one `rise` higher, with nothing between or below.
inline Level& addGap(Level& level, double gap, double rise = 0) {
  return level.box({-8, -3, -1}, {-gap / 2, 3, 0}).box({gap / 2, -3, rise - 1}, {8, 3, rise});
}

/// A floor whose eastern half is a block of this height.
inline Level& addLedge(Level& level, double height) {
  return level.floor({-8, -3}, {8, 3}).box({0, -3, 0}, {8, 3, height});
}

}  // namespace navbake::testing
