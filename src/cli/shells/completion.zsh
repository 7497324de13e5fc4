#compdef kagg
# Completion for kagg. Load it, after compinit, with: source <(kagg completion zsh)
_kagg() {
  local -a candidates
  candidates=(${(f)"$(kagg __complete $((CURRENT - 1)) "${words[@]}" 2>/dev/null)"})
  if (( $#candidates )); then compadd -- "${candidates[@]}"; else _files; fi
}
if [[ $funcstack[1] == _kagg ]]; then _kagg "$@"; else compdef _kagg kagg; fi
