// Each script hands the words so far to `kagg __complete`, and offers files where that prints nothing.
// Candidates come from users' files, so they are only ever read as lines and never evaluated.

const BASH = String.raw`# Completion for kagg. Load it with: source <(kagg completion bash)
_kagg() {
  local candidate
  COMPREPLY=()
  while IFS= read -r candidate; do
    if [[ $candidate == *[![:alnum:],._+-]* && @{COMP_WORDS[COMP_CWORD]} != [\"\']* ]]; then
      printf -v candidate %q "$candidate"
    elif [[ $candidate == *[\"\'\$\\!@TICK]* ]]; then
      continue
    fi
    COMPREPLY+=("$candidate")
  done < <(kagg __complete "$COMP_CWORD" "@{COMP_WORDS[@]}" 2>/dev/null)
}
complete -o default -F _kagg kagg
`;

const ZSH = String.raw`#compdef kagg
# Completion for kagg. Load it, after compinit, with: source <(kagg completion zsh)
_kagg() {
  local -a candidates
  candidates=(@{(f)"$(kagg __complete $((CURRENT - 1)) "@{words[@]}" 2>/dev/null)"})
  if (( $#candidates )); then compadd -- "@{candidates[@]}"; else _files; fi
}
if [[ $funcstack[1] == _kagg ]]; then _kagg "$@"; else compdef _kagg kagg; fi
`;

const FISH = String.raw`# Completion for kagg. Load it with: kagg completion fish | source
function __kagg_complete
    set -l before (commandline -opc)
    set -l current (commandline -ct)
    set -l after (commandline -op)[(math (count $before) + 1)..]
    set -l candidates (kagg __complete (count $before) $before "$current" $after 2>/dev/null)
    if set -q candidates[1]
        printf '%s\n' $candidates
    else
        __fish_complete_path "$current"
    end
end
complete -c kagg -f -a '(__kagg_complete)'
`;

/** A raw template cannot hold `${` or a backtick, so the scripts above spell them `@{` and `@TICK`. */
const spelt = (script: string): string => script.replaceAll('@{', '${').replace('@TICK', '\\`');

export const SCRIPTS: Record<string, string> = { bash: spelt(BASH), zsh: spelt(ZSH), fish: FISH };
