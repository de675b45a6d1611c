# shellcheck shell=bash disable=SC2034 # the caller reads what this sets
# Sourced by the scripts that build programs with pkg-config's flags.

# use_module MODULE [--static]: sets libdir, and the arrays cflags and libs, with any rpath.
# pkg-config quotes its answers for a shell, which matters in a path with spaces or accents.
use_module() {
    cflags=() libs=() libdir=
    pkg-config --exists --print-errors "$1" || return
    eval "cflags=($(pkg-config --cflags "$@")) libs=($(pkg-config --libs "$@"))"
    eval "libdir=$(pkg-config --variable=libdir "$1")"
    [ "${2-}" = --static ] || libs+=(-Xlinker -rpath -Xlinker "$libdir")
}
