# shellcheck shell=sh
# Counts checks for a suite that is a shell script. Source it once `out` names a scratch folder.
mkdir -p "${out:?}"
passed=0
failed=0
skipped=0

check() {
  if "$@" >"$out/log" 2>&1; then
    passed=$((passed + 1))
  else
    failed=$((failed + 1))
    echo "FAIL $*"
    cat "$out/log"
  fi
}

# Usage: skip NAME REASON
skip() {
  skipped=$((skipped + 1))
  echo "skip $1: $2"
}

# Prints the line that every suite ends with, and fails if a check did or there was none.
tally() {
  echo "$passed passed, $failed failed, $skipped skipped"
  [ "$failed" -eq 0 ] && [ $((passed + skipped)) -gt 0 ]
}
