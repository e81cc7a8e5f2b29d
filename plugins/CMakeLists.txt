navbake_module(plugins USES pipeline SOURCES
  built_in.cpp annotators/ground_type.cpp generators/polygon.cpp)
