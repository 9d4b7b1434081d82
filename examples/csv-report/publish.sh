#!/usr/bin/env bash
# Uploads a CSV for a task, at most once, however often this is run or killed: publish.sh TASK FILE
set -euo pipefail

app=$(cd "${BASH_SOURCE%/*}/app" && pwd)
exec proofboard op run "$1" --key "report-$(git hash-object "$2")" \
  --lookup "$(printf 'bash %q %q' "$app/lookup.sh" "$2")" -- bash "$app/upload.sh" "$2"
