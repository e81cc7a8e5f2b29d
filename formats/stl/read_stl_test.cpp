#include "formats/scene/import_fixture.h"

namespace navbake::testing {
namespace {

using Stl = Import;

TEST_F(Stl, KeywordsMayBeInCapitals) {
  const Scene scene = read("a.stl",
                           "SOLID Yard\r\n FACET NORMAL 0 1 0\r\nOUTER LOOP\r\nVERTEX 0 0 0\r\nVERTEX 0 0 2E0\r\n"
                           "VERTEX 4 0 0\r\nENDLOOP\r\nENDFACET\r\nENDSOLID Yard\r\n\x1A");
  EXPECT_EQ(upwardArea(scene), 4);
  EXPECT_THAT(objectsIn(scene), ElementsAre("Yard"));
}

TEST_F(Stl, PaddingIsPassedOverButFacesThatAreNotCountedAreRefused) {
  const std::string face = rawBytes(0.F, 1.F, 0.F, 0.F, 0.F, 0.F, 0.F, 0.F, 2.F, 4.F, 0.F, 0.F, '\0', '\0');
  const std::string file = std::string(80, ' ') + rawBytes(1) + face;
  for (const std::size_t size : {1U, 50U, 378U}) {
    EXPECT_EQ(upwardArea(read("a.stl", file + std::string(size, '\0'))), 4);
  }
  EXPECT_THAT(failureOf("a.stl", file + face), HasSubstr("the size that a binary header would give"));
}

}  // namespace
}  // namespace navbake::testing
