# Bundles bake/tools/viewer/page/ with three.js and the runtime into one page, and makes a source file that holds it as
# text.
find_program(NPM_PROGRAM npm)
find_program(NODE_PROGRAM NAMES node nodejs)
set(viewer_build ${PROJECT_BINARY_DIR}/viewer)
set(viewer_page "")
if(NAVBAKE_VIEWER)
  if(NOT NPM_PROGRAM OR NOT NODE_PROGRAM)
    message(FATAL_ERROR "The viewer needs Node.js and npm. Run scripts/setup, or configure with -DNAVBAKE_VIEWER=OFF.")
  endif()
  set(viewer_source ${PROJECT_SOURCE_DIR}/bake/tools/viewer/page)
  set(viewer_wrapper ${PROJECT_SOURCE_DIR}/bake/runtime/js)
  set(viewer_page ${viewer_build}/page.html)
  add_custom_command(OUTPUT ${viewer_build}/installed
    COMMAND ${CMAKE_COMMAND} -E copy ${viewer_source}/package.json ${viewer_source}/package-lock.json ${viewer_build}
    COMMAND ${NPM_PROGRAM} ci --prefix ${viewer_build} --omit=dev --no-audit --no-fund --loglevel=error
    COMMAND ${CMAKE_COMMAND} -E touch ${viewer_build}/installed
    DEPENDS ${viewer_source}/package-lock.json COMMENT "Fetching three.js and esbuild" VERBATIM)
  file(GLOB_RECURSE viewer_files CONFIGURE_DEPENDS ${viewer_source}/src/* ${viewer_source}/tools/* ${viewer_wrapper}/src/*)
  add_custom_command(OUTPUT ${viewer_page}
    COMMAND ${CMAKE_COMMAND} -E copy_directory ${viewer_source}/src ${viewer_build}/src
    COMMAND ${CMAKE_COMMAND} -E copy_directory ${viewer_source}/tools ${viewer_build}/tools
    COMMAND ${CMAKE_COMMAND} -E copy ${viewer_source}/build.mjs ${viewer_build}
    COMMAND ${NODE_PROGRAM} ${viewer_build}/build.mjs ${viewer_page} ${navbake_wasm} ${viewer_wrapper}
    DEPENDS ${viewer_build}/installed ${viewer_source}/build.mjs ${viewer_files} navbake_wasm ${navbake_wasm}
    COMMENT "Bundling the viewer" VERBATIM)
endif()
file(MAKE_DIRECTORY ${viewer_build})
add_custom_command(OUTPUT ${viewer_build}/viewer_template.cpp
  COMMAND ${CMAKE_COMMAND} -DPAGE=${viewer_page} -DOUTPUT=${viewer_build}/viewer_template.cpp
    -P ${PROJECT_SOURCE_DIR}/scripts/cmake/EmbedPage.cmake
  DEPENDS ${viewer_page} ${PROJECT_SOURCE_DIR}/scripts/cmake/EmbedPage.cmake VERBATIM)
set(navbake_viewer_source ${viewer_build}/viewer_template.cpp)
add_custom_target(navbake_viewer DEPENDS ${navbake_viewer_source})
