#!/bin/bash
# Usage: fuzz/run.sh SECONDS [BUILD_FOLDER [TARGET...]]
# Builds the fuzz targets and runs each for that long, from its seeds and with a fixed random seed.
# An input that fails is saved in the build folder. With SECONDS of 0 only the seeds are run.
set -euo pipefail

seconds=${1:?usage: fuzz/run.sh SECONDS [BUILD_FOLDER [TARGET...]]}
root=$(cd "$(dirname "$0")/.." && pwd)
build=$(realpath -m "${2:-$root/build/fuzz}")
targets=("${@:3}")
cd "$root"
[ ${#targets[@]} -gt 0 ] || mapfile -t targets < <(ls fuzz/seeds)

[ -f "$build/build.ninja" ] ||
  cmake -S . -B "$build" -G Ninja --log-level=WARNING -DCMAKE_C_COMPILER="${FUZZ_CC:-clang-19}" \
    -DCMAKE_BUILD_TYPE=None -DCMAKE_C_FLAGS="-O1 -g1" -DTRUESHAPE_FUZZ=ON \
    -DTRUESHAPE_SANITIZE=address,undefined,float-cast-overflow
cmake --build "$build" --target "${targets[@]/#/fuzz_}" -- --quiet

# bundle FOLDER FILE...: joins files as support/fuzz.h describes.
bundle() {
  local folder=$1 mark='=='
  for file in "${@:2}"; do
    printf '%s %s\n' "$mark" "$file"
    cat "$folder/$file"
    mark=$'\n=='
  done
}

# Writes the seeds that the project holds for other purposes into the folder $2.
borrow_seeds() {
  case $1 in
    document) gzip -dc <data/demo.schem >"$2/demo" ;;
    prefab) bundle tests/data/7dtd/Prefabs/POIs hut.{tts,blocks.nim,ins,xml} >"$2/hut" ;;
    definitions)
      bundle tests/data/7dtd Config/{blocks,shapes,materials}.xml Mods/Garden/Config/blocks.xml \
        >"$2/garden"
      ;;
    pack) for name in fence stair wall; do bundle examples/packs $name.json >"$2/$name"; done ;;
  esac
}

duration=(-max_total_time="$seconds")
[ "$seconds" != 0 ] || duration=(-runs=0)
status=0
for target in "${targets[@]}"; do
  corpus=$build/corpus/$target
  log=$build/$target.log
  mkdir -p "$corpus"
  borrow_seeds "$target" "$corpus"
  # Leaks are looked for once, at exit: a kept registry would set off a search after most runs.
  if "$build/fuzz/fuzz_$target" -seed=1 "${duration[@]}" -timeout=30 -malloc_limit_mb=256 \
    -max_len=16384 -detect_leaks=0 -close_fd_mask=1 -entropic_scale_per_exec_time=1 \
    -dict=fuzz/words.dict -artifact_prefix="$build/$target-" "$corpus" "fuzz/seeds/$target" \
    >"$log" 2>&1; then
    echo "$target: $(grep -a '^Done' "$log")"
  else
    tail -n 80 "$log"
    echo "$target: failed; the whole log is $log"
    status=1
  fi
done
exit $status
