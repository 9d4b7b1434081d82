# shellcheck shell=bash
# Runs the steps of a set-up in one shell, and notes what they exported. Arguments: the folder for notes, then the steps.
__notes=$1
__steps=("${@:2}")
set --
for __step in "${__steps[@]}"; do
    printf %s "$__step" >|"$__notes/step"
    eval "$__step" || exit
done
while IFS= read -r __name; do
    printf '%s=%s\0' "$__name" "${!__name-}"
done < <(compgen -e) >|"$__notes/environment"
