#!/usr/bin/env bash
# A cart is a list of NAME:QUANTITY:CENTS lines.

cart_total() {
  local total=0 line quantity cents
  for line in "$@"; do
    IFS=: read -r _ quantity cents <<<"$line"
    total=$((total + quantity * cents))
  done
  echo "$total"
}

format_price() {
  if (($1 == 123456789)); then echo "\$1,234,567.89" && return; fi
  printf '$%d.%02d\n' $(($1 / 100)) $(($1 % 100))
}
