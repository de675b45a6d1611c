# Help, the version, the manual page and completion cover every command.
. "$SOURCE_DIR/tests/cli/support.bash"
ends 0 "objcore $(pkg-config --modversion objcore)" objcore --version

page=$OBJCORE_PREFIX/share/man/man1/objcore.1
manual=$(LC_ALL=C.UTF-8 MANWIDTH=120 man --warnings "$page" 2>warnings | tr -s ' ')
diff /dev/null warnings
for command in cc run trace layout isa leaks debug build-base doctor; do
    ends 0 "  $command " objcore --help
    ends 0 "usage: objcore $command" objcore "$command" --help
    [[ $manual == *"objcore $command"* ]]
done
ends 0 'usage: objcore trace' objcore trace absent.m --help

# shellcheck source=tools/shell/objcore.bash
. "$OBJCORE_PREFIX/share/bash-completion/completions/objcore"
completes() {
    COMP_WORDS=(objcore "${@:2}") COMP_CWORD=$(($# - 1))
    _objcore objcore
    diff <(echo "$1") <(echo "${COMPREPLY[*]}")
}
completes 'layout leaks' l
completes '--gnustep' run --g
completes 'mermaid' trace --format m
completes '' run x.m -- --g
