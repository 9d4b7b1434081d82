#!/usr/bin/env bash
# Checks the numbered features, or all twelve, and reports in TAP: test.sh [N…]
set -u
cd "$(dirname "$0")" || exit 2
scratch=$(mktemp -d) || exit 2
trap 'rm -rf "$scratch"' EXIT
export REPORTS=$scratch/reports
csv=$scratch/upload.csv HEADER=$'item,quantity,cents\n' SALES=$(<sales.csv)

upload() { echo "$1" >"$csv" && bash app/upload.sh "$csv" 2>"$scratch/complaint"; }
look_up() { bash app/lookup.sh "$csv" >"$scratch/report"; }
gives() { upload "$2" && look_up && grep -qx "$1" "$scratch/report"; }
refuses() { ! upload "$2" && grep -q "$1" "$scratch/complaint"; }

feature() {
  case $1 in
    1) gives "rows: 3" "$SALES" ;;
    2) gives "total: 2600" "$SALES" ;;
    3) gives "best: tea" "$SALES" ;;
    4) gives "total: 900" $'cents,item,quantity\n450,tea,2' ;;
    5) gives "best: tea, green" "$HEADER"$'"tea, green",2,450' ;;
    6) gives "total: 900" $'\xef\xbb\xbfitem,quantity,cents\r\ntea,2,450\r' ;;
    7) gives "rows: 1" "$HEADER"$'\ntea,2,450\n' ;;
    8) refuses "the columns are" $'item,cents\ntea,450' ;;
    9) refuses "line 2" "${HEADER}tea,two,450" ;;
    10) refuses "no sale" "$HEADER" ;;
    11) ! upload "$HEADER" && [[ -z $(ls -A "$REPORTS") ]] ;;
    12) upload "$SALES" && look_up && echo other >"$csv" && ! look_up ;;
    *) false ;;
  esac
}

(($# > 0)) || set -- {1..12}
failures=0 count=0
printf 'TAP version 13\n1..%d\n' $#
for number; do
  rm -rf "$REPORTS" && mkdir "$REPORTS"
  feature "$number" || { printf 'not '; failures=$((failures + 1)); }
  echo "ok $((++count)) - feature $number"
done
((failures == 0))
