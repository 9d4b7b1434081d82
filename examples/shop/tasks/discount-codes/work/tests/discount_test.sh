#!/usr/bin/env bash

expect "TEN takes a tenth off" 1935 apply_discount 2150 TEN
expect "a code works in any letter case" 900 apply_discount 1000 ten
expect "an unknown code is refused" "unknown code FREE" apply_discount 1000 FREE
