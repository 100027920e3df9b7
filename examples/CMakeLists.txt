# Builds on its own against an installed trueshape, or as part of the project.
cmake_minimum_required(VERSION 3.21)
project(trueshape_examples C)

if(NOT TARGET trueshape::trueshape)
  find_package(trueshape 1.0 REQUIRED)
endif()

foreach(name look server mod merge)
  add_executable(${name} ${name}.c)
  target_link_libraries(${name} PRIVATE trueshape::trueshape)
endforeach()
