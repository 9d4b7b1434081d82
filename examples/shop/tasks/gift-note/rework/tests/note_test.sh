#!/usr/bin/env bash

expect "a note is kept" "For Kim" gift_note "For Kim"
expect "no note gets the usual one" "A gift" gift_note ""
expect "markup is taken out" "bHi" gift_note "<b>Hi"
