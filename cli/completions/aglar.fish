# Written by scripts/refresh-manual from the tables in cli/; do not edit.

function __aglar_after -a pattern
    set -l words (commandline -opc)
    set -e words[1]
    string match -q -- $pattern "$words "
end

function __aglar_backends
    set -l program (commandline -opc)[1]
    command -q $program
    and $program info 2>/dev/null | sed -n 's/^Back ends: //p' | string split ' '
end

complete -c aglar -n '__aglar_after " "' -l help -d 'list the commands'
complete -c aglar -n '__aglar_after " "' -l version -d 'show the version'

complete -c aglar -n '__aglar_after " "' -f -a keygen -d 'make a key'
complete -c aglar -n '__aglar_after "keygen *"' -s j -l threads -r -f -d 'use at most N threads (default: one for each CPU)'
complete -c aglar -n '__aglar_after "keygen *"' -l backend -r -f -a '(__aglar_backends)' -d 'use this back end alone; \'aglar info\' lists them'
complete -c aglar -n '__aglar_after "keygen *"' -s h -l help -d 'show this help'
complete -c aglar -n '__aglar_after "keygen *"' -F

complete -c aglar -n '__aglar_after " "' -f -a encrypt -d 'encrypt a file'
complete -c aglar -n '__aglar_after "encrypt *"' -s j -l threads -r -f -d 'use at most N threads (default: one for each CPU)'
complete -c aglar -n '__aglar_after "encrypt *"' -l backend -r -f -a '(__aglar_backends)' -d 'use this back end alone; \'aglar info\' lists them'
complete -c aglar -n '__aglar_after "encrypt *"' -s h -l help -d 'show this help'
complete -c aglar -n '__aglar_after "encrypt *"' -F

complete -c aglar -n '__aglar_after " "' -f -a decrypt -d 'decrypt a file'
complete -c aglar -n '__aglar_after "decrypt *"' -s j -l threads -r -f -d 'use at most N threads (default: one for each CPU)'
complete -c aglar -n '__aglar_after "decrypt *"' -l backend -r -f -a '(__aglar_backends)' -d 'use this back end alone; \'aglar info\' lists them'
complete -c aglar -n '__aglar_after "decrypt *"' -s h -l help -d 'show this help'
complete -c aglar -n '__aglar_after "decrypt *"' -F

complete -c aglar -n '__aglar_after " "' -f -a rekey -d 'change what opens a file'
complete -c aglar -n '__aglar_after "rekey *"' -s j -l threads -r -f -d 'use at most N threads (default: one for each CPU)'
complete -c aglar -n '__aglar_after "rekey *"' -l backend -r -f -a '(__aglar_backends)' -d 'use this back end alone; \'aglar info\' lists them'
complete -c aglar -n '__aglar_after "rekey *"' -s h -l help -d 'show this help'
complete -c aglar -n '__aglar_after "rekey *"' -F

complete -c aglar -n '__aglar_after " "' -f -a hash -d 'print or check digests'
complete -c aglar -n '__aglar_after "hash *"' -s j -l threads -r -f -d 'use at most N threads (default: one for each CPU)'
complete -c aglar -n '__aglar_after "hash *"' -l backend -r -f -a '(__aglar_backends)' -d 'use this back end alone; \'aglar info\' lists them'
complete -c aglar -n '__aglar_after "hash *"' -s h -l help -d 'show this help'
complete -c aglar -n '__aglar_after "hash *"' -F

complete -c aglar -n '__aglar_after " "' -f -a info -d 'show an encrypted file\'s header, or what this machine runs'
complete -c aglar -n '__aglar_after "info *"' -l backend -r -f -a '(__aglar_backends)' -d 'use this back end alone; \'aglar info\' lists them'
complete -c aglar -n '__aglar_after "info *"' -s h -l help -d 'show this help'
complete -c aglar -n '__aglar_after "info *"' -F

complete -c aglar -n '__aglar_after " "' -f -a kat -d 'check or write known-answer files'
complete -c aglar -n '__aglar_after "kat "' -f -a verify -d 'check known-answer files'
complete -c aglar -n '__aglar_after "kat verify *"' -s a -l algorithm -r -f -a 'schwaemm128-128 schwaemm192-192 schwaemm256-128 schwaemm256-256 gimli-cipher esch256 esch384 xoesch256 xoesch384 gimli-hash gimli-hash-2017' -d 'check against this algorithm alone'
complete -c aglar -n '__aglar_after "kat verify *"' -l json -d 'print the results as one JSON object'
complete -c aglar -n '__aglar_after "kat verify *"' -l backend -r -f -a '(__aglar_backends)' -d 'use this back end alone; \'aglar info\' lists them'
complete -c aglar -n '__aglar_after "kat verify *"' -s h -l help -d 'show this help'
complete -c aglar -n '__aglar_after "kat verify *"' -F
complete -c aglar -n '__aglar_after "kat "' -f -a generate -d 'write a known-answer file'
complete -c aglar -n '__aglar_after "kat generate *"' -l long -d 'use unrelated inputs of up to 65537 bytes, and many output lengths for an XOF'
complete -c aglar -n '__aglar_after "kat generate *"' -l backend -r -f -a '(__aglar_backends)' -d 'use this back end alone; \'aglar info\' lists them'
complete -c aglar -n '__aglar_after "kat generate *"' -s h -l help -d 'show this help'
complete -c aglar -n '__aglar_after "kat generate *"' -f -a 'schwaemm128-128 schwaemm192-192 schwaemm256-128 schwaemm256-256 gimli-cipher esch256 esch384 xoesch256 xoesch384 gimli-hash gimli-hash-2017'

complete -c aglar -n '__aglar_after " "' -f -a speed -d 'measure the algorithms on this machine'
complete -c aglar -n '__aglar_after "speed *"' -l backend -r -f -a '(__aglar_backends)' -d 'use this back end alone; \'aglar info\' lists them'
complete -c aglar -n '__aglar_after "speed *"' -s h -l help -d 'show this help'
complete -c aglar -n '__aglar_after "speed *"' -f -a 'schwaemm128-128 schwaemm192-192 schwaemm256-128 schwaemm256-256 gimli-cipher esch256 esch384 xoesch256 xoesch384 gimli-hash gimli-hash-2017 sparkle256 sparkle384 sparkle512 gimli chacha chacha8 chacha12 chacha20 speedy speedy-5-192 speedy-6-192 speedy-7-192'
