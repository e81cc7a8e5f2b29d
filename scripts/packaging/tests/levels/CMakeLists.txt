# A game's levels, and a step that depends on one. add_level_test supplies the files.
cmake_minimum_required(VERSION 3.25)
project(levels LANGUAGES NONE)

find_package(navbake REQUIRED COMPONENTS baker)
navbake_add_level(yard LEVEL "the art/yard.gltf" OUTPUT "baked levels/yard.nav.xml" ALL ARGS --no-links ${FLAGS})
navbake_add_level(spare LEVEL "the art/yard.gltf" CONFIG "spare settings.toml" CACHE "bake cache")

get_target_property(graph yard NAVBAKE_OUTPUT)
add_custom_command(OUTPUT yard.navpack COMMAND navbake::bake pack ${graph} -o yard.navpack
  COMMAND ${CMAKE_COMMAND} -E touch yard.navpack
  DEPENDS yard ${graph} COMMENT "Packing yard" VERBATIM)
add_custom_target(packs ALL DEPENDS yard.navpack)
