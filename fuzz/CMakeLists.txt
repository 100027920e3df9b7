# Each fuzz_NAME.c is a libFuzzer program of that name. run.sh builds and runs them.
add_library(fuzz_support STATIC support/input.c support/exercise.c)
target_compile_definitions(fuzz_support PUBLIC _GNU_SOURCE PROJECT_ROOT="${PROJECT_SOURCE_DIR}")
target_link_libraries(fuzz_support PUBLIC trueshape::static)

add_library(fuzz_registry_cache OBJECT support/registry_cache.c)
target_link_libraries(fuzz_registry_cache PUBLIC fuzz_support)
target_link_options(fuzz_registry_cache INTERFACE
                    LINKER:--wrap=ts_registry_open,--wrap=ts_registry_destroy)

add_custom_target(fuzz_targets)
file(GLOB target_sources CONFIGURE_DEPENDS fuzz_*.c)
foreach(source ${target_sources})
  get_filename_component(name ${source} NAME_WE)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE fuzz_support)
  target_link_options(${name} PRIVATE -fsanitize=fuzzer)
  add_dependencies(fuzz_targets ${name})
endforeach()

foreach(name fuzz_document fuzz_world fuzz_query)
  target_link_libraries(${name} PRIVATE fuzz_registry_cache)
endforeach()

# cli/save.c is left out, so that no line can write a file.
set(cli ${PROJECT_SOURCE_DIR}/cli)
file(GLOB query_sources CONFIGURE_DEPENDS ${cli}/arguments/*.c ${cli}/output/*.c ${cli}/query/*.c)
target_sources(fuzz_query PRIVATE ${query_sources} ${cli}/ask.c ${cli}/commands/query.c
               ${cli}/common.c ${cli}/workspace.c)
target_include_directories(fuzz_query PRIVATE ${cli})
target_link_libraries(fuzz_query PRIVATE PkgConfig::trueshape_codecs)
