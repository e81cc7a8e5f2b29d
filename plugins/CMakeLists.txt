navbake_module(plugins USES pipeline SOURCES
  built_in.cpp annotators/ground_type.cpp generators/polygon.cpp)

navbake_test(plugins USES plugins test_bakes SOURCES annotators/ground_type_test.cpp generators/polygon_test.cpp)
