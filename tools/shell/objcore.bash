# shellcheck shell=bash
# Bash completion for objcore. Commands and options come from its own help.

_objcore() {
    local word=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]} choices help
    if [ "$COMP_CWORD" = 1 ] || [ "${COMP_WORDS[1]}" = help ]; then
        choices="--help --version $("$1" --help | sed -n 's/^  \([a-z-]*\)   *[A-Z].*/\1/p')"
    elif [[ " ${COMP_WORDS[*]:0:COMP_CWORD} " != *" -- "* ]]; then
        help=$("$1" help "${COMP_WORDS[1]}" 2>/dev/null)
        if [[ $word == -* ]]; then
            choices="--help $(grep -oE '[[ ]--?[a-zA-Z][a-zA-Z0-9-]*' <<<"$help" | cut -c2- | sort -u)"
        elif [[ $previous == -* && $help =~ "$previous "([a-z0-9_]+(\|[a-z0-9_]+)+) ]]; then
            choices=${BASH_REMATCH[1]//|/ }
        fi
    fi
    mapfile -t COMPREPLY < <(compgen -W "${choices-}" -- "$word")
}

complete -o default -F _objcore objcore
