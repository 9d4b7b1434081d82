#!/usr/bin/env bash

expect "an empty cart costs nothing" 0 cart_total
expect "a line costs its quantity times its price" 900 cart_total tea:2:450
expect "lines add up" 2150 cart_total tea:2:450 mug:1:1250
expect "a price shows its cents" "\$21.05" format_price 2105
