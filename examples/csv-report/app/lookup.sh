#!/usr/bin/env bash
# Prints the report of a CSV. It exits with 1 if there is none, and with 2 if it cannot tell: lookup.sh FILE
set -u

[[ -d ${REPORTS:-} ]] && upload=$(git hash-object "$1") || exit 2
reports=$(grep -rlx --include 'report-*' "upload: $upload" "$REPORTS") || exit
report=$(sort <<< "$reports" | head -n 1)
echo "$report"
cat "$report" || exit 2
