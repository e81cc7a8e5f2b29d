navbake_module(formats USES base graph_xml LIBRARIES assimp::assimp Boost::headers meshoptimizer::meshoptimizer PkgConfig::Draco
  nlohmann_json::nlohmann_json pugixml::pugixml PkgConfig::Zip
  FOLDERS assimp collada crystal fbx file gltf map obj ply quake scene stl)

# Names the file of a shared library for formats/file/on_demand.h. Any other library is linked as usual.
function(navbake_load_on_demand name library)
  execute_process(COMMAND ${CMAKE_OBJDUMP} -p ${library} OUTPUT_VARIABLE headers ERROR_QUIET)
  if(headers MATCHES "SONAME +([^\n]+)")
    target_compile_definitions(navbake_formats PRIVATE NAVBAKE_${name}_FILE="${CMAKE_MATCH_1}")
    target_link_options(navbake_formats INTERFACE LINKER:--as-needed)
    set_property(GLOBAL APPEND PROPERTY NAVBAKE_LOADED_ON_DEMAND ${CMAKE_MATCH_1})
  endif()
endfunction()
get_target_property(assimp_library assimp::assimp LOCATION)
navbake_load_on_demand(ASSIMP ${assimp_library})
navbake_load_on_demand(ZIP ${pkgcfg_lib_Zip_zip})

if(NAVBAKE_TESTS)
  navbake_test(formats USES formats plugins testing LIBRARIES meshoptimizer::meshoptimizer PkgConfig::Draco nlohmann_json::nlohmann_json
    FOLDERS collada crystal fbx gltf graph map obj ply quake scene stl)
endif()
