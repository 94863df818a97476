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

complete -c aglar -n '__aglar_after " "' -f -a keygen -d 'make a key, or an identity and its recipient'
complete -c aglar -n '__aglar_after "keygen *"' -l pair -d 'make an X25519 identity, and print its recipient'
complete -c aglar -n '__aglar_after "keygen *"' -l recipient-of -r -F -d 'print the recipient of each identity in FILE again'
complete -c aglar -n '__aglar_after "keygen *"' -s o -l output -r -F -d 'write to OUT, which appears only on success'
complete -c aglar -n '__aglar_after "keygen *"' -s f -l force -d 'let -o replace a file'
complete -c aglar -n '__aglar_after "keygen *"' -l backend -r -f -a '(__aglar_backends)' -d 'use this back end alone; \'aglar info\' lists them'
complete -c aglar -n '__aglar_after "keygen *"' -s h -l help -d 'show this help'
complete -c aglar -n '__aglar_after "keygen *"' -f

complete -c aglar -n '__aglar_after " "' -f -a encrypt -d 'encrypt a file or a stream'
complete -c aglar -n '__aglar_after "encrypt *"' -s k -l key -r -F -d 'encrypt to each key in this file'
complete -c aglar -n '__aglar_after "encrypt *"' -s r -l recipient -r -F -d 'encrypt to a public key, or to each in a file of them'
complete -c aglar -n '__aglar_after "encrypt *"' -s p -l passphrase -d 'ask for a passphrase on the terminal'
complete -c aglar -n '__aglar_after "encrypt *"' -l passphrase-file -r -F -d 'take the passphrase from this file\'s first line'
complete -c aglar -n '__aglar_after "encrypt *"' -s o -l output -r -F -d 'write to OUT, which appears only on success'
complete -c aglar -n '__aglar_after "encrypt *"' -s f -l force -d 'let -o replace a file'
complete -c aglar -n '__aglar_after "encrypt *"' -s a -l algorithm -r -f -a 'schwaemm128-128 schwaemm192-192 schwaemm256-128 schwaemm256-256 gimli-cipher' -d 'the cipher, by default schwaemm256-128'
complete -c aglar -n '__aglar_after "encrypt *"' -l chunk-size -r -f -d 'how much a reader must hold at once: a power of two from 256 to 16M, by default 64K'
complete -c aglar -n '__aglar_after "encrypt *"' -l context -r -f -d 'tie the file to this text, which it does not hold and decrypt must be given'
complete -c aglar -n '__aglar_after "encrypt *"' -l work -r -f -d 'make a passphrase cost 2^N KiB of memory to try: 1 to 22, by default 18 (256 MiB)'
complete -c aglar -n '__aglar_after "encrypt *"' -s j -l threads -r -f -d 'use at most N threads (default: one for each CPU)'
complete -c aglar -n '__aglar_after "encrypt *"' -l backend -r -f -a '(__aglar_backends)' -d 'use this back end alone; \'aglar info\' lists them'
complete -c aglar -n '__aglar_after "encrypt *"' -s h -l help -d 'show this help'
complete -c aglar -n '__aglar_after "encrypt *"' -F

complete -c aglar -n '__aglar_after " "' -f -a decrypt -d 'decrypt a file or a stream, or a part of one'
complete -c aglar -n '__aglar_after "decrypt *"' -s k -l key -r -F -d 'try the keys and identities in this file'
complete -c aglar -n '__aglar_after "decrypt *"' -s p -l passphrase -d 'ask for the passphrase if no key fits (the default without -k)'
complete -c aglar -n '__aglar_after "decrypt *"' -l passphrase-file -r -F -d 'take the passphrase from this file\'s first line'
complete -c aglar -n '__aglar_after "decrypt *"' -l context -r -f -d 'the text that was given to encrypt --context'
complete -c aglar -n '__aglar_after "decrypt *"' -s o -l output -r -F -d 'write to OUT, which appears only on success'
complete -c aglar -n '__aglar_after "decrypt *"' -s f -l force -d 'let -o replace a file'
complete -c aglar -n '__aglar_after "decrypt *"' -l range -r -f -d 'only these bytes of the plaintext, counting from 0; K, M, G or T may follow each'
complete -c aglar -n '__aglar_after "decrypt *"' -s j -l threads -r -f -d 'use at most N threads (default: one for each CPU)'
complete -c aglar -n '__aglar_after "decrypt *"' -l backend -r -f -a '(__aglar_backends)' -d 'use this back end alone; \'aglar info\' lists them'
complete -c aglar -n '__aglar_after "decrypt *"' -s h -l help -d 'show this help'
complete -c aglar -n '__aglar_after "decrypt *"' -F

