# The baker's calls to the operating system. They need only Boost's headers, so they also build and run for Windows.
if(WIN32)
  set(platform_folder bake/platform/windows)
  if(MSVC)
    set(navbake_program_resources ${PROJECT_SOURCE_DIR}/${platform_folder}/bake.manifest)
  else()
    enable_language(RC)
    set(navbake_program_resources ${PROJECT_SOURCE_DIR}/${platform_folder}/bake.rc)
  endif()
else()
  set(platform_folder bake/platform/posix)
endif()
navbake_module(platform USES model LIBRARIES Boost::headers ${CMAKE_DL_LIBS} FOLDERS ${platform_folder}
  SOURCES bake/platform/atomic_file.cpp bake/platform/memory.cpp bake/platform/shared_library.cpp)
