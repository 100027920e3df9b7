# Each tests/AREA/test_NAME.c is a program, AREA_NAME. Other files in AREA are its helpers.
pkg_check_modules(test_libraries REQUIRED IMPORTED_TARGET cmocka libcjson)

file(GLOB helper_sources CONFIGURE_DEPENDS support/*.c)
add_library(test_support STATIC ${helper_sources})
target_include_directories(test_support PUBLIC . ${PROJECT_SOURCE_DIR}/src)
target_compile_definitions(test_support PUBLIC _GNU_SOURCE
  PROJECT_ROOT="${PROJECT_SOURCE_DIR}" COMMAND_PATH="${PROJECT_BINARY_DIR}/trueshape")
target_link_libraries(test_support PUBLIC trueshape::static PkgConfig::test_libraries
                      PkgConfig::trueshape_codecs)

file(GLOB test_sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */test_*.c)
foreach(source ${test_sources})
  get_filename_component(area ${source} DIRECTORY)
  string(REGEX REPLACE "/test_(.*)\\.c$" "_\\1" name ${source})
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE test_support)

  file(GLOB helper_sources CONFIGURE_DEPENDS ${area}/*.c)
  list(FILTER helper_sources EXCLUDE REGEX "/test_[^/]*$")
  if(helper_sources AND NOT TARGET ${area}_helpers)
    add_library(${area}_helpers STATIC ${helper_sources})
    target_link_libraries(${area}_helpers PUBLIC test_support)
  endif()
  if(helper_sources)
    target_link_libraries(${name} PRIVATE ${area}_helpers)
  endif()

  add_test(NAME ${name} COMMAND ${name})
endforeach()
