#!/usr/bin/env bash

# gift_slip NOTE LINE…
gift_slip() {
  printf '<p>%s: %s\n' "$(gift_note "$1")" "$(format_price "$(wrapped_total "${@:2}")")"
}
