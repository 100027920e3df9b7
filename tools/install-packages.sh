#!/bin/sh
# Installs what is missing of these groups on Debian or Ubuntu. Elsewhere, or with NO_INSTALL=1,
# it names the packages instead.
# usage: install-packages.sh [build] [test] [bench] [node] [browser] [ci]
set -eu
cd "$(dirname "$0")/.."

missing=
program() { command -v "$1" >/dev/null || missing="$missing $2"; }
library() { pkg-config --exists "$1" 2>/dev/null || missing="$missing $2"; }
header() { echo "#include <$1>" | cc -E - >/dev/null 2>&1; }
clang_runtime() {
    [ -f "$(clang-19 "$1" -rtlib=compiler-rt -print-libgcc-file-name 2>/dev/null)" ] ||
        missing="$missing $2"
}
node_is_recent() { node -e 'process.exit(parseInt(process.versions.node) < 20 ? 1 : 0)'; }

for group; do
    case $group in
    build)
        header stdio.h || missing="$missing gcc libc6-dev"
        program cmake cmake
        program pkg-config pkg-config
        library libdeflate libdeflate-dev
        library liblz4 liblz4-dev
        library libcjson libcjson-dev
        library libxml-2.0 libxml2-dev
        library libpng libpng-dev
        ;;
    test)
        library cmocka libcmocka-dev
        program git git
        ;;
    bench)
        header embree4/rtcore.h || header embree3/rtcore.h || missing="$missing libembree-dev"
        ;;
    node)
        program node nodejs
        program npm npm
        program clang-19 clang-19
        program wasm-ld-19 lld-19
        clang_runtime --target=wasm32-wasi libclang-rt-19-dev-wasm32
        [ -f /usr/lib/wasm32-wasi/libc.a ] || missing="$missing wasi-libc"
        ;;
    browser)
        if ! command -v chromium >/dev/null && ! command -v chromium-browser >/dev/null; then
            grep -qs '^ID=ubuntu' /etc/os-release && name=chromium-browser || name=chromium
            missing="$missing $name fonts-dejavu-core"
        fi
        ;;
    ci)
        program ninja ninja-build
        program clang-format-19 clang-format-19
        program clang-tidy-19 clang-tidy-19
        program shellcheck shellcheck
        clang_runtime -m64 libclang-rt-19-dev
        program aarch64-linux-gnu-gcc "gcc-aarch64-linux-gnu libc6-dev-arm64-cross"
        program qemu-aarch64 qemu-user
        program x86_64-w64-mingw32-gcc gcc-mingw-w64-x86-64-win32
        ;;
    *)
        echo "install-packages.sh: there is no group '$group'" >&2
        exit 2
        ;;
    esac
done

if [ -n "$missing" ]; then
    if [ -n "${NO_INSTALL:-}" ] || ! command -v apt-get >/dev/null; then
        echo "Please install these first (the names are Debian's):$missing" >&2
        exit 1
    fi
    echo "Installing:$missing"
    [ "$(id -u)" = 0 ] && as_root= || as_root=sudo
    $as_root apt-get update -qq
    # shellcheck disable=SC2086 # one word a package
    $as_root env DEBIAN_FRONTEND=noninteractive \
        apt-get install -qq -y --no-install-recommends $missing >/dev/null
fi

case " $* " in
*" node "*)
    # Debian 12 has Node 18, and the browser tests need 20. The Makefile puts this one on PATH.
    PATH=$PWD/build/node/bin:$PATH
    if ! node_is_recent; then
        echo "Installing Node 20 in build/node"
        if command -v micromamba >/dev/null; then
            micromamba create -q -y -p "$PWD/build/node" -c conda-forge nodejs=20
        else
            npm install --global --prefix build/node --ignore-scripts=false node@20
        fi
        hash -r
    fi
    if [ -z "$(find node_modules/.package-lock.json -newer package-lock.json 2>/dev/null)" ]; then
        npm ci --no-audit --no-fund
    fi
    ;;
esac
