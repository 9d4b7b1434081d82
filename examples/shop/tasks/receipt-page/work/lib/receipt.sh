#!/usr/bin/env bash

receipt_page() {
  local line name quantity subtotal tax
  subtotal=$(cart_total "$@")
  tax=$(tax_on "$subtotal" 20)

  echo '<!doctype html><meta charset="utf-8"><title>Receipt</title>'
  echo '<style>body{font:16px sans-serif;margin:32px 48px} table{width:100%;border-collapse:collapse}'
  echo 'td{padding:8px 0;border-top:1px solid #ddd} td+td{text-align:right} tr:last-child{font-weight:bold}</style>'
  echo '<h1>Receipt</h1><table>'
  for line in "$@"; do
    IFS=: read -r name quantity _ <<<"$line"
    receipt_row "$quantity × $name" "$(cart_total "$line")"
  done
  receipt_row "Tax, 20%" "$tax"
  receipt_row Total $((subtotal + tax))
  echo '</table>'
}

receipt_row() {
  local ampersand='&amp;' less='&lt;' label
  label=${1//&/"$ampersand"}
  echo "<tr><td>${label//</"$less"}<td>$(format_price "$2")"
}
