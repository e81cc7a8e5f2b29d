# Each installs this build under a temporary prefix, and uses it as a game would.
function(install_test name script)
  add_test(NAME Install.${name} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/${script} ${PROJECT_BINARY_DIR} ${ARGN})
  # A sanitized library links only into a sanitized program.
  set_tests_properties(Install.${name} PROPERTIES ENVIRONMENT "CXX=${CMAKE_CXX_COMPILER};CXXFLAGS=${CMAKE_CXX_FLAGS}")
endfunction()

install_test(NinjaBakesALevelOnlyWhenItMust add_level_test Ninja)
install_test(MakeBakesALevelOnlyWhenItMust add_level_test "Unix Makefiles")
install_test(AGameFindsThePackageAndLinksTheRuntime package_test)
install_test(TheManPageHasEveryCommandAndFlag man_page_test)
install_test(BashCompletesCommandsAndFlags completion_test)
