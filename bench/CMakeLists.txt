find_library(embree_library NAMES embree4 embree3 REQUIRED)
pkg_check_modules(bench_libraries REQUIRED IMPORTED_TARGET libcjson libxml-2.0)

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_executable(trueshape-bench ${sources})
target_include_directories(trueshape-bench PRIVATE ${PROJECT_SOURCE_DIR}/tests)
target_compile_definitions(trueshape-bench PRIVATE _GNU_SOURCE)
set(embedded "$<FILTER:$<TARGET_OBJECTS:trueshape_core_objects>,INCLUDE,data/generated/>")
set_source_files_properties(opening.c PROPERTIES
  COMPILE_DEFINITIONS "EMBEDDED_OBJECTS=\"$<JOIN:${embedded},' '>\"")
target_link_libraries(trueshape-bench PRIVATE trueshape::static PkgConfig::bench_libraries
                      ${embree_library})
set_target_properties(trueshape-bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
