#!/usr/bin/env bash
# Takes a CSV, and files its report in $REPORTS: upload.sh FILE
# Like most outside systems, it files another each time that it is called.
set -euo pipefail

draft=$(mktemp "${REPORTS:?name the folder for reports}/.draft-XXXXXX")
trap 'rm -f "$draft"' EXIT
echo "upload: $(git hash-object "$1")" >"$draft"
LC_ALL=C awk -f "${BASH_SOURCE%/*}/report.awk" "$1" >>"$draft"
mv "$draft" "$REPORTS/report-${draft##*-}.txt"
