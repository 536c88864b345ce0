# shellcheck shell=bash

_ridgeline() {
  COMPREPLY=()
  [[ $2 != -* ]] || mapfile -t COMPREPLY < <(compgen -W "$("$1" --help | grep -oP '^ +\K--[a-z-]+')" -- "$2")
}

complete -o default -F _ridgeline ridgeline
