# shellcheck shell=bash
# For test scripts: TAP output, and a scratch folder $work outside the checkout.

set -uo pipefail

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
tap_count=0 tap_failed=0

# check NAME COMMAND...: the command runs in $work, and ends at its first failure. Its output is
# shown only then. Test $? afterwards: under `if` or `||`, bash would go on past failures.
check() {
  (
    set -e
    cd "$work"
    "${@:2}"
  ) >"$work/check.log" 2>&1
  local status=$?

  ((++tap_count))
  if ((status == 0)); then
    echo "ok $tap_count $1"
  else
    ((++tap_failed))
    echo "not ok $tap_count $1"
    { echo "== $1" && tail -n 60 "$work/check.log"; } >&2
  fi
  return "$status"
}

fail() {
  echo "$1"
  return 1
}

# Call it last: it gives the exit status.
finish() {
  echo "1..$tap_count"
  ((tap_failed == 0 && tap_count > 0))
}
