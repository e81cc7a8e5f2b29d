#include "bake/core/unicode.h"

#include <gtest/gtest.h>

namespace navbake {
namespace {

using namespace std::string_literals;

TEST(Unicode, TheMarkOrTheDeclarationSaysHowUtf16IsRead) {
  EXPECT_EQ(decodeText("\xFF\xFEk\0\xFC\0\x3D\xD8\0\xDE"s), "k\u00FC\U0001F600");
  EXPECT_EQ(decodeText("\xFE\xFF\0k\0\xFC\xD8\x3D\xDE\0"s), "k\u00FC\U0001F600");
  EXPECT_EQ(decodeText("<\0?\0x\0"s), "<?x");
  EXPECT_EQ(decodeText("\xEF\xBB\xBFv 1"), "v 1");
  EXPECT_EQ(decodeText("v\0"s), "v\0"s);
}

TEST(Unicode, HalfOfAPairLosesNoOtherText) { EXPECT_EQ(decodeText("\xFF\xFE\x3D\xD8k\0\x3D\xD8"s), "\uFFFDk\uFFFD"); }

TEST(Unicode, BytesThatAreNotUtf8AreLatin1) { EXPECT_EQ(asUtf8("K\xFCr \xC3\xBC \xE9"), "K\u00FCr \u00FC \u00E9"); }

}  // namespace
}  // namespace navbake
