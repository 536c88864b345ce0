# shellcheck shell=bash
# The program itself knows the candidates, its plugins' too. Where it has none, bash offers files.

_ridgeline_cli() {
  local words=() word
  # Bash makes a word of the = in --flag=value.
  for word in "${COMP_WORDS[@]:1:COMP_CWORD}"; do
    [[ $word == = ]] || words+=("$word")
  done
  [[ ${COMP_WORDS[COMP_CWORD]} != = ]] || words+=("")
  mapfile -t COMPREPLY < <("$1" --complete "${words[@]}" 2>/dev/null | cut -f 1)
}

complete -o default -F _ridgeline_cli ridgeline-cli
