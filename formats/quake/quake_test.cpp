#include "formats/scene/import_fixture.h"

namespace navbake::testing {
namespace {

using ::testing::IsEmpty;
using Quake = Import;

/// `face` is what follows each face's points.
std::string brush(Vec3 lo, Vec3 hi, const std::string& face = "stone 0 0 0 1 1") {
  const auto point = [](Vec3 p) {
    return "( " + formatNumber(p.x) + " " + formatNumber(p.y) + " " + formatNumber(p.z) + " ) ";
  };
  const std::array<Vec3, 3> axes{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
  std::string text = "{\n";
  for (std::size_t k = 0; k < 3; ++k) {
    const Vec3 u = axes.at((k + 1) % 3);
    const Vec3 v = axes.at((k + 2) % 3);
    text += point(lo) + point(lo + u) + point(lo + v) + face + "\n";
    text += point(hi) + point(hi + v) + point(hi + u) + face + "\n";
  }
  return text + "}\n";
}

std::string cube(const std::string& face = "stone 0 0 0 1 1") { return brush({0, 0, 0}, {64, 64, 64}, face); }

std::string entity(const std::string& kind, const Properties& keys = {}, const std::string& brushes = "") {
  std::string text = "{\n\"classname\" \"" + kind + "\"\n";
  for (const auto& [key, value] : keys) text.append("\"").append(key).append("\" \"").append(value).append("\"\n");
  return text + brushes + "}\n";
}

std::string world(const std::string& brushes = cube()) { return entity("worldspawn", {}, brushes); }

std::vector<std::string> tagsIn(const Scene& scene) {
  std::vector<std::string> tags;
  for (const Object& object : scene.sectors[0].objects) tags.emplace_back(nameOf(object.tag));
  return tags;
}

TEST_F(Quake, EveryFormOfBrushGivesTheSameSolid) {
  const std::string primitive = "{\nbrushDef\n" + cube("( ( 1 0 0 ) ( 0 1 0 ) ) door01 0 0 0") + "}\n";
  for (const std::string& text :
       {cube("door01 0 0 0 1 1"), cube("{fence [ 1 0 0 0 ] [ 0 1 0 0 ] 0 1 1"), cube("\"wet stone\" 0 0 0 1 1"),
        cube("e1u1/water 0 0 0 1 1 134217728 0 0"), cube("a [ 1 0 0 0 ] [ 0 1 0 0 ] 0 1 1 1 0 0"), primitive}) {
    const Scene scene = read("a.map", world(text));
    EXPECT_EQ(scene.frame, (Frame{UpAxis::kZ, 32}));
    EXPECT_DOUBLE_EQ(volumeOf(scene), 8) << text;
    EXPECT_THAT(objectsIn(scene), ElementsAre("brush at line 3"));
  }
}

TEST_F(Quake, AMapAndItsCompiledFormHaveOnePatch) {
  const Scene source = importScene(sourceFile("testdata/formats/yard.map"));
  const Scene compiled = importScene(sourceFile("testdata/formats/yard.bsp"));
  EXPECT_EQ(extentOf(source, "patch at line 12"), "256,0,0 to 384,32,128");
  EXPECT_EQ(extentOf(compiled, "patch 0"), "256,0,0 to 384,32,128");
  for (const Scene* scene : {&source, &compiled}) {
    EXPECT_DOUBLE_EQ(upwardArea(*scene), 4) << "the ramp faces up, and the brushes are closed";
    EXPECT_EQ(scene->sectors[0].objects[0].material, "stone");
    EXPECT_EQ(scene->sectors[0].markers.at(0).tag, Tag::kStart);
  }
  EXPECT_THAT(objectsIn(compiled),
              ElementsAre("brush 0", "brush 1", "water:water", "patch 0", "trigger_push_2:trigger"));
  EXPECT_EQ(extentOf(compiled, "trigger_push_2"), "84,84,0 to 116,116,8");
  EXPECT_EQ(compiled.sectors[0].objects.back().properties.at("pad-apex"), "200,100,132");
}

TEST_F(Quake, TexturesShadersAndContentsSayWhatCollides) {
  const auto tagsWith = [&](const std::string& face) {
    return tagsIn(read("maps/a.map", world(cube() + cube(face + " 0 0 0 1 1"))));
  };
  std::filesystem::create_directory(scratch.path("maps"));
  EXPECT_THAT(tagsWith("CLIP"), ElementsAre("none", "none"));
  for (const char* face : {"common/hint", "trigger", "common/nodraw", "common/botclip"}) {
    EXPECT_THAT(tagsWith(face), ElementsAre("none")) << face;
  }
  EXPECT_THAT(tagsWith("*04water1"), ElementsAre("none", "water"));
  EXPECT_THAT(tagsWith("*lava1"), ElementsAre("none", "exclude"));
  EXPECT_THAT(tagsIn(read("a.map", world(cube("e1u1/a 0 0 0 1 1 16 0 0") + cube("e1u1/a 0 0 0 1 1 536870912 0 0")))),
              ElementsAre("exclude", "none", "ladder"));

  std::filesystem::create_directory(scratch.path("scripts"));
  scratch.write(
      "scripts/own.shader",
      "textures/own/Beam\n{\n surfaceparm nonsolid // lit\n { map a.tga }\n}\ntextures/own/goo { surfaceParm slime }");
  EXPECT_THAT(tagsWith("own/beam"), ElementsAre("none"));
  EXPECT_THAT(tagsWith("own/goo"), ElementsAre("none", "exclude"));
  options.brushes.textures["water"] = {"own/pond"};
  EXPECT_THAT(tagsWith("own/pond"), ElementsAre("none", "water"));
}

TEST_F(Quake, LayersAndGroupsNameTheirBrushesOrLeaveThemOut) {
  const std::string text =
      world() +
      entity("func_group",
             {{"_tb_type", "_tb_layer"}, {"_tb_id", "1"}, {"_tb_name", "notes"}, {"_tb_layer_omit_from_export", "1"}}) +
      entity("func_group", {{"_tb_type", "_tb_group"}, {"_tb_id", "2"}, {"_tb_layer", "1"}}, cube()) +
      entity("info_player_start", {{"origin", "0 0 0"}, {"_tb_group", "2"}}) +
      entity("func_group", {{"_tb_type", "_tb_group"}, {"_tb_id", "3"}, {"_tb_name", "crates"}}, cube());
  EXPECT_EQ(read("a.map", text).sectors[0].objects.size(), 2);
  EXPECT_THAT(read("a.map", text).sectors[0].markers, IsEmpty());
  options.collision.exclude = {"crates"};
  EXPECT_EQ(read("a.map", text).sectors[0].objects.size(), 1);
}

TEST_F(Quake, DoorsAreAsAPlayerMeetsThem) {
  const std::string leaf = brush({0, 0, 0}, {8, 64, 96});
  const std::string lid = brush({0, 0, 0}, {64, 64, 8});
  const auto door = [&](const Properties& keys, const std::string& shape) {
    return read("a.map",
                world() + entity("func_button", {{"target", "gate"}}, cube()) + entity("func_door", keys, shape))
        .sectors[0]
        .objects.back();
  };
  EXPECT_EQ(door({}, leaf).tag, Tag::kDoor);
  EXPECT_EQ(door({{"targetname", "gate"}}, leaf).name, "gate");
  EXPECT_EQ(door({{"targetname", "gate"}}, leaf).properties.at("opened-by"), "func_button_1");
  EXPECT_EQ(door({{"targetname", "forgotten"}}, leaf).tag, Tag::kNone);
  EXPECT_EQ(door({}, lid).properties.at("open"), "true");
  EXPECT_FALSE(door({{"targetname", "gate"}}, lid).properties.contains("open"));
  EXPECT_EQ(door({{"angle", "-1"}, {"lip", "-120"}}, lid).properties.at("lift-move"), "0,0,128");
}

TEST_F(Quake, MoversAndTriggersGetTheirProperties) {
  const Scene scene = read(
      "a.map",
      world() + entity("func_plat", {{"height", "200"}, {"speed", "100"}}, cube()) +
          entity("func_bobbing", {{"height", "50"}, {"spawnflags", "2"}}, cube()) +
          entity("trigger_multiple", {{"target", "blast"}}, cube()) +
          entity("trigger_teleport", {{"target", "exit"}}, cube()) + entity("trigger_hurt", {}, cube()) +
          entity("trigger_hurt", {{"spawnflags", "1"}}, cube()) + entity("trigger_once", {}, cube()) +
          entity("target_push", {{"targetname", "blast"}, {"angle", "-1"}, {"speed", "400"}, {"origin", "0 0 0"}}) +
          entity("misc_teleporter_dest", {{"targetname", "exit"}, {"origin", "500 0 24"}, {"angle", "90"}}) +
          entity("info_player_intermission", {{"origin", "0 0 0"}}));
  ASSERT_THAT(tagsIn(scene), ElementsAre("none", "none", "none", "trigger", "trigger", "exclude"));
  const std::vector<Object>& objects = scene.sectors[0].objects;
  EXPECT_EQ(extentOf(scene, "func_plat_1"), "0,0,-200 to 64,64,-136");
  EXPECT_EQ(objects[1].properties.at("lift-move"), "0,0,200");
  EXPECT_EQ(objects[1].properties.at("wait"), "1.5");
  EXPECT_EQ(objects[2].properties.at("lift-swing"), "0,50,0");
  EXPECT_EQ(objects[3].properties.at("pad-apex"), "32,32,132");
  EXPECT_EQ(objects[4].properties.at("teleport-to"), "500,0,1");
  EXPECT_EQ(objects[4].properties.at("exit-velocity"), "0,400,0");
  EXPECT_EQ(scene.sectors[0].markers.back().tag, Tag::kNone);
}

TEST_F(Quake, ABadBrushIsSkippedWithItsLine) {
  std::string open = cube();
  open.erase(2, open.find('\n', 2) - 1);
  const Scene scene = read("a.map", world(cube() + open + brush({0, 0, 0}, {-8, 8, 8})));
  EXPECT_DOUBLE_EQ(volumeOf(scene), 8);
  EXPECT_THAT(scene.warnings, ElementsAre(HasSubstr("a.map:11: a brush is skipped: it is open"),
                                          HasSubstr("a.map:18: a brush is skipped: it has no volume")));
}

TEST_F(Quake, WhatIsCutOffOrForeignIsRefusedAsWhatItIs) {
  const std::string text = world();
  for (std::size_t size = 1; size + 2 < text.size(); size += 7) {
    EXPECT_THAT(failureOf("a.map", text.substr(0, size)), HasSubstr("a.map:"));
  }
  const std::string compiled = contentsOf(sourceFile("testdata/formats/yard.bsp"));
  EXPECT_THAT(failureOf("a.bsp", compiled.substr(0, compiled.size() - 1)), HasSubstr("cut short"));
  EXPECT_THAT(failureOf("a.bsp", "VBSP" + rawBytes(20)), HasSubstr("Source engine"));
  EXPECT_THAT(failureOf("a.bsp", rawBytes(29, 0)), HasSubstr("Quake 1"));
  EXPECT_THAT(failureOf("a.map", "Version 2\n{"), HasSubstr("Doom 3"));
  EXPECT_THAT(failureOf("a.map", text + entity("misc_model", {{"origin", "0 0 0"}, {"spawnflags", "2"}})),
              HasSubstr("bake the compiled .bsp"));
}

TEST_F(Quake, APackageOfSeveralMapsNeedsAnEntry) {
  for (const char* name : {"one.bsp", "two.bsp"}) {
    scratch.write(name, contentsOf(sourceFile("testdata/formats/yard.bsp")));
  }
  scratch.write("model.obj", "#");
  // NOLINTNEXTLINE(cert-env33-c)
  ASSERT_EQ(std::system(("cd " + scratch.path("") + " && zip -q a.pk3 *.bsp *.obj").c_str()), 0);
  EXPECT_THAT(errorOf([&] { importScene(scratch.path("a.pk3")); }),
              HasSubstr("choose one with --entry: 'one.bsp, two.bsp'"));
  options.entry = "two";
  EXPECT_EQ(importScene(scratch.path("a.pk3"), options).sectors[0].objects.size(), 5);
}

}  // namespace
}  // namespace navbake::testing
