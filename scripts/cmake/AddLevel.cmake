cmake_policy(VERSION 3.21...3.25)

# navbake_add_level(NAME LEVEL file... [OUTPUT file] [CONFIG file] [CACHE folder] [ALL] [ARGS argument...])
# makes the target NAME, which bakes the level when it, a file that it refers to, the config or the program has changed.
function(navbake_add_level name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "ALL" "OUTPUT;CONFIG;CACHE" "LEVEL;ARGS")
  list(REMOVE_ITEM arg_KEYWORDS_MISSING_VALUES ARGS)
  if(DEFINED arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "navbake_add_level(${name}): unexpected '${arg_UNPARSED_ARGUMENTS}'. Flags for bake go after ARGS.")
  elseif(arg_KEYWORDS_MISSING_VALUES)
    message(FATAL_ERROR "navbake_add_level(${name}): ${arg_KEYWORDS_MISSING_VALUES} needs a value.")
  elseif(NOT DEFINED arg_LEVEL)
    message(FATAL_ERROR "navbake_add_level(${name}): LEVEL is missing.")
  elseif(NOT TARGET navbake::bake)
    message(FATAL_ERROR "navbake_add_level(${name}) needs the baker. "
      "Call find_package(navbake COMPONENTS baker), or turn NAVBAKE_BAKER on.")
  endif()

  set(output "${name}.nav.xml")
  if(DEFINED arg_OUTPUT)
    set(output "${arg_OUTPUT}")
  endif()
  cmake_path(ABSOLUTE_PATH output BASE_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}" NORMALIZE)
  cmake_path(GET output PARENT_PATH output_folder)

  set(levels "")
  foreach(level IN LISTS arg_LEVEL)
    get_filename_component(level "${level}" ABSOLUTE)
    list(APPEND levels "${level}")
  endforeach()

  set(flags "")
  if(DEFINED arg_CONFIG)
    get_filename_component(config "${arg_CONFIG}" ABSOLUTE)
    list(APPEND flags --config "${config}")
  else()
    # The depfile cannot name a config that is added later.
    list(GET levels 0 first)
    cmake_path(GET first PARENT_PATH beside)
    file(GLOB config CONFIGURE_DEPENDS "${first}/bake.toml" "${beside}/bake.toml")
  endif()
  if(DEFINED arg_CACHE)
    cmake_path(ABSOLUTE_PATH arg_CACHE BASE_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}" NORMALIZE)
    list(APPEND flags --cache "${arg_CACHE}")
  endif()

  # bake leaves an unchanged output alone, so a stamp records that it ran.
  set(stamp "${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${name}.baked")
  if(CMAKE_GENERATOR MATCHES "Make")
    # Make knows no byproducts. To bake again when the output is deleted, it needs a rule for it.
    add_custom_command(OUTPUT "${output}" COMMAND "${CMAKE_COMMAND}" -E true COMMENT "" VERBATIM)
    # CMake adds each depfile to those that it has read, so a file that is gone would force a bake for ever.
    set(read_so_far "${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${name}.dir/compiler_depend.internal")
    set(for_generator COMMAND "${CMAKE_COMMAND}" -E rm -f "${read_so_far}" DEPENDS "${output}")
  else()
    set(for_generator BYPRODUCTS "${output}")
  endif()
  add_custom_command(OUTPUT "${stamp}"
    COMMAND "${CMAKE_COMMAND}" -E make_directory "${output_folder}"
    COMMAND navbake::bake ${levels} --output "${output}" ${flags}
      --quiet --depfile "${stamp}.d" --depfile-target "${stamp}" ${arg_ARGS}
    COMMAND "${CMAKE_COMMAND}" -E touch "${stamp}"
    ${for_generator}
    DEPENDS ${levels} ${config} "$<TARGET_FILE:navbake::bake>"
    DEPFILE "${stamp}.d"
    COMMENT "Baking ${name}" VERBATIM)

  set(all "")
  if(arg_ALL)
    set(all ALL)
  endif()
  add_custom_target(${name} ${all} DEPENDS "${stamp}")
  set_target_properties(${name} PROPERTIES NAVBAKE_OUTPUT "${output}")
endfunction()
