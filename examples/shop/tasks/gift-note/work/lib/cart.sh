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
  printf '$%d.%02d\n' $(($1 / 100)) $(($1 % 100))
}

gift_note() {
  echo "${1:-A gift}"
}
