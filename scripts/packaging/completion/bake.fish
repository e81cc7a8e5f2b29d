# Completes commands and flags from the program's own help, and anything else as a file.

function __bake_words
    set -l words (commandline -opc)
    set -l program (string replace -r '^~/' "$HOME/" -- $words[1])
    set -l commands ($program --help 2>/dev/null | string replace -rf '^  bake ([a-z][-a-z]*).*' '$1')
    set -l chosen
    contains -- "$words[2]" $commands; and set chosen $words[2]

    if string match -q -- '-*' (commandline -ct)
        $program $chosen --help 2>/dev/null | string replace -rf '^  (-\S+).*' '$1' |
            string replace -ra '\{[a-z]*\}' '' | string split ,
        set -q words[2]; or echo --version
    else if not set -q words[2]
        printf '%s\n' $commands
    end
end

complete -c bake -a '(__bake_words)'
