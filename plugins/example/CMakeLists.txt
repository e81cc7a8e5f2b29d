# A project of its own, built against an installed navbake.
cmake_minimum_required(VERSION 3.25)
project(gateways LANGUAGES CXX)

find_package(navbake REQUIRED)
add_library(gateways MODULE gateways.cpp)
target_link_libraries(gateways PRIVATE navbake::plugin)
