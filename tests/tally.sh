# shellcheck shell=sh
# Counts checks for a suite that is a shell script. Source it once `out` names a scratch folder.
mkdir -p "${out:?}"
passed=0
failed=0

check() {
  if "$@" >"$out/log" 2>&1; then
    passed=$((passed + 1))
  else
    failed=$((failed + 1))
    echo "FAIL $*"
    cat "$out/log"
  fi
}

# Prints the line that every suite ends with, and fails if a check did.
tally() {
  echo "$passed passed, $failed failed, 0 skipped"
  [ "$failed" -eq 0 ]
}
