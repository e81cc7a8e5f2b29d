# Each loads what `bake` made of the demo level into another language, compiler or engine. A sanitized library loads
# only into a sanitized program, so such a build leaves them out.
if(NOT CMAKE_CXX_FLAGS MATCHES "-fsanitize")
  foreach(engine IN ITEMS c cpp libcxx wine windows-baker python csharp node chromium three-pathfinding godot)
    add_test(NAME Engines.${engine} COMMAND ${PROJECT_SOURCE_DIR}/scripts/try-engine ${engine})
    set_tests_properties(Engines.${engine} PROPERTIES
      ENVIRONMENT NAVBAKE_BUILD=${PROJECT_BINARY_DIR} TIMEOUT 900 SKIP_RETURN_CODE 77)
  endforeach()
endif()
