# objcore doctor reports what a program really gets, and what is missing.
# requires: !system-heap
. "$SOURCE_DIR/tests/cli/support.bash"
objcore doctor >report
grep -E '^compiler .*clang version' report
grep -E '^linker .*[0-9]' report
grep -E '^programs +build and run$' report
grep -E '^heap +slab' report
[ "$(uname -m)" != x86_64 ] || grep -E '^calls +(near|to the library)' report
OBJC_SYSTEM_HEAP=YES objcore doctor | grep -E '^heap +system \(OBJC_SYSTEM_HEAP'
ends 1 'no-such-clang is not a working clang' env OBJC=no-such-clang objcore doctor
ends 1 'no clang on PATH' env OBJC= PATH=/nonexistent "$(command -v objcore)" doctor
