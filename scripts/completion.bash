# Bash completion for astar. The options and algorithms come from the program's own help.

_astar_values() {
    local program=$1 command=$2 option=$3
    case $option in
    --map) echo empty random maze checkerboard rooms ;;
    --algo) "$program" plan --help | sed -n '/^Algorithms:/,/^$/s/^  \([a-z]*\) .*/\1/p' ;;
    --neighbours | --neighbors) echo 4 8 ;;
    --cut-corners) echo never one always ;;
    --heuristic) echo manhattan octile euclidean chebyshev zero ;;
    --cells) echo walls costs ;;
    --unknown) echo wall free ;;
    --units) echo metres cells ;;
    --color) echo auto always never ;;
    --format) if [[ $command == map ]]; then echo map movingai csv; else echo text map path json csv; fi ;;
    esac
}

_astar() {
    local program=${COMP_WORDS[0]/#\~/$HOME} current=$2 previous=$3
    local commands="plan compare batch map view" command=plan words listed=""
    [[ " $commands " == *" ${COMP_WORDS[1]} "* ]] && command=${COMP_WORDS[1]}
    [[ $previous == = ]] && previous=${COMP_WORDS[COMP_CWORD - 2]}
    [[ $previous == --algo && $current == *,* ]] && listed=${current%,*},

    if [[ $current == -* ]]; then
        words=$("$program" "$command" --help | sed -n 's/^  \(--[a-z-]*\).*/\1/p')
    elif ((COMP_CWORD == 1)); then
        words=$commands
    else
        words=$(_astar_values "$program" "$command" "$previous")
    fi
    mapfile -t COMPREPLY < <(compgen -P "$listed" -W "$words" -- "${current#"$listed"}")
    if [[ $previous == --map ]]; then
        compopt -o filenames 2>/dev/null
        mapfile -t -O "${#COMPREPLY[@]}" COMPREPLY < <(compgen -f -- "$current")
    fi
}

complete -o default -F _astar astar
