#!/bin/sh
# Runs the runtime's self-checking programs on the host, and as AMD code in both layers.
# Usage, from the top of the checkout: run.sh BUILD_FOLDER AMD_RUNNER AMD_GPUS
set -u
here=$(dirname "$0")
out=$1/runtime-tests
runner=$2
gpus=$3
# shellcheck source=tests/tally.sh
. "$here/../tally.sh"

strictly() {
  "$@" -Wall -Wextra -Werror -I"$here/../../src/runtime"
}

on_host() {
  strictly "${CXX:-g++}" -pthread "$@" -o "$out/program" && timeout 60 "$out/program"
}

on_amd() {
  strictly "${PYTHON:-python3}" -m tests.runtime --runner "$runner" --gpus "$gpus" \
    --program "$out/program" "$@"
}

for name in operations structs names library; do
  source=$here/$name.cpp
  check on_host -std=c++14 -O0 "$source"
  check on_host -std=c++17 -O1 "$source"
  check on_host -std=c++20 -O2 "$source"
  check on_amd --on first -std=c++17 -O2 "$source"
  check on_amd --on last -std=c++14 -O1 -DCU2HIP_PORTABLE "$source"
done
check on_host -std=c++17 -O2 "$here/threads.cpp"

tally
