#include "formats/crystal/read_world.h"

#include <gmock/gmock.h>

#include "bake/testing/files.h"
#include "formats/scene/import_scene.h"

namespace navbake::testing {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using Files = std::map<std::string, std::string>;

/// In the file's own axes.
Scene sceneOf(const std::string& content, const Files& files = {}) {
  const auto find = [files](const std::string& name) {
    return files.contains(name) ? std::optional(crystal::File{name, files.at(name)}) : std::nullopt;
  };
  return crystal::readWorlds({{{"world", "<world>" + content + "</world>"}, find}}, kWorkingFrame);
}

std::string factory(const std::string& params, const std::string& more = "") {
  return "<meshfact name='f'><plugin>crystalspace.mesh.loader.factory.genmesh</plugin><params>" + params + "</params>" +
         more + "</meshfact>";
}

std::string mesh(const std::string& more = "") {
  return "<meshobj name='m'><plugin>crystalspace.mesh.loader.genmesh</plugin><params><factory>f</factory></params>" +
         more + "</meshobj>";
}

std::string room(const std::string& content = mesh()) { return "<sector name='room'>" + content + "</sector>"; }

std::string corners() { return "<v x='1'/><v y='2'/><v z='3'/>"; }
std::string triangle() { return corners() + "<t v2='1' v3='2'/>"; }

std::vector<Triangle> trianglesOf(const std::string& content, const Files& files = {}) {
  const Triangles triangles = sceneOf(content, files).sectors.at(0).triangles;
  return {triangles.begin(), triangles.end()};
}

std::string failureOf(const std::string& content, const Files& files = {}) {
  return errorOf([&] { sceneOf(content, files); });
}

TEST(World, ProtomeshesAndTheFirstFramesOfSpritesCollide) {
  for (const auto& [kind, params] :
       {std::pair("protomesh", triangle()),
        {"sprite.3d", "<frame>" + corners() + "</frame><frame><v/><v/><v/></frame><t v2='1' v3='2'/>"}}) {
    std::string content = factory(params) + room();
    for (int i = 0; i < 2; ++i) content.replace(content.find("genmesh"), 7, kind);
    const std::vector<Triangle> triangles = trianglesOf(content);
    ASSERT_EQ(triangles.size(), 1) << kind;
    EXPECT_EQ(triangles[0].c, (Vec3{0, 0, 3})) << kind;
  }
}

TEST(World, AFactorysInstancesPlaceASecondFactory) {
  const std::string places =
      "<instance><v x='5'/></instance><instance><v y='7'/><matrix><scale all='2'/></matrix></instance>";
  const std::vector<Triangle> triangles =
      trianglesOf(factory("", "<instances>" + factory(triangle()) + places + "</instances>") + room());
  ASSERT_EQ(triangles.size(), 2);
  EXPECT_EQ(triangles[0].a, (Vec3{6, 0, 0}));
  EXPECT_EQ(triangles[1].a, (Vec3{2, 7, 0}));
}

TEST(World, EveryFormOfGenmeshGivesTheSameTriangle) {
  using std::string_literals::operator""s;
  const Files files{{"v", "rb\x02\x03\3\0\0\0\1\0\0\0\0\0\0\0\2\0\0\0\0\0\0\0\3\0"s},
                    {"half", "rb\x10\x03\3\0\0\0\0\x3c\0\0\0\0\0\0\0\x40\0\0\0\0\0\0\0\x42"s},
                    {"i", "ib\1\1\3\0\0\0\0\0\0\0\2\0\0\0\0\1\2"s}};
  for (const std::string& params :
       {triangle(),
        "<vertices format='vn'>1 0 0 9 9 9\n0 2 0 9 9 9 0 0 3 9 9 9</vertices><triangles>0 1 2</triangles>"s,
        "<renderbuffer name='position' components='3'><e c0='1'/><e c1='2'/><element c2='3'/></renderbuffer>"
        "<renderbuffer name='index' file='i'/><renderbuffer name='normal' file='missing'/>"s,
        "<renderbuffer name='position' file='v'/><t v1='2' v2='1'/><submesh><indexbuffer file='i'/></submesh>"s,
        "<renderbuffer name='position' file='half'/><triangles>0 1 2</triangles>"s}) {
    const std::vector<Triangle> triangles = trianglesOf(factory(params) + room(), files);
    ASSERT_EQ(triangles.size(), 1) << params;
    EXPECT_THAT((std::array{triangles[0].a, triangles[0].b, triangles[0].c}),
                ElementsAre(Vec3{1, 0, 0}, Vec3{0, 2, 0}, Vec3{0, 0, 3}));
  }
}

TEST(World, BoxesAndSpheresFaceOutwardEvenWhenMirrored) {
  for (const std::string shape : {"<box><min x='-1' y='-1' z='-1'/><max x='1' y='1' z='1'/></box>", "<sphere/>"}) {
    const std::vector<Triangle> triangles =
        trianglesOf(factory(shape) + room(mesh() + mesh("<move><matrix><scale x='-1'/></matrix></move>")));
    EXPECT_GE(triangles.size(), 24);
    for (const Triangle& face : triangles) EXPECT_GT(dot(face.areaNormal(), face.a), 0) << shape;
  }
}

TEST(World, TransformsApplyAsInTheEngine) {
  const auto firstCorner = [](const std::string& content) { return trianglesOf(content).back().a; };
  const std::string quarter = "<roty>1.5707963267949</roty>";
  EXPECT_LT(distance(firstCorner(factory(triangle()) +
                                 room(mesh("<move><matrix>" + quarter + "<scale all='2'/></matrix><v y='5'/></move>"))),
                     {0, 5, 2}),
            1e-9);
  const std::string hard = factory(triangle(), "<hardmove><v x='1'/></hardmove>");
  EXPECT_EQ(firstCorner(hard + room(mesh("<move><matrix><m11>3</m11></matrix></move>"))), (Vec3{6, 0, 0}));
  EXPECT_EQ(
      firstCorner(hard + room(mesh(mesh("<move><v x='1'/></move>") + "<move><matrix><scale x='10'/></matrix></move>"))),
      (Vec3{30, 0, 0}));
  const std::string nested =
      "<meshfact name='outer'>" + factory(triangle(), "<move><matrix>" + quarter + "</matrix></move>") + "</meshfact>";
  EXPECT_LT(distance(firstCorner(nested + room("<meshref><factory>outer</factory></meshref>")), {0, 0, -1}), 1e-9);
}

TEST(World, ACollisionMeshTakesThePlaceOfTheVisibleOne) {
  const std::string box = "<trimesh><id>colldet</id><box><max x='1' y='1' z='1'/></box></trimesh>";
  EXPECT_EQ(trianglesOf(factory(triangle(), box) + room()).size(), 12);
  EXPECT_EQ(trianglesOf(factory(triangle(), box) + room(mesh("<trimesh><id>colldet</id></trimesh>"))).size(), 0);
  EXPECT_EQ(trianglesOf(factory(triangle()) +
                        room(mesh("<trimesh><id>viscull</id></trimesh><trimesh><colldet/><default/></trimesh>")))
                .size(),
            1);
  EXPECT_EQ(trianglesOf(room(box) + room(box)).size(), 24);
}

TEST(World, TheSampleHasItsPortalsNodesAndTags) {
  const Scene scene = importScene(sourceFile("testdata/worlds/two_rooms"));
  ASSERT_EQ(scene.sectors.size(), 2);
  EXPECT_THAT(scene.warnings, ElementsAre());
  const Sector& hall = scene.sectors[0];
  EXPECT_EQ(hall.objects.at(0).material, "stone");
  EXPECT_EQ(hall.objects.back().tag, Tag::kDoor);
  EXPECT_TRUE(hall.markers.at(0).tag == Tag::kWaypoint && hall.markers.at(1).tag == Tag::kStart);
  EXPECT_EQ(hall.markers[0].properties, (Properties{{"action", "salute"}}));
  EXPECT_EQ(scene.sectors[1].triangles.size(), 2);
  EXPECT_EQ(scene.sectors[1].portals.at(0).warp.value_or(Transform{})({101, 2, 3}), (Vec3{1, 2, 3}));
}

TEST(World, WhatIsNotReadIsNamed) {
  const auto unreadIn = [](const std::string& world) {
    std::vector<std::string> faults;
    const Scene scene = sceneOf(world);
    for (const Object& object : scene.sectors[0].objects) {
      if (!object.unread.empty()) faults.push_back(object.name + ": " + object.unread);
    }
    return faults;
  };
  EXPECT_THAT(unreadIn(factory("<cylinder/>") + room()), ElementsAre(HasSubstr("m: a <cylinder>")));
  EXPECT_THAT(
      unreadIn("<library>/lib/x/gone</library>" +
               room(mesh() + "<meshobj name='hill'><plugin>crystalspace.mesh.loader.terrain2</plugin></meshobj>"
                             "<meshobj name='sparks'><plugin>crystalspace.mesh.loader.particles</plugin></meshobj>")),
      ElementsAre(AllOf(HasSubstr("m: the factory 'f'"), HasSubstr("'/lib/x/gone'"), HasSubstr("--mount")),
                  AllOf(HasSubstr("hill"), HasSubstr("terrain2"))));
}

TEST(World, DamageIsRefusedWithItsPlace) {
  EXPECT_THAT(failureOf(factory(corners() + "\n<t v3='3'/>") + room()),
              HasSubstr("world:2: the vertex 3 is not there"));
  EXPECT_THAT(failureOf(factory("<v x='nan'/>") + room()), HasSubstr("not a finite number"));
  EXPECT_THAT(
      failureOf(factory("<renderbuffer name='position' file='v'/>") + room(), {{"v", "rb\6\3\xff\xff\xff\x7f...."}}),
      HasSubstr("'v' is cut short"));
  EXPECT_THAT(failureOf("<library>a</library>", {{"a", "<library><library>./b</library></library>"},
                                                 {"b", "<library><library>a</library></library>"}}),
              HasSubstr("circle: world -> a -> b -> a"));
  EXPECT_THAT(failureOf("<library>a</library>" + room("<meshlib name='m'/>"),
                        {{"a", "<library><meshobj name='m'><meshlib name='m'/></meshobj></library>"}}),
              HasSubstr("nested more than 64"));
  EXPECT_THAT(failureOf("<sector>"), HasSubstr("damaged or cut short"));
}

TEST(World, AMountGivesVirtualFolders) {
  Scratch scratch;
  scratch.write("parts", "<library>" + factory(triangle()) + "</library>");
  const std::string world =
      scratch.write("world", "<world><library path='/lib/mine' file='parts'/>" + room() + "</world>");
  EXPECT_THAT(errorOf([&] { importScene(world); }), HasSubstr("--mount"));
  EXPECT_EQ(importScene(world, {.mounts = {{"/lib/mine/", scratch.path("")}}}).sectors[0].triangles.size(), 1);
}

}  // namespace
}  // namespace navbake::testing
