# trueshape::core needs only libc. trueshape::static and trueshape::shared add src/native.
file(GLOB_RECURSE core_sources CONFIGURE_DEPENDS src/*.c data/generated/*.c)
file(GLOB_RECURSE native_sources CONFIGURE_DEPENDS src/native/*.c)
list(REMOVE_ITEM core_sources ${native_sources})

# Pairing up scalars would make these load 16 bytes that were stored as two eights, which stalls,
# or move work to vector units that are already full.
file(GLOB unpaired_sources src/player/quick_*.c src/query/move/quick_*.c
     src/query/ray/wavefront_*.c)
set_source_files_properties(${unpaired_sources} PROPERTIES COMPILE_OPTIONS -fno-tree-slp-vectorize)

# gcc would build this kernel's constants from integer registers, over and over, and not load them.
include(CheckCCompilerFlag)
check_c_compiler_flag(-mtune-ctrl=^inter_unit_moves_to_vec TSI_CAN_LOAD_CONSTANTS)
if(TSI_CAN_LOAD_CONSTANTS)
  set_property(SOURCE src/query/ray/wavefront_avx2.c APPEND PROPERTY COMPILE_OPTIONS
               -mtune-ctrl=^inter_unit_moves_to_vec)
endif()

function(trueshape_objects name)
  add_library(${name} OBJECT ${ARGN})
  target_include_directories(${name} PRIVATE include src)
  set_target_properties(${name} PROPERTIES POSITION_INDEPENDENT_CODE ON)
  if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
    target_compile_options(${name} PRIVATE -fno-semantic-interposition)
  endif()
endfunction()

function(trueshape_library name type file_name)
  add_library(trueshape_${name} ${type} ${ARGN})
  add_library(trueshape::${name} ALIAS trueshape_${name})
  set_target_properties(trueshape_${name} PROPERTIES OUTPUT_NAME ${file_name} EXPORT_NAME ${name})
  target_include_directories(trueshape_${name} PUBLIC
    $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
    $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
  if(UNIX)
    target_link_libraries(trueshape_${name} PUBLIC m)
  endif()
endfunction()

trueshape_objects(trueshape_core_objects ${core_sources})
trueshape_library(core STATIC trueshape-core $<TARGET_OBJECTS:trueshape_core_objects>)

if(TRUESHAPE_NATIVE)
  set(codec_modules libdeflate liblz4 libcjson libxml-2.0 libpng)
  find_package(Threads REQUIRED)
  find_package(PkgConfig REQUIRED)
  pkg_check_modules(trueshape_codecs REQUIRED IMPORTED_TARGET GLOBAL ${codec_modules})

  trueshape_objects(trueshape_native_objects ${native_sources})
  target_compile_definitions(trueshape_native_objects PRIVATE _GNU_SOURCE)
  target_link_libraries(trueshape_native_objects PRIVATE PkgConfig::trueshape_codecs)

  set(objects $<TARGET_OBJECTS:trueshape_core_objects> $<TARGET_OBJECTS:trueshape_native_objects>)
  trueshape_library(static STATIC trueshape ${objects})
  trueshape_library(shared SHARED trueshape ${objects})
  foreach(library trueshape_static trueshape_shared)
    target_link_libraries(${library} PRIVATE PkgConfig::trueshape_codecs Threads::Threads)
  endforeach()
  set_target_properties(trueshape_shared PROPERTIES
    VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})
  add_library(trueshape::trueshape ALIAS trueshape_static)
endif()
