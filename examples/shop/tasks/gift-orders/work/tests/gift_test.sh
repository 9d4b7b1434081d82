#!/usr/bin/env bash

expect "a slip has the note and the wrapped total" "<p>For Kim: \$12.00" gift_slip "For Kim" tea:2:450
expect "a slip with no note says what it is" "<p>A gift: \$15.50" gift_slip "" mug:1:1250
