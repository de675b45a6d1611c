# shellcheck shell=bash
# Sourced by the checks.
set -euo pipefail

# Shows a command's output only if it fails.
quietly() {
    local output
    output=$("$@" 2>&1) || { printf '%s\nFailed: %s\n' "$output" "$*" >&2; return 1; }
}

# prints TEXT COMMAND...: the command succeeds, and that is its first line.
prints() {
    local output
    output=$("${@:2}")
    diff - <(head -n 1 <<<"$output") <<<"$1"
}

# build_objcore FOLDER [CMAKE ARGUMENTS]: builds the libraries that programs link with. FOLDER is
# then a prefix. Warnings are errors.
build_objcore() {
    quietly cmake -S . -B "$1" -G Ninja -DOBJCORE_WERROR=ON -DOBJCORE_INSPECT=OFF \
        -DOBJCORE_DEBUG=OFF -DOBJCORE_TOOL=OFF "${@:2}"
    quietly cmake --build "$1"
}
