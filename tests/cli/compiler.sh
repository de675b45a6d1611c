# The compiler is $OBJC, or else the newest clang on PATH.
. "$SOURCE_DIR/tests/cli/support.bash"
objcore=$(command -v objcore)
fake() {
    # shellcheck disable=SC2016 # for the script to expand
    printf '#!/bin/sh\n[ "$1" = -dumpversion ] && echo %s || echo "ran %s $1"\n' "$2" "$1" >"$1"
    chmod +x "$1"
}
mkdir a b "c d"
fake a/clang 17.0.1
fake a/clang-15 15.0.0
fake "c d/clang" 14.0.0
unset OBJC
ends 0 'ran a/clang ' env PATH=a:b "$objcore" cc
fake b/clang-21 21.0.0
ends 0 'ran b/clang-21' env PATH=a:b "$objcore" cc
ends 0 'ran a/clang-15 -first' env OBJC='a/clang-15 -first' "$objcore" cc
ends 0 'ran c d/clang' env OBJC='c d/clang' "$objcore" cc
