#include "formats/scene/import_fixture.h"

namespace navbake::testing {
namespace {

using Ply = Import;

std::string vertexElement(int count) {
  return "element vertex " + std::to_string(count) + "\nproperty float x\nproperty float y\nproperty float z\n";
}

TEST_F(Ply, StripsAllFaceOneWayAndOtherElementsArePassedOver) {
  const Scene scene =
      read("a.ply", "ply\nformat ascii 1.0\nelement camera 1\nproperty list uchar float x\n" + vertexElement(6) +
                        "element tristrips 1\nproperty list int int vertex_indices\nend_header\n2 7 7\n"
                        "0 0 0\n0 0 1\n1 0 0\n1 0 1\n3 0 0\n3 0 1\n9 0 1 2 3 -1 2 3 4 5\n");
  EXPECT_EQ(upwardArea(scene), 3);
  EXPECT_EQ(wholeArea(scene), 3);
}

TEST_F(Ply, BinaryDataMayBeginWithALineFeedAndFacesMayComeFirst) {
  const std::string bytes =
      "ply\nformat binary_big_endian 1.0\nelement face 1\nproperty uchar flags\n"
      "property list uchar ushort vertex_index\nelement vertex 3\nproperty char x\nproperty char y\n"
      "property short z\nend_header\n" +
      std::string{10, 3, 0, 0, 0, 1, 0, 2, -2, 0, 0, 0, -2, 0, 1, 0, 0, 0, 0, 0};
  EXPECT_EQ(extentOf(read("a.ply", bytes)), "-2,0,0 to 0,0,256");
}

TEST_F(Ply, DamageIsNamed) {
  const std::string start = "ply\nformat ascii 1.0\n" + vertexElement(1);
  EXPECT_THAT(failureOf("a.ply", start + "end_header\n0 0 0\n"), HasSubstr("points but no faces"));
  const std::string faces = start + "element face 1\nproperty list uchar int vertex_indices\nend_header\n";
  EXPECT_THAT(failureOf("a.ply", faces + "0 0 0\n3 0 0 5\n"), HasSubstr("vertex 5, which is not there"));
  EXPECT_THAT(failureOf("a.ply", faces + "0 nan 0\n3 0 0 0\n"), HasSubstr("vertex 1 has a coordinate that is NaN"));
  EXPECT_THAT(failureOf("a.ply", faces + "0 0 0\n3 0 0\n"), HasSubstr("damaged at face 1 of 1"));
}

}  // namespace
}  // namespace navbake::testing
