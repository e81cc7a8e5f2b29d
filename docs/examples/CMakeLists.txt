add_executable(find_path find_path.cpp)
navbake_set_options(find_path)
target_link_libraries(find_path PRIVATE navbake::runtime)
set_target_properties(find_path PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/examples)
