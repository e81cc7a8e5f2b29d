# Builds the C interface as WebAssembly, with a toolchain of its own, for the viewer and the npm package.
include(ExternalProject)
set(navbake_wasm ${PROJECT_BINARY_DIR}/wasm/bin/navbake.wasm)
ExternalProject_Add(navbake_wasm SOURCE_DIR ${PROJECT_SOURCE_DIR} BINARY_DIR ${PROJECT_BINARY_DIR}/wasm
  CMAKE_ARGS --toolchain ${PROJECT_SOURCE_DIR}/scripts/cmake/wasi.cmake -DCMAKE_BUILD_TYPE=MinSizeRel
    -DCMAKE_CXX_COMPILER_LAUNCHER=${CMAKE_CXX_COMPILER_LAUNCHER} -DNAVBAKE_WARNINGS_AS_ERRORS=${NAVBAKE_WARNINGS_AS_ERRORS}
    -DNAVBAKE_BAKER=OFF -DNAVBAKE_PACKS_ONLY=ON -DNAVBAKE_TESTS=OFF -DNAVBAKE_INSTALL=OFF
  BUILD_COMMAND ${CMAKE_COMMAND} --build . --parallel 2 BUILD_ALWAYS ON BUILD_BYPRODUCTS ${navbake_wasm} INSTALL_COMMAND "")
