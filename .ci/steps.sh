# shellcheck shell=bash
# The steps of .ci/run. Each runs in the project's root, and ends at its first failure.

cores=$(nproc)
export CMAKE_FLAGS=-DTRUESHAPE_WERROR=ON
export PATH=$PWD/build/node/bin:$PATH

# usage: configure NAME COMPILER FLAGS [CMAKE_OPTION...]
configure() {
    cmake -S . -B "build/ci/$1" --log-level=WARNING -DCMAKE_BUILD_TYPE=None -DTRUESHAPE_WERROR=ON \
        -DCMAKE_RULE_MESSAGES=OFF -DCMAKE_TARGET_MESSAGES=OFF -DCMAKE_C_COMPILER="$2" \
        -DCMAKE_C_FLAGS="$3" "${@:4}"
}

# usage: compile NAME [TARGET]
compile() {
    cmake --build "build/ci/$1" --parallel "$cores" --target "${2:-all}" -- --keep-going
}

# Builds the library that needs only libc, and on it the program that checks the recorded hash.
# usage: build_hash NAME COMPILER FLAGS [CMAKE_OPTION...]
build_hash() {
    configure "$@" -DTRUESHAPE_NATIVE=OFF
    compile "$1"
    "$2" -std=c17 -O2 -ffp-contract=off -static -Iinclude -Itests -o "build/ci/$1/hash" \
        tests/portable/{course,questions,test_hash}.c "build/ci/$1/libtrueshape-core.a" -lm -pthread
}

# cmocka and Node both count a skipped test as no failure.
refuse_skips() {
    if grep -aE '\[  SKIPPED \]|^ℹ (skipped|todo) [1-9]' "$@"; then
        echo 'A skipped test is a failure here.'
        return 1
    fi
}

script() {
    npm run -s script -- "$@"
}

step_packages() {
    tools/install-packages.sh build test
}

step_tools() {
    tools/install-packages.sh node browser bench ci
}

step_demo() {
    make demo
    test -s build/demo.png
}

step_test() {
    make test 2>&1 | tee build/ci/test-output.txt
    refuse_skips build/ci/test-output.txt build/Testing/Temporary/LastTest.log
}

step_bench() {
    cmake -S . -B build --log-level=WARNING -DTRUESHAPE_BENCH=ON
    cmake --build build --parallel "$cores" --target trueshape-bench
}

step_abi() {
    script tools/check-abi.ts build
}

step_includes() {
    script tools/check-includes.ts
}

step_generated() {
    script tools/generate-tables/main.ts --check
    script tools/embed-packs.ts --check
    git diff --exit-code js/src/abi.ts # which `make test` wrote anew
}

step_node18() {
    micromamba create -q -y -p "$PWD/build/ci/node18" -c conda-forge nodejs=18
    PATH=$PWD/build/ci/node18/bin:$PATH
    node --version | grep '^v18\.'
    script --test tests/js/tarball.test.ts
}

step_asan_build() {
    configure asan gcc '-O1 -g1' -DTRUESHAPE_TESTS=ON -DTRUESHAPE_SANITIZE=address,undefined
    compile asan
}

step_asan() {
    ctest --test-dir build/ci/asan --parallel "$cores" --output-on-failure --no-tests=error
    refuse_skips build/ci/asan/Testing/Temporary/LastTest.log
}

step_fuzz() {
    fuzz/run.sh 3
}

step_clang() {
    build_hash clang clang-19 '-O3 -DNDEBUG'
    build/ci/clang/hash
}

step_tsan() {
    configure tsan clang-19 '-O1 -g1' -DTRUESHAPE_TESTS=ON -DTRUESHAPE_SANITIZE=thread
    compile tsan portable_threads
    TSAN_OPTIONS=halt_on_error=1 build/ci/tsan/tests/portable_threads
}

step_aarch64() {
    build_hash aarch64 aarch64-linux-gnu-gcc -O2 -DCMAKE_SYSTEM_NAME=Linux \
        -DCMAKE_SYSTEM_PROCESSOR=aarch64
    qemu-aarch64 build/ci/aarch64/hash
}

step_mingw() {
    build_hash mingw x86_64-w64-mingw32-gcc -O1 -DCMAKE_SYSTEM_NAME=Windows \
        -DCMAKE_SYSTEM_PROCESSOR=AMD64
}

step_format() {
    git ls-files '*.c' '*.h' ':!data/generated' | xargs clang-format-19 --dry-run --Werror
    npm run -s format:check
}

step_lint() {
    git ls-files '*.sh' .ci/run | xargs shellcheck
    npm run -s lint
    npm run -s typecheck
}

# usage: tidy DATABASE PATHSPEC...
tidy() {
    git ls-files "${@:2}" | xargs -P "$cores" -n 1 clang-tidy-19 --quiet -p "build/ci/$1" 2>&1 |
        sed '/^[0-9]* warnings* generated\.$/d'
}

step_tidy() {
    # Apart, since one fuzz target compiles the command's files again.
    configure tidy clang-19 '' -DTRUESHAPE_TESTS=ON -DTRUESHAPE_BENCH=ON
    configure tidy-fuzz clang-19 '' -DTRUESHAPE_FUZZ=ON
    local failed=0
    tidy tidy '*.c' ':!fuzz' ':!js' || failed=1
    tidy tidy-fuzz 'fuzz/*.c' || failed=1
    clang-tidy-19 --quiet js/wasm/*.c -- --target=wasm32-wasi -std=c17 -Iinclude
    return $failed
}
