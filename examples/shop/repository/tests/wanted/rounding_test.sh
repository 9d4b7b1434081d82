#!/usr/bin/env bash
# What the shop should do and does not yet: bash tests/run.sh wanted/rounding

expect "tax rounds half a cent up" 200 tax_on 999 20
expect "tax rounds less than half a cent down" 199 tax_on 996 20
