# shellcheck shell=bash
# Sourced by the scripts of this folder and of ../toolchain.

# ends STATUS TEXT COMMAND...: the command has that status, and prints that text on either stream.
ends() {
    local status=0 output
    output=$("${@:3}" 2>&1) || status=$?
    [[ $status == "$1" && $output == *"$2"* ]] && return
    printf '%s\nwanted status %s and "%s", got status %s:\n%s\n' "${*:3}" "$1" "$2" "$status" \
        "$output" >&2
    return 1
}
