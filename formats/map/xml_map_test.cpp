#include "formats/map/xml_map.h"

#include <gmock/gmock.h>
#include <sys/resource.h>

#include <csignal>

#include "bake/platform/atomic_file.h"
#include "bake/testing/files.h"
#include "formats/graph/read_graph.h"

namespace navbake::testing {
namespace {

namespace fs = std::filesystem;
using ::testing::HasSubstr;

Graph graphOf(const std::string& method, const std::string& sector = "level", double x = 1) {
  return {.sector = sector, .method = method, .nodes = {{.position = {x, 0, 0}}}};
}

std::string spliced(const std::string& map, const std::vector<Graph>& graphs = {graphOf("polygon")}) {
  std::string text;
  XmlMap(map, "map.xml").writeWith(graphs, [&](std::string_view part) { text += part; });
  return text;
}

constexpr const char* kAwkwardMap =
    "\xEF\xBB\xBF<?xml ?>\r\n<!DOCTYPE world [ <!-- it's --> <!ENTITY e \"</world>\"> ]>\r\n<world a='>' b=\"1<2\">\r\n"
    "\t<graph name='quests'/>\r\n\r\n\t<!-- <graph version=\"1\" method=\"polygon\"> -->caf\xE9 "
    "&e;<![CDATA[</world>]]>\r\n"
    "</world >\r\n<!-- </world> -->";

TEST(XmlMap, EveryOtherByteStaysAndTheStyleIsFollowed) {
  std::string text = spliced(kAwkwardMap);
  EXPECT_THAT(text, HasSubstr("\r\n\t\t<node id=\"0\">\r\n\t\t\t<position"));
  const std::size_t begin = text.find("\r\n\t<graph version");
  text.erase(begin, text.find("</graph>") + 8 - begin);
  EXPECT_EQ(text, kAwkwardMap);
}

TEST(XmlMap, ASecondBakeReplacesTheFirst) {
  for (const std::string map :
       {kAwkwardMap, "<map/>", "<map></map>", "<map>text</map>", "<map><a/>\n</map>", "<m>\r<a/>\r</m>"}) {
    const std::string old = spliced(map, {graphOf("polygon", "gone", 5), graphOf("polygon", "level", 6)});
    EXPECT_EQ(spliced(old), spliced(map)) << map;
    EXPECT_EQ(parseGraphs(spliced(old), "map.xml").size(), 1);
  }
}

TEST(XmlMap, OtherMethodsStayWhereTheyAre) {
  const std::string both = spliced(spliced("<map>\n</map>"), {graphOf("grid")});
  EXPECT_EQ(spliced(both), both);
  EXPECT_EQ(parseGraphs(both, "map.xml").size(), 2);
}

TEST(XmlMap, Utf16StaysUtf16) {
  for (const bool bigEndian : {false, true}) {
    for (const char* map : {"<map>\n <a/>\n</map>", "<map />"}) {
      EXPECT_EQ(spliced(spliced(asUtf16(map, bigEndian))), asUtf16(spliced(map), bigEndian));
    }
  }
}

TEST(XmlMap, BrokenMapsAreRefused) {
  const auto failureOf = [](const std::string& map) { return errorOf([&] { spliced(map); }); };
  EXPECT_THAT(failureOf(""), HasSubstr("map.xml: the file is empty"));
  EXPECT_THAT(failureOf("v 0 0 0"), HasSubstr("not an XML file"));
  EXPECT_THAT(failureOf("<map>\n<a>\n</map>"),
              HasSubstr("map.xml:3: the closing tag 'map' does not match 'a' on line 2"));
  EXPECT_THAT(failureOf("<map>\n<a/>"), HasSubstr("map.xml:1: the element 'map' is never closed"));
  EXPECT_THAT(failureOf("<a/><b/>"), HasSubstr("second root"));
  EXPECT_THAT(failureOf("<mapname='a b'/>"), HasSubstr("map.xml:1: the tag name"));
  EXPECT_THAT(failureOf("<map//>"), HasSubstr("map.xml:1: the root's tag ends with two slashes"));
  std::string deep;
  for (int i = 0; i <= 10000; ++i) deep += "<a>";
  EXPECT_THAT(failureOf(deep), HasSubstr("nested more than"));
}

TEST(AtomicFile, ReplacesThroughALinkAndKeepsPermissions) {
  Scratch scratch;
  const std::string path = scratch.write("map.xml", "old");
  const fs::perms mode = fs::perms::owner_all | fs::perms::group_read;
  fs::permissions(path, mode);
  fs::create_symlink("map.xml", scratch.path("link.xml"));
  AtomicFile file(scratch.path("link.xml"));
  file.write("new");
  EXPECT_EQ(contentsOf(path), "old");
  file.commit();
  EXPECT_EQ(contentsOf(path), "new");
  EXPECT_EQ(fs::status(path).permissions(), mode);
  EXPECT_TRUE(fs::is_symlink(scratch.path("link.xml")));
  EXPECT_EQ(scratch.fileCount(), 2);
}

TEST(AtomicFile, AKilledWriteLeavesTheOldFile) {
  Scratch scratch;
  const std::string path = scratch.write("map.xml", "old");
  const auto killed = [&] {
    AtomicFile file(path);
    file.write("half");
    static_cast<void>(std::raise(SIGKILL));
  };
  EXPECT_EXIT(killed(), ::testing::KilledBySignal(SIGKILL), "");
  EXPECT_EQ(contentsOf(path), "old");
}

TEST(AtomicFile, AFailedWriteLeavesTheOldFileAndNothingElse) {
  Scratch scratch;
  const std::string path = scratch.write("map.xml", "old");
  const auto outOfSpace = [&] {
    const rlimit limit{1000, 1000};
    static_cast<void>(std::signal(SIGXFSZ, SIG_IGN));
    ::setrlimit(RLIMIT_FSIZE, &limit);
    const std::string error = errorOf<OutputError>([&] { AtomicFile(path).write(std::string(5000, 'x')); });
    std::_Exit(error.find("map.xml: cannot be written") != std::string::npos ? 3 : 0);
  };
  EXPECT_EXIT(outOfSpace(), ::testing::ExitedWithCode(3), "");
  EXPECT_EQ(contentsOf(path), "old");
  EXPECT_EQ(scratch.fileCount(), 1);
}

}  // namespace
}  // namespace navbake::testing
