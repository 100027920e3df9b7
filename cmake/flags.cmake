# Flags for everything under this project. They do not reach a project that includes it.
set(CMAKE_C_STANDARD 17)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_EXPORT_COMPILE_COMMANDS ${PROJECT_IS_TOP_LEVEL})

if(NOT CMAKE_C_COMPILER_ID MATCHES "GNU|Clang")
  message(FATAL_ERROR "trueshape needs gcc or clang (on Windows, mingw-w64)")
endif()

# Results are the same bits everywhere only if nothing is fused or reordered.
add_compile_options(-fno-fast-math -ffp-contract=off -fno-math-errno)
if(CMAKE_SIZEOF_VOID_P EQUAL 4 AND CMAKE_SYSTEM_PROCESSOR MATCHES "86")
  add_compile_options(-msse2 -mfpmath=sse)
endif()

add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wstrict-prototypes -Wmissing-prototypes
                    -Wvla -Wundef -Wformat=2 -Wno-format-nonliteral -Wno-missing-field-initializers)
if(TRUESHAPE_WERROR)
  add_compile_options(-Werror)
endif()

if(TRUESHAPE_SANITIZE)
  add_compile_options(-fsanitize=${TRUESHAPE_SANITIZE} -fno-sanitize-recover=all
                      -fno-omit-frame-pointer)
  add_compile_definitions(TSI_SANITIZED)
  add_link_options(-fsanitize=${TRUESHAPE_SANITIZE})
endif()
if(TRUESHAPE_FUZZ)
  add_compile_options(-fsanitize=fuzzer-no-link)
endif()
