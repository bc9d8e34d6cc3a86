#!/bin/sh
# Usage: run-suites.sh LOG_FOLDER JOBS TARGET...
# Runs make targets side by side, prints each one's output when it ends, and adds up their closing
# "N passed, N failed, N skipped" lines. If $ALLOWED_SKIPS names a list, a skip that it does not
# give for $PLACE is a failure.
set -eu

logs=$1
jobs=$2
shift 2
rm -rf "$logs"
mkdir -p "$logs"

echo "running $*; logs are in $logs"
# shellcheck disable=SC2016 # expanded by the inner shell
printf '%s\n' "$@" | xargs -n 1 -P "$jobs" sh -c '
  "${MAKE:-make}" "$1" > "$0/$1.log" 2>&1 || touch "$0/$1.failed"
  printf "\n== %s\n%s\n" "$1" "$(cat "$0/$1.log")"' "$logs"

echo
exec "${PYTHON:-python3}" -m tests.summary --place "${PLACE:-host}" \
  ${ALLOWED_SKIPS:+--allowed-skips "$ALLOWED_SKIPS"} "$logs" "$@"
