#include "formats/scene/tag_rules.h"

#include <gtest/gtest.h>

namespace navbake {
namespace {

Tag hintFor(const std::string& name, const std::string& material = "") {
  Sector sector{.objects = {{.name = name, .material = material}}};
  applyTagRules(defaultTagRules(), sector);
  EXPECT_EQ(sector.objects[0].tag, Tag::kNone) << name;
  return sector.objects[0].hint;
}

TEST(TagRules, UnsureNamesAndMaterialsOnlyHint) {
  EXPECT_EQ(hintFor("wall_doorway_door.001"), Tag::kDoor);
  EXPECT_EQ(hintFor("GrassClump03"), Tag::kFoliage);
  EXPECT_EQ(hintFor("Plane.004", "M_Grass_02"), Tag::kFoliage);
  EXPECT_EQ(hintFor("SM_Decal_Door_Rust"), Tag::kDecal);
  EXPECT_EQ(hintFor("Wildflowers"), Tag::kFoliage);
  EXPECT_EQ(hintFor("Plane", "MI_Blood_Decal"), Tag::kDecal);
  EXPECT_EQ(hintFor("Plane", "M_Dirt_Decal_Inst"), Tag::kDecal);
  EXPECT_EQ(hintFor("Wall_Decal_01"), Tag::kDecal);
  EXPECT_EQ(hintFor("Wall_01", "M_Brick_Decals"), Tag::kNone);
  EXPECT_EQ(hintFor("Terrain", "M_GrassCards"), Tag::kFoliage);
  EXPECT_EQ(hintFor("SM_Plant_01"), Tag::kFoliage);
  EXPECT_EQ(hintFor("Cube.012", "M_Door_Wood"), Tag::kDoor);
  EXPECT_EQ(hintFor("SM_Env_SkyDome_01"), Tag::kSky);
  EXPECT_EQ(hintFor("Sphere", "M_Sky"), Tag::kSky);
  EXPECT_EQ(hintFor("Plane", "M_Water"), Tag::kWater);
  EXPECT_EQ(hintFor("Ocean.001"), Tag::kWater);
  for (const char* material : {"Brick_With_Decal", "Sky_Blue", "River_Stones"}) {
    EXPECT_EQ(hintFor("Plane", material), Tag::kNone) << material;
  }
  for (const char* name :
       {"wall_doorway", "Lodge_01", "Grass_Fence", "Skyscraper", "outdoor", "Reed_Screen", "Wall_With_Decals",
        "Flower_Pot", "Power_Plant", "Sky_Tower", "Lake_Bed", "Floor_Water", "Frozen_Lake", "Path_River"}) {
    EXPECT_EQ(hintFor(name), Tag::kNone) << name;
  }
  EXPECT_EQ(hintFor("Railing", "Iron_Flower"), Tag::kNone);
  for (const char* name : {"Door_Module", "Door_Surround", "Door_Opening", "SM_Door_Casing_02"}) {
    EXPECT_EQ(hintFor(name), Tag::kDoor) << name << " may be the wall round a door";
  }
}

TEST(TagRules, AParentHintsAtADoorUnlessEitherIsAWall) {
  Sector sector{.objects = {{.name = "Mesh", .parents = {"Door"}},
                            {.name = "Wall", .parents = {"Door"}},
                            {.name = "Mesh", .parents = {"Wall_With_Door"}}}};
  applyTagRules(defaultTagRules(), sector);
  EXPECT_EQ(sector.objects[0].hint, Tag::kDoor);
  EXPECT_EQ(sector.objects[1].hint, Tag::kNone);
  EXPECT_EQ(sector.objects[2].hint, Tag::kNone);
}

TEST(TagRules, ALevelOfDetailIsThatWhateverItIsOf) {
  Sector sector{.objects = {{.name = "GrassLOD1"}, {.name = "Lodge_01"}}};
  applyTagRules(defaultTagRules(), sector);
  EXPECT_TRUE(sector.objects[0].ranked);
  EXPECT_EQ(sector.objects[0].hint, Tag::kFoliage);
  EXPECT_FALSE(sector.objects[1].ranked);
}

}  // namespace
}  // namespace navbake
