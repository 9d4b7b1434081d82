#!/usr/bin/env bash

# tax_on CENTS PERCENT
tax_on() {
  echo $(($1 * $2 / 100))
}

# without_tax CENTS PERCENT
without_tax() {
  echo $(($1 * 100 / (100 + $2)))
}
