# A game that links the runtime: an installed one, or with -DREPOSITORY=URL -DCOMMIT=HASH, one that it fetches.
cmake_minimum_required(VERSION 3.25)
project(game LANGUAGES CXX)

if(REPOSITORY)
  include(FetchContent)
  FetchContent_Declare(navbake GIT_REPOSITORY ${REPOSITORY} GIT_TAG ${COMMIT})
  FetchContent_MakeAvailable(navbake)
else()
  find_package(navbake ${VERSION} REQUIRED ${PARTS})
endif()

add_executable(find_path ../../../../docs/examples/find_path.cpp)
target_link_libraries(find_path PRIVATE navbake::runtime)
