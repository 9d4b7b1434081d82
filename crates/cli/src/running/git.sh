#!/usr/bin/env bash
# Stands first on a criterion's PATH as `git`. A `git diff` that names no revision is empty once an edit is committed,
# so this compares it with the base instead. Anything else goes to the real git as it is.
notes=${0%/*}
PATH=${PATH//"$notes:"/}
given=("$@")

git=(git)
while [[ $1 == -* ]]; do
    case $1 in
        -C | -c | --git-dir | --work-tree) git+=("$1" "$2") && shift ;;
        *) git+=("$1") ;;
    esac
    shift
done
if [[ $1 != diff || " $* " == *" --no-index "* ]] ||
    ! [[ $("${git[@]}" rev-parse --show-toplevel 2>/dev/null) -ef $PROOFBOARD_ROOT ]]; then
    exec git "${given[@]}"
fi
shift

empty_tree=$("${git[@]}" hash-object -t tree /dev/null)
in_a_revision() {
    local revision
    for revision in "$PROOFBOARD_BASE" "$PROOFBOARD_HEAD"; do
        "${git[@]}" diff-tree -r --quiet "$empty_tree" "$revision" -- "$1" 2>/dev/null
        [[ $? == 1 ]] && return
    done
    return 1
}

options=() revisions=() paths=()
while (($#)); do
    case $1 in
        --) paths+=("${@:2}") && break ;;
        -[SGOIl] | --diff-filter | --diff-algorithm | --output | --ignore-matching-lines | --word-diff-regex)
            options+=("$1" "$2") && shift
            ;;
        -*) options+=("$1") ;;
        *)
            if [[ " $* " == *" -- "* ]] ||
                { ! in_a_revision "$1" && [[ $("${git[@]}" rev-parse --revs-only "$1" 2>/dev/null) ]]; }; then
                revisions+=("$1")
            else
                paths+=("$1")
            fi
            ;;
    esac
    shift
done

for path in "${paths[@]}"; do
    case $path in
        :!* | :^* | :\(*exclude*) ;;
        *) in_a_revision "$path" || printf %s "$path" >"$notes/missing-path" ;;
    esac
done

((${#revisions[@]})) || revisions=("$PROOFBOARD_BASE")
# In this stand-in, no attribute can pass a text file off as binary.
export GIT_COMMON_DIR=$notes/common GIT_NO_REPLACE_OBJECTS=1
exec "${git[@]}" diff --no-color --no-ext-diff --no-textconv --no-relative --ignore-submodules=untracked \
    --src-prefix=a/ --dst-prefix=b/ "${options[@]}" "${revisions[@]}" -- "${paths[@]}"
