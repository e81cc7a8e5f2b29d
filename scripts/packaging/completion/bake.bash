# shellcheck shell=bash
# Completes commands and flags from the program's own help, and anything else as a file.

_bake() {
  local program=${1/#\~\//$HOME/} word=$2 commands command=()
  COMPREPLY=()
  commands=$("$program" --help 2>/dev/null | sed -n 's/^  bake \([a-z][-a-z]*\).*/\1/p')
  if ((COMP_CWORD > 1)) && grep -qxF -- "${COMP_WORDS[1]}" <<<"$commands"; then
    command=("${COMP_WORDS[1]}")
  fi

  if [[ $word == -* ]]; then
    local flags
    flags=$("$program" "${command[@]}" --help 2>/dev/null | grep -oE '^  -[^ ]+' | sed 's/{[a-z]*}//g; s/,/ /g')
    ((COMP_CWORD > 1)) || flags+=" --version"
    mapfile -t COMPREPLY < <(compgen -W "$flags" -- "$word")
  elif ((COMP_CWORD == 1)); then
    compopt -o filenames 2>/dev/null || true
    mapfile -t COMPREPLY < <(compgen -W "$commands" -- "$word"; compgen -f -- "$word")
  fi
}
complete -o default -F _bake bake
