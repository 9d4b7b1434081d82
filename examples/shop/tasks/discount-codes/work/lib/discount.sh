#!/usr/bin/env bash

# apply_discount CENTS CODE
apply_discount() {
  case $2 in
    [Tt][Ee][Nn]) echo $(($1 - $1 / 10)) ;;
    *)
      echo "unknown code $2" >&2
      return 1
      ;;
  esac
}
