#include "formats/scene/import_fixture.h"

namespace navbake::testing {
namespace {

class Collada : public Import {
 public:
  /// Replaces what lies from `first` up to `last`.
  void change(const std::string& first, const std::string& last, const std::string& replacement) {
    const std::size_t at = text.find(first);
    text.replace(at, text.find(last, at) - at, replacement);
  }
  std::string text = contentsOf(sourceFile("testdata/formats/yard.dae"));
};

TEST_F(Collada, APolygonMayHaveHoles) {
  change("count=\"12\"", "</float_array>",
         "count=\"36\">0 0 0 900 0 0 900 900 0 0 900 0 "
         "100 100 0 300 100 0 300 300 0 100 300 0 500 400 0 500 700 0 600 700 0 600 400 0");
  change("count=\"4\"", " stride", "count=\"12\"");
  // The way to the second hole crosses the first, and they run different ways round.
  change("<polylist", "</mesh>",
         R"(<polygons count="1"><input semantic="VERTEX" source="#corners" offset="0"/>
            <ph><p>0 1 2 3</p><h>4 5 6 7</h><h> 8 9 10 11 </h></ph></polygons>)");
  const Scene scene = read("a.dae", text);
  EXPECT_NEAR(upwardArea(scene), 81 - 4 - 3, 1e-6);
  EXPECT_NEAR(wholeArea(scene), 81 - 4 - 3, 1e-6);
}

TEST_F(Collada, LooksAreNotParsed) {
  change("<lambert/>", "</technique>", "<lambert><diffuse><color> 1,0 nonsense </color></diffuse></lambert>");
  EXPECT_EQ(read("a.dae", text).sectors[0].objects.at(0).material, "wet stone");
  EXPECT_EQ(upwardArea(read("a.dae", asUtf16(text))), 24);
}

TEST_F(Collada, WhatIsNotReadIsRefusedWithItsLine) {
  const std::string plain = text;
  change("<translate>", "<translate>", "<skew>45 0 1 0 1 0 0</skew>");
  EXPECT_THAT(failureOf("a.dae", text), HasSubstr("a.dae:27: <skew> is not read; apply"));
  text = plain;
  change("url=\"#slab\"", "#", "url=\"props.dae");
  EXPECT_THAT(failureOf("a.dae", text), HasSubstr("a.dae:28: <instance_geometry> refers to another file"));
  text = plain;
  change("<translate>", "<translate>", "<instance_node url='#n1'/>");
  EXPECT_THAT(failureOf("a.dae", text), HasSubstr("in a circle"));
}

}  // namespace
}  // namespace navbake::testing
