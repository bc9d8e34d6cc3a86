#!/bin/sh
# Runs the runtime's self-checking programs on the host, and compiles them for AMD GPUs in both
# layers. Usage: run.sh BUILD_FOLDER
set -u
here=$(dirname "$0")
out=$1/runtime-tests
# shellcheck source=tests/tally.sh
. "$here/../tally.sh"

strictly() {
  "$@" -Wall -Wextra -Werror -I"$here/../../src/runtime"
}

on_host() {
  strictly "${CXX:-g++}" -pthread "$@" -o "$out/program" && timeout 60 "$out/program"
}

for_amd() {
  strictly env HIP_PLATFORM=amd hipcc -x hip -c "$@" -o "$out/unit.o"
}

for name in operations structs names library; do
  source=$here/$name.cpp
  check on_host -std=c++14 -O0 "$source"
  check on_host -std=c++17 -O1 "$source"
  check on_host -std=c++20 -O2 "$source"
  check for_amd -std=c++17 -O2 --offload-arch=gfx90a "$source"
  check for_amd -std=c++14 -O1 --offload-arch=gfx1030 -DCU2HIP_PORTABLE "$source"
done
check on_host -std=c++17 -O2 "$here/threads.cpp"

tally
