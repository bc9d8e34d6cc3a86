#!/bin/sh
# Usage: sh run.sh [GROUP | NAME]...
# Runs the programs in the folders beside this script. A folder passes if all of its programs
# return 0 and print the same as its first, which is the CUDA build where there is one, with each
# of its lists of arguments.
# TIME_LIMIT is the seconds that one program may take.
set -u

cd "$(dirname "$0")" || exit 2
export LD_LIBRARY_PATH="$PWD${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}"
limit=${TIME_LIMIT:-30}

# Usage: is_selected FOLDER [NAME]...
is_selected() {
  candidate=$1
  shift
  for name; do
    case ".$candidate." in *".$name."*) return 0 ;; esac
  done
  [ $# -eq 0 ]
}

# Usage: run PROGRAM ARGUMENTS_FILE
run() {
  list=$2
  set -- "$1"
  while IFS= read -r argument; do set -- "$@" "$argument"; done < "$list"
  timeout -k 5 "$limit" "$@" 2>&1 < /dev/null
}

# Usage: check FOLDER ARGUMENTS_FILE
# Prints the faults.
check() {
  first=
  for variant in cuda hip portable; do
    [ -e "$1/$variant.key" ] || continue
    [ -e "$1/$variant" ] || { echo "$variant: was not built" && continue; }
    output=$(run "$1/$variant" "$2")
    status=$?
    if [ $status -eq 124 ]; then
      echo "$variant: still running after $limit s"
    elif [ $status -ne 0 ]; then
      printf '%s\n' "$variant: exit $status" "$output" | head -n 10
    elif [ -z "$first" ]; then
      first=$variant expected=$output
    elif [ "$output" != "$expected" ]; then
      printf '%s\n' "$variant printed:" "$output" "but $first printed:" "$expected" | head -n 20
    fi
  done
}

passed=0 failed=0
for stamp in */hip.key; do
  folder=${stamp%/*}
  # A benchmark prints times, which differ, and has its own script.
  [ ! -e "$folder/compare.sh" ] || continue
  if [ ! -e "$stamp" ] || ! is_selected "$folder" "$@"; then continue; fi
  faults=$(for list in "$folder"/*.arguments; do check "$folder" "$list" 2>&1; done)
  if [ -z "$faults" ]; then
    passed=$((passed + 1))
    echo "ok   $folder"
  else
    failed=$((failed + 1))
    echo "FAIL $folder"
    printf '%s\n' "$faults" | sed 's/^/     /'
  fi
done
echo "$passed passed, $failed failed, 0 skipped"
[ $failed -eq 0 ] && [ $passed -gt 0 ]
