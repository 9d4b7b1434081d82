#!/usr/bin/env bash

receipt_has() {
  [[ $(receipt_page "${@:2}") == *"$1"* ]] && echo yes
}

expect "a receipt lists each line" yes receipt_has "2 × tea<td>\$9.00" tea:2:450
expect "a receipt adds tax to the total" yes receipt_has "Total<td>\$10.80" tea:2:450
expect "a name stays text" yes receipt_has "&lt;b>" "<b>:1:100"
