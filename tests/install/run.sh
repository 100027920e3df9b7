#!/bin/bash
# Takes the library in each of the ways that a user can, outside the checkout.
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
CMAKE_BUILD_PARALLEL_LEVEL=$(getconf _NPROCESSORS_ONLN)
export CMAKE_BUILD_PARALLEL_LEVEL
unset MAKEFLAGS

looked='saw minecraft:lever at 2.219 blocks; stopped at z = 2.075'

quietly() {
    "$@" >log 2>&1 || {
        cat log
        echo "FAILED: $*"
        exit 1
    }
}

# usage: expect NAME OUTPUT COMMAND...
expect() {
    local name=$1 expected=$2 actual
    shift 2
    if ! actual=$("$@" 2>log) || [ "$actual" != "$expected" ]; then
        cat log
        printf 'FAILED: %s\nexpected: %s\ngot:      %s\n' "$name" "$expected" "$actual"
        exit 1
    fi
    echo "passed: $name"
}

# The installation is moved before use, so nothing in it may depend on where it was put.
quietly make -C "$root" install PREFIX="$work/first"
mv first prefix
cp -r "$root/examples" .
expect 'the installed command runs' "$("$root/build/trueshape" --version)" \
    prefix/bin/trueshape --version

export PKG_CONFIG_PATH=$work/prefix/lib/pkgconfig
read -ra flags <<<"$(pkg-config --cflags --libs trueshape)"
quietly cc examples/look.c "${flags[@]}" -o look-shared
expect 'pkg-config, shared' "$looked" env LD_LIBRARY_PATH=prefix/lib ./look-shared
read -ra flags <<<"$(pkg-config --static --cflags --libs trueshape)"
quietly cc examples/look.c "${flags[@]/#-ltrueshape/-l:libtrueshape.a}" -o look-static
expect 'pkg-config, static' "$looked" ./look-static
unset PKG_CONFIG_PATH

quietly cmake -S examples -B found -DCMAKE_PREFIX_PATH="$work/prefix"
quietly cmake --build found
expect 'find_package, look' "$looked" found/look
expect 'find_package, server' "\
refused x = 101.14: moved_wrongly, \
minecraft:glass_pane[east=false,north=true,south=true,waterlogged=false,west=false]
accepted 357 moves; 3 sections are loaded" found/server
expect 'find_package, mod' "\
alone: 12 edges, and the ray passes
joined: 24 edges, and the ray hits an arm" found/mod
hut=$root/tests/data/7dtd/Prefabs/POIs/hut.tts
expect 'find_package, merge' 'wrote street.tts, 16 cells from west to east' \
    found/merge street.tts "$hut" "$hut"
expect 'the merged prefab holds the 75 blocks of each hut' '"blocks":150' \
    grep -o '"blocks":[0-9]*' <(prefix/bin/trueshape info street.tts --json)

# A repository made from the working tree, which may not be committed or be in git at all.
mkdir source
cp -r "$root"/{CMakeLists.txt,LICENSE,cli,cmake,data,examples,include,src} source
quietly git -C source init --initial-branch=main
quietly git -C source add .
quietly git -C source -c user.name=test -c user.email=test@example.invalid -c commit.gpgsign=false \
    commit --message=Snapshot
cp -r "$root/tests/install/fetch" user
cp examples/look.c user
quietly cmake -S user -B fetched -DTRUESHAPE_URL="file://$work/source"
quietly cmake --build fetched
expect 'FetchContent' "$looked" fetched/look
