#!/usr/bin/env bash

# tax_on CENTS PERCENT
tax_on() {
  echo $(($1 * $2 / 100))
}

# with_tax CENTS PERCENT
with_tax() {
  echo $(($1 + $(tax_on "$1" "$2")))
}
