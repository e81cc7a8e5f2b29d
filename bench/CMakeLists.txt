add_executable(path_bench path_bench.cpp)
navbake_set_options(path_bench)
target_link_libraries(path_bench PRIVATE navbake::detour)
