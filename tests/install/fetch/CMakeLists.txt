# A user's project, which takes trueshape from the git repository at TRUESHAPE_URL.
cmake_minimum_required(VERSION 3.21)
project(user C)

include(FetchContent)
FetchContent_Declare(trueshape GIT_REPOSITORY ${TRUESHAPE_URL} GIT_TAG main)
FetchContent_MakeAvailable(trueshape)

# The name is also an example's, which must not come along and clash with it.
add_executable(look look.c)
target_link_libraries(look PRIVATE trueshape::trueshape)
