# The command uses the public API alone, so src/ is not on its include path.
pkg_check_modules(trueshape_json REQUIRED IMPORTED_TARGET libcjson)

file(GLOB_RECURSE command_sources CONFIGURE_DEPENDS *.c)
add_executable(trueshape ${command_sources})
target_include_directories(trueshape PRIVATE .)
target_compile_definitions(trueshape PRIVATE _POSIX_C_SOURCE=200809L)
target_link_libraries(trueshape PRIVATE trueshape::static PkgConfig::trueshape_json)
set_target_properties(trueshape PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
