set(folders annotators annotators/climb annotators/declared annotators/leaps annotators/size annotators/tactics generators generators/grid generators/visibility
  generators/voronoi)

# The built-in plugins can see their own folder and the headers that are installed for plugins, and nothing else.
set(visible ${CMAKE_CURRENT_BINARY_DIR}/include)
file(REMOVE_RECURSE ${visible})
foreach(path IN LISTS navbake_plugin_headers ITEMS plugins)
  cmake_path(GET path PARENT_PATH folder)
  file(MAKE_DIRECTORY ${visible}/${folder})
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${path} ${visible}/${path} SYMBOLIC)
endforeach()
navbake_module(plugins FOLDERS ${folders} SOURCES built_in.cpp)
set_target_properties(navbake_plugins PROPERTIES INCLUDE_DIRECTORIES ${visible} INTERFACE_LINK_LIBRARIES navbake::pipeline)

if(NAVBAKE_TESTS)
  navbake_test(plugins USES plugins testing tools FOLDERS ${folders})
  add_test(NAME ExamplePlugin.BuildsAgainstTheInstalledHeadersAndRuns
    COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/example/installed_test ${PROJECT_BINARY_DIR})
  # Also compiled here, so that the project's warnings and linter see it.
  add_library(example_plugin OBJECT example/gateways.cpp)
  navbake_set_options(example_plugin)
endif()
