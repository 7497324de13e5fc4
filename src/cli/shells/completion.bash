# Completion for kagg. Load it with: source <(kagg completion bash)
# Candidates come from users' files, so they are only ever read as lines, and never evaluated.
_kagg() {
  local candidate
  COMPREPLY=()
  while IFS= read -r candidate; do
    if [[ $candidate == *[![:alnum:],._+-]* && ${COMP_WORDS[COMP_CWORD]} != [\"\']* ]]; then
      printf -v candidate %q "$candidate"
    elif [[ $candidate == *[\"\'\$\\!\`]* ]]; then
      continue
    fi
    COMPREPLY+=("$candidate")
  done < <(kagg __complete "$COMP_CWORD" "${COMP_WORDS[@]}" 2>/dev/null)
}
complete -o default -F _kagg kagg
