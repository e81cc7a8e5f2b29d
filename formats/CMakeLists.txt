navbake_module(formats USES base graph_xml LIBRARIES assimp::assimp Boost::headers meshoptimizer::meshoptimizer PkgConfig::Draco
  nlohmann_json::nlohmann_json pugixml::pugixml PkgConfig::Zip
  FOLDERS assimp collada crystal fbx file gltf map obj ply quake scene stl)
# Some builds of Assimp export a zip_open and a zip_close of their own, so libzip must come first in the search for them.
target_link_options(navbake_formats INTERFACE "SHELL:-Wl,--push-state,--no-as-needed $<JOIN:${Zip_LINK_LIBRARIES}, > -Wl,--pop-state")

if(NAVBAKE_TESTS)
  navbake_test(formats USES formats plugins testing LIBRARIES meshoptimizer::meshoptimizer PkgConfig::Draco nlohmann_json::nlohmann_json
    FOLDERS collada crystal fbx gltf graph map obj ply quake scene stl)
endif()
