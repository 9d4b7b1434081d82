#!/usr/bin/env bash

# tax_on CENTS PERCENT
tax_on() {
  echo $(($1 * $2 / 100))
}
