#!/bin/sh
# Runs the warp functions on emulated waves, and inspects their AMD assembly for both wave sizes.
# Usage: run.sh BUILD_FOLDER
set -u
here=$(dirname "$0")
runtime=$here/../../src/runtime
out=$1/warp-tests
# shellcheck source=tests/tally.sh
. "$here/../tally.sh"

emulate() {
  "${CXX:-g++}" -std=c++17 -Wall -Wextra -Werror -I"$1" -I"$here" "$here/semantics.cpp" \
    -o "$out/semantics" && timeout 60 "$out/semantics"
}

# A copy of the runtime that takes every warp for the wave's first half must be found out.
catches_a_planted_fault() {
  cp -R "$runtime" "$out/" &&
    sed -i 's/wave::lane() & 32/0/' "$out/runtime/cu2hip/detail/warp_wave.hpp" &&
    emulate "$out/runtime" | grep -q 'wrong in lane 32'
}

assemble() {
  rm -f "$out/device.s"
  HIP_PLATFORM=amd hipcc -x hip -std=c++14 -O2 -Wall -Wextra -Werror \
    -Wno-unused-command-line-argument -I"$runtime" --offload-arch="$1" --cuda-device-only -S \
    "$here/device.cu" -o "$out/device.s"
}

# has TARGET KERNEL COUNT PATTERN. The target is there to name a failure.
has() {
  sed -n "/^$2:/,/s_endpgm/p" "$out/device.s" >"$out/kernel.s"
  cat "$out/kernel.s"
  [ -s "$out/kernel.s" ] && [ "$(grep -cE "$4" "$out/kernel.s")" -eq "$3" ]
}

check emulate "$runtime"
check catches_a_planted_fault
for target in gfx90a gfx1030; do
  check assemble $target
  check has $target shuffle 2 ds_bpermute_b32
  check has $target shuffle 0 's_cbranch|saveexec'
  check has $target vote 1 v_cmp_eq_u32
  check has $target reduce 5 ds_bpermute_b32
  check has $target match 1 ds_bpermute_b32
  check has $target ordered 2 global_store_dword
  check has $target ordered 1 global_load_dword
  check has $target ordered 0 s_barrier
  # Only on 64 lanes must a warp shift its half of the vote down.
  [ $target != gfx90a ] || check has $target vote 1 v_lshrrev_b64
done

tally
