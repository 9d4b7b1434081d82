#!/usr/bin/env bash

expect "wrapping costs three dollars" 1200 wrapped_total tea:2:450
expect "two lines are wrapped as one" 2450 wrapped_total tea:2:450 mug:1:1250
