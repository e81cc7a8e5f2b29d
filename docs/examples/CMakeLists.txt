foreach(example IN ITEMS find_path live_level walk_agent)
  add_executable(${example} ${example}.cpp)
  navbake_set_options(${example})
  target_link_libraries(${example} PRIVATE navbake::runtime)
  set_target_properties(${example} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/examples)
endforeach()

set(check_manual ${PROJECT_SOURCE_DIR}/scripts/check_manual.py)
add_test(NAME Manual.TheReferenceIsThatOfTheProgram
  COMMAND ${PROJECT_SOURCE_DIR}/scripts/make_reference.py --check --bake $<TARGET_FILE:bake>)
add_test(NAME Manual.EveryLinkLeadsSomewhere COMMAND ${check_manual} --only links)
add_test(NAME Manual.ItsCodeIsThatOfTheExamples COMMAND ${check_manual} --only code)
if(NAVBAKE_INSTALL)
  add_test(NAME Manual.TheStartPagesWorkAsWritten COMMAND ${check_manual} --only commands --build ${PROJECT_BINARY_DIR})
  # A sanitized library links only into a sanitized program.
  set_tests_properties(Manual.TheStartPagesWorkAsWritten PROPERTIES
    ENVIRONMENT "CXX=${CMAKE_CXX_COMPILER};CXXFLAGS=${CMAKE_CXX_FLAGS}")
endif()