complete -c aglar -n '__aglar_after " "' -f -a rekey -d 'change what opens an encrypted file'
complete -c aglar -n '__aglar_after "rekey *"' -s k -l key -r -F -d 'try the keys and identities in this file'
complete -c aglar -n '__aglar_after "rekey *"' -s p -l passphrase -d 'ask for the passphrase if no key fits (the default without -k)'
complete -c aglar -n '__aglar_after "rekey *"' -l passphrase-file -r -F -d 'take the passphrase from this file\'s first line'
complete -c aglar -n '__aglar_after "rekey *"' -l context -r -f -d 'the text that was given to encrypt --context'
complete -c aglar -n '__aglar_after "rekey *"' -l new-key -r -F -d 'encrypt to each key in this file'
complete -c aglar -n '__aglar_after "rekey *"' -l new-recipient -r -F -d 'encrypt to a public key, or to each in a file of them'
complete -c aglar -n '__aglar_after "rekey *"' -l new-passphrase -d 'ask for a new passphrase'
complete -c aglar -n '__aglar_after "rekey *"' -l new-passphrase-file -r -F -d 'take the new passphrase from this file\'s first line'
complete -c aglar -n '__aglar_after "rekey *"' -l work -r -f -d 'make a passphrase cost 2^N KiB of memory to try: 1 to 22, by default 18 (256 MiB)'
complete -c aglar -n '__aglar_after "rekey *"' -s j -l threads -r -f -d 'use at most N threads (default: one for each CPU)'
complete -c aglar -n '__aglar_after "rekey *"' -l backend -r -f -a '(__aglar_backends)' -d 'use this back end alone; \'aglar info\' lists them'
complete -c aglar -n '__aglar_after "rekey *"' -s h -l help -d 'show this help'
complete -c aglar -n '__aglar_after "rekey *"' -F

complete -c aglar -n '__aglar_after " "' -f -a hash -d 'print or check digests, as sha256sum does'
complete -c aglar -n '__aglar_after "hash *"' -s a -l algorithm -r -f -a 'esch256 esch384 xoesch256 xoesch384 gimli-hash gimli-hash-2017 esch256-tree' -d 'the hash (default esch256); see aglar info'
complete -c aglar -n '__aglar_after "hash *"' -s l -l length -r -f -d 'the length of an XOF\'s digest'
complete -c aglar -n '__aglar_after "hash *"' -s c -l check -d 'read checksum lists, and verify the files that they name'
complete -c aglar -n '__aglar_after "hash *"' -s r -l recursive -d 'hash the regular files below folders, sorted by path'
complete -c aglar -n '__aglar_after "hash *"' -l tag -d 'name the hash in each line, as in ESCH256 (name) = digest'
complete -c aglar -n '__aglar_after "hash *"' -s z -l zero -d 'end each line with NUL, and do not escape names'
complete -c aglar -n '__aglar_after "hash *"' -s b -l binary -d 'put a * before each name; files are read the same'
complete -c aglar -n '__aglar_after "hash *"' -s t -l text -d 'put a space before each name (the default)'
complete -c aglar -n '__aglar_after "hash *"' -l ignore-missing -d 'with -c, pass over files that do not exist'
complete -c aglar -n '__aglar_after "hash *"' -l quiet -d 'with -c, print no line for a file that is OK'
complete -c aglar -n '__aglar_after "hash *"' -l status -d 'with -c, print no verdicts; the exit status tells'
complete -c aglar -n '__aglar_after "hash *"' -l strict -d 'with -c, fail if a line is improperly formatted'
complete -c aglar -n '__aglar_after "hash *"' -s w -l warn -d 'with -c, point out each improperly formatted line'
complete -c aglar -n '__aglar_after "hash *"' -l version -d 'show the version'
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
complete -c aglar -n '__aglar_after "speed *"' -f -a 'schwaemm128-128 schwaemm192-192 schwaemm256-128 schwaemm256-256 gimli-cipher esch256 esch384 xoesch256 xoesch384 gimli-hash gimli-hash-2017 sparkle256 sparkle384 sparkle512 gimli chacha chacha8 chacha12 chacha20 speedy speedy-5-192 speedy-6-192 speedy-7-192 esch256-tree'
