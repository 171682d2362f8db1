# Bash completion for astar. It asks the program for the commands, options and choices.

_astar() {
    local program=${COMP_WORDS[0]/#\~/$HOME} current=$2 previous=$3 words="" listed=""
    [[ $previous == = ]] && previous=${COMP_WORDS[COMP_CWORD - 2]}
    [[ $current == *,* ]] && listed=${current%,*},

    if [[ $current == -* ]]; then
        words=$("$program" help words "${COMP_WORDS[1]}")
    elif ((COMP_CWORD == 1)); then
        words=$("$program" help words)
    elif [[ $previous == --* ]]; then
        words=$("$program" help words "${COMP_WORDS[1]}" "$previous")
    fi
    mapfile -t COMPREPLY < <(compgen -P "$listed" -W "$words" -- "${current#"$listed"}")
    if [[ $previous == --map ]]; then
        compopt -o filenames 2>/dev/null
        mapfile -t -O "${#COMPREPLY[@]}" COMPREPLY < <(compgen -f -- "$current")
    fi
}

complete -o default -F _astar astar
