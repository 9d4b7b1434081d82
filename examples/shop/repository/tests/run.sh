#!/usr/bin/env bash
# Runs the named tests, or all of them, and reports in TAP: bash tests/run.sh [cart…]
set -u
shopt -s nullglob
cd "${BASH_SOURCE%/*}/.." || exit 2
count=0 failures=0

# expect DESCRIPTION WANTED COMMAND…
expect() {
  local description=$1 wanted=$2 got
  got=$("${@:3}" 2>&1)
  count=$((count + 1))
  if [[ $got == "$wanted" ]]; then
    echo "ok $count - $description"
  else
    failures=$((failures + 1))
    echo "not ok $count - $description"
    echo "#   wanted $wanted, got $got"
  fi
}

files=(lib/*.sh)
if (($# == 0)); then files+=(tests/*_test.sh); fi
for name in "$@"; do files+=("tests/${name}_test.sh"); done

echo "TAP version 13"
for file in "${files[@]}"; do
  # shellcheck source=/dev/null
  source "$file" || exit 2
done
echo "1..$count"
((failures == 0))
