# Bash completion for diorama, diorama-player and diorama-tool, from what their --help prints.
# shellcheck shell=bash

_diorama_help() {
  LC_ALL=C.UTF-8 LANGUAGE=C "$@" --help 2>/dev/null
}

_diorama() {
  local program=$1 current=$2 command=() words='' word
  if [[ $program == *diorama-tool ]]; then
    words=$(_diorama_help "$program" | sed -n 's/^  \([a-z][a-z-]*\) .*/\1/p')
    for word in "${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
      if grep -qxF -- "$word" <<<"$words"; then
        command=("$word")
        words=''
        break
      fi
    done
  fi
  if [[ $current == -* ]]; then
    words=$(_diorama_help "$program" "${command[@]}" | sed -n 's/^  \(-., \)\?\(--[a-z-]*\).*/\2/p')
  elif [[ $3 == --module ]]; then
    words=''
  fi
  # With no words to offer, Bash completes file names.
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$current")
}

complete -o default -F _diorama diorama diorama-player diorama-tool
