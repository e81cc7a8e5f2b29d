#include "bake/surface/faces.h"

#include <gtest/gtest.h>

#include <numeric>

#include "bake/testing/level.h"

namespace navbake::testing {
namespace {

std::vector<Face> facesOf(const Level& level) {
  std::vector<std::uint32_t> all(level.sector().triangles.size());
  std::iota(all.begin(), all.end(), 0U);
  return gatherFaces(level.sector(), asTheyAre(level.sector(), all)).all;
}

TEST(Faces, AFloorOfManySquaresIsOneFace) {
  Level level;
  for (int row = 0; row < 30; ++row) {
    for (int column = 0; column < 40; ++column) level.floor({1.0 * column, 1.0 * row}, {column + 1.0, row + 1.0});
  }
  const std::vector<Face> faces = facesOf(level);
  ASSERT_EQ(faces.size(), 1);
  EXPECT_EQ(faces[0].corners.size(), 4);
  EXPECT_EQ(signedArea(faces[0].corners), 1200);
}

TEST(Faces, ObjectsFoldsAndNotchesStayApart) {
  EXPECT_EQ(facesOf(Level().floor({0, 0}, {1, 1}).object("other").floor({1, 0}, {2, 1})).size(), 2);
  EXPECT_EQ(facesOf(Level().floor({0, 0}, {1, 1}).ramp({1, 0, 0}, {2, 1, 0.0001})).size(), 2);
  EXPECT_EQ(facesOf(Level().face({{0, 0, 0}, {2, 1, 0}, {1, 1, 0}}).face({{1, 1, 0}, {2, 1, 0}, {0, 2, 0}})).size(), 2);
}

TEST(Faces, CoverJustWhatTheirTrianglesDo) {
  for (unsigned seed = 0; seed < 20; ++seed) {
    Random random(seed);
    Level level(seed % 2 == 0 ? 0 : random.between(0, 6));
    for (int row = 0; row < 8; ++row) {
      for (int column = 0; column < 8; ++column) {
        const double x = column;
        const double y = row;
        if (random.between(0, 1) < 0.8) level.face({{x, y, 0}, {x + 1, y, 0}, {x + 1, y + 1, 0}});
        if (random.between(0, 1) < 0.8) level.face({{x, y, 0}, {x + 1, y + 1, 0}, {x, y + 1, 0}});
      }
    }
    const std::vector<Face> faces = facesOf(level);
    EXPECT_LT(faces.size(), level.sector().triangles.size() * 2 / 3) << seed;
    for (int i = 0; i < 500; ++i) {
      const Vec2 p = plan(level.place({random.between(-1, 9), random.between(-1, 9), 0}));
      const auto inTriangle = [&](const Triangle& each) { return encloses(std::array{each.a, each.b, each.c}, p); };
      EXPECT_EQ(std::ranges::count_if(faces, [&](const Face& face) { return encloses(face.corners, p); }),
                std::ranges::count_if(level.sector().triangles, inTriangle))
          << seed;
    }
  }
}

}  // namespace
}  // namespace navbake::testing
