#!/usr/bin/env bash

expect "a refund has its sign first" "-\$1.05" format_price -105
expect "a refund of under a dollar keeps its sign" "-\$0.05" format_price -5
