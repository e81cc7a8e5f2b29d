# The man page is written on installing, from the help of the very program that is installed.
if(NOT CMAKE_CROSSCOMPILING)
  install(CODE "include(\"${CMAKE_CURRENT_SOURCE_DIR}/ManPage.cmake\")
    install_man_page(\"$<TARGET_FILE:bake>\" \"${CMAKE_INSTALL_MANDIR}/man1/bake.1\")")
endif()

install(FILES completion/bake.bash RENAME bake DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
install(FILES completion/bake.zsh RENAME _bake DESTINATION ${CMAKE_INSTALL_DATADIR}/zsh/site-functions)
install(FILES completion/bake.fish DESTINATION ${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d)

if(PROJECT_IS_TOP_LEVEL)
  include(Deb.cmake)
endif()
if(NAVBAKE_TESTS)
  add_subdirectory(tests)
endif()
