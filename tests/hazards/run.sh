#!/bin/sh
# Usage: sh run.sh [seed_N]...
# Runs the kernels in the programs beside this script, each in its own process. All must end right.
# TIME_LIMIT is the seconds that one may take.
set -u

cd "$(dirname "$0")" || exit 2
limit=${TIME_LIMIT:-20}

passed=0 failed=0
for list in *.kernels; do
  while read -r kernel description; do
    case " ${*:-$kernel} " in *" $kernel "*) ;; *) continue ;; esac
    if output=$(timeout -k 5 "$limit" "./${list%.kernels}" "$kernel" 2>&1 < /dev/null); then
      passed=$((passed + 1))
      echo "ok   $kernel"
    else
      status=$?
      [ $status -ne 124 ] || output="still running after $limit s"
      failed=$((failed + 1))
      printf 'FAIL %s (%s)\n     exit %s: %s\n' "$kernel" "$description" $status "$output"
    fi
  done < "$list"
done
echo "$passed passed, $failed failed, 0 skipped"
[ $failed -eq 0 ] && [ $passed -gt 0 ]
