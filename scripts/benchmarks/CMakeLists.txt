foreach(name crowd_bench path_bench)
  add_executable(${name} ${name}.cpp)
  navbake_set_options(${name})
  target_link_libraries(${name} PRIVATE navbake::tools)
endforeach()

find_library(RECAST_LIBRARY Recast REQUIRED)
find_package(Threads REQUIRED)
add_executable(recast_bake recast_bake.cpp)
navbake_set_options(recast_bake)
target_include_directories(recast_bake SYSTEM PRIVATE ${DETOUR_INCLUDE_DIR})
target_link_libraries(recast_bake PRIVATE ${RECAST_LIBRARY} CLI11::CLI11 Threads::Threads)

add_test(NAME bake_farm_test COMMAND ${PROJECT_SOURCE_DIR}/scripts/bake_farm_test.py)
set_tests_properties(bake_farm_test PROPERTIES ENVIRONMENT BAKE=$<TARGET_FILE:bake>)

add_executable(level_for_peer level_for_peer.cpp)
navbake_set_options(level_for_peer)
target_link_libraries(level_for_peer PRIVATE navbake::formats navbake::stages)
