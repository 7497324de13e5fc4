# Completion for kagg. Load it with: kagg completion fish | source
function __kagg_complete
    set -l before (commandline -opc)
    set -l current (commandline -ct)
    set -l after (commandline -op)
    set -e after[1..(count $before (string match -v '' -- $current))]
    set -l candidates (kagg __complete (count $before) $before "$current" $after 2>/dev/null)
    if set -q candidates[1]
        printf '%s\n' $candidates
    else
        __fish_complete_path "$current"
    end
end
complete -c kagg -f -a '(__kagg_complete)'
