#!/usr/bin/env bash

expect "tax is a share of the amount" 200 tax_on 1000 20
expect "nothing is taxed at nothing" 0 tax_on 0 20
