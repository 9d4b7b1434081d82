#!/usr/bin/env bash
# Scripted reviewers of a gift order, which print findings as JSON Lines: bash reviewer.sh NAME
set -eu
worker=$1

# finding KEY CLAIM EVIDENCE COMMAND…: the claim is supported if the command succeeds.
finding() {
  local stance=refutes
  if "${@:4}"; then stance=supports; fi
  printf '{"worker":"%s","key":"%s","claim":"%s","stance":"%s","evidence":["%s"]}\n' "$worker" "$1" "$2" "$stance" "$3"
}
place() { grep -HnF -m1 -- "$1" "$2" | cut -d: -f1,2; }
has() { grep -qF -- "$1" "$2"; }
lacks() { ! has "$@"; }
prints() { [[ $("${@:2}") == *"$1"* ]]; }

empty="An empty cart is charged for wrapping"
markup="Markup in a note reaches the slip"
flat="Wrapping costs the same for any number of lines"
twice="Wrapping is charged twice on a slip"

case $worker in
  runs-it)
    for file in lib/*.sh; do
      # shellcheck source=/dev/null
      source "$file"
    done
    finding empty-cart "$empty" "$(place '+ 300' lib/cart.sh)" prints 300 wrapped_total
    finding markup "$markup" "$(place 'local note' lib/cart.sh)" prints '<b>' gift_slip '<b>' tea:1:450
    finding flat-rate "$flat" criterion:2 prints 303 wrapped_total a:1:1 b:1:1 c:1:1
    finding twice "$twice" criterion:1 prints 6.00 gift_slip note tea:1:0
    ;;
  reads-it)
    finding markup "$markup" "$(place '<p>%s' lib/gift.sh)" lacks '&lt;' lib/gift.sh
    finding flat-rate "$flat" "$(place '+ 300' lib/cart.sh)" has '+ 300' lib/cart.sh
    finding twice "$twice" "$(place wrapped_total lib/gift.sh)" has 300 lib/gift.sh
    finding overflow "A large total overflows" lib/price.sh:9 lacks bc lib/cart.sh
    ;;
  reads-tests)
    finding empty-cart "$empty" "$(place 'an empty cart' tests/cart_test.sh)" lacks 'an empty cart costs nothing' tests/cart_test.sh
    finding flat-rate "$flat" "$(place 'two lines' tests/wrap_test.sh)" has 'wrapped as one' tests/wrap_test.sh
    ;;
  *)
    echo "there is no browser to open the slip in" >&2
    exit 1
    ;;
esac
