#!/usr/bin/env bash

expect "tax is taken out of a price" 1000 without_tax 1200 20
