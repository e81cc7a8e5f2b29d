#include "formats/scene/import_fixture.h"

namespace navbake::testing {
namespace {

using Obj = Import;

constexpr const char* kCorners = "v 0 0 0\nv 0 0 2\nv 4 0 0\n";

TEST_F(Obj, FacesMayBeInSeveralGroups) {
  const Scene scene =
      read("a.obj", std::string(kCorners) + "g pCube1 Door_01\nf 1 2 3\ng frame Door_01\nf 1 2 3\n" + '\0');
  EXPECT_THAT(objectsIn(scene), ElementsAre("pCube1 Door_01:door", "frame Door_01"));
}

TEST_F(Obj, AFreeFormSurfaceIsRefused) {
  EXPECT_THAT(failureOf("a.obj", std::string(kCorners) + "f 1 2 3\nsurf 0 1 0 1 1 2 3\n"),
              HasSubstr("a.obj:5: a free-form surface"));
}

TEST_F(Obj, AKeyholeLeavesItsCourtyardOpenHoweverItIsTurned) {
  const std::vector<Vec2> outline{{0, 0}, {0, 10}, {10, 10}, {10, 0}, {0, 0}, {2, 1}, {8, 1}, {8, 9}, {2, 9}, {2, 1}};
  for (std::size_t turn = 0; turn < 40; ++turn) {
    const double angle = 0.37 * static_cast<double>(turn);
    std::string text;
    for (std::size_t i = 0; i < outline.size(); ++i) {
      const auto [x, z] = outline[(i + turn) % outline.size()];
      text += "v " + formatExact(x * std::cos(angle) - z * std::sin(angle)) + " 0 " +
              formatExact(x * std::sin(angle) + z * std::cos(angle)) + "\n";
    }
    const Scene scene = read("a.obj", text + "f 1 2 3 4 5 6 7 8 9 10\n");
    EXPECT_NEAR(upwardArea(scene), 52, 1e-4) << turn;
    EXPECT_NEAR(wholeArea(scene), 52, 1e-4) << turn;
  }
}

}  // namespace
}  // namespace navbake::testing
