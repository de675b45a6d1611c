# shellcheck shell=bash
# Checks for the tools' tests. Patterns are extended regular expressions.

. "$SOURCE_DIR/tests/support/flags.bash"

complain() {
    echo "$2; $1 holds:" >&2
    head -n 200 "$1" >&2
    exit 1
}

# has FILE PATTERN...
has() {
    local pattern
    for pattern in "${@:2}"; do grep -Eq -- "$pattern" "$1" || complain "$1" "no /$pattern/"; done
}

# lacks FILE PATTERN...
lacks() {
    local pattern
    for pattern in "${@:2}"; do ! grep -Eq -- "$pattern" "$1" || complain "$1" "found /$pattern/"; done
}

# in_order FILE PATTERN...: each matches a later line than the one before.
in_order() {
    local pattern line=0 found
    for pattern in "${@:2}"; do
        found=$(grep -En -- "$pattern" "$1" | awk -F: -v after="$line" '$1 > after && !n++ { print $1 }' || true)
        [ -n "$found" ] || complain "$1" "no /$pattern/ after line $line"
        line=$found
    done
}

# exits STATUS COMMAND...: leaves both streams in the file `out`.
exits() {
    local status=0
    "${@:2}" > out 2>&1 || status=$?
    [ "$status" = "$1" ] || complain out "${*:2} gave status $status, not $1"
}

# refuses PATTERN COMMAND...
refuses() {
    exits 2 "${@:2}"
    has out "$1"
}

# line_of FILE MARK: the number of the line that ends with the comment `// MARK`.
line_of() {
    grep -n -- "// $2\$" "$1" | cut -d: -f1
}

abis() {
    echo apple
    if pkg-config --exists objcore-gnustep; then echo gnustep; fi
}

# build ABI NAME [FLAGS]: compiles inputs/NAME.m, with ARC unless FLAGS say otherwise, as ./NAME.
build() {
    local module=objcore root=() cflags libs
    [ "$1" = apple ] || module=objcore-gnustep root=(-DTEST_GNUSTEP "$PWD/libgnustep-base.so")
    use_module "$module"
    cflags+=("-I$SOURCE_DIR/tests/support")
    # The root class stands in for GNUstep Base, and so is not the user's code.
    [ "$1" = apple ] || [ -f libgnustep-base.so ] || "$OBJC" "${cflags[@]}" -shared -fPIC \
        "$SOURCE_DIR/tests/support/root.m" "${libs[@]}" -o libgnustep-base.so
    "$OBJC" -g -w "${cflags[@]}" -fobjc-arc "${@:3}" "$TEST_DIR/inputs/$2.m" "${root[@]}" \
        "${libs[@]}" -o "$2"
}

# at NAME MARK: a pattern for the place in inputs/NAME.m that is marked so.
at() {
    printf '%s\\.m:%s\\b' "$1" "$(line_of "$TEST_DIR/inputs/$1.m" "$2")"
}
