# shellcheck shell=bash
# Written by scripts/refresh-manual from the tables in cli/; do not edit.

# Returning with no reply leaves it to bash, which completes file names.
_aglar() {
    local IFS=$' \t\n' word=$2 before=$3 choices='' choice
    # Bash splits --name=value at the sign.
    [[ $before != = ]] || before=${COMP_WORDS[COMP_CWORD - 2]}
    COMPREPLY=()

    case "${COMP_WORDS[*]:1:COMP_CWORD-1} " in
    *' -- '*) return ;;
    'keygen '*)
        case $before in
        --recipient-of) return ;;
        --from) return ;;
        --info) choices='' ;;
        --algorithm | -a) choices='esch256 esch384 xoesch256 xoesch384 gimli-hash gimli-hash-2017 ascon-hash256 ascon-xof128 ascon-cxof128' ;;
        --format) choices='text hex raw c' ;;
        --length | -l) choices='' ;;
        --passphrase-file) return ;;
        --work) choices='' ;;
        --key-passphrase-file) return ;;
        --output | -o) return ;;
        --backend) choices=$("${1/#\~/$HOME}" info 2>/dev/null | sed -n 's/^Back ends: //p') ;;
        *)
            case $word in
            -*) choices='--pair --recipient-of --from --info --algorithm --format --length --passphrase --passphrase-file --work --key-passphrase-file --output --force --backend --help' ;;
            *) choices='' ;;
            esac
            ;;
        esac
        ;;
    'encrypt '*)
        case $before in
        --key | -k) return ;;
        --recipient | -r) return ;;
        --passphrase-file) return ;;
        --key-passphrase-file) return ;;
        --output | -o) return ;;
        --algorithm | -a) choices='schwaemm128-128 schwaemm192-192 schwaemm256-128 schwaemm256-256 gimli-cipher ascon-aead128' ;;
        --chunk-size) choices='' ;;
        --context) choices='' ;;
        --work) choices='' ;;
        --threads | -j) choices='' ;;
        --backend) choices=$("${1/#\~/$HOME}" info 2>/dev/null | sed -n 's/^Back ends: //p') ;;
        *)
            case $word in
            -*) choices='--key --recipient --passphrase --passphrase-file --key-passphrase-file --output --force --from-command --armor --algorithm --chunk-size --context --work --threads --no-progress --backend --help' ;;
            *) return ;;
            esac
            ;;
        esac
        ;;
    'decrypt '*)
        case $before in
        --key | -k) return ;;
        --key-passphrase-file) return ;;
        --passphrase-file) return ;;
        --context) choices='' ;;
        --output | -o) return ;;
        --range) choices='' ;;
        --threads | -j) choices='' ;;
        --backend) choices=$("${1/#\~/$HOME}" info 2>/dev/null | sed -n 's/^Back ends: //p') ;;
        *)
            case $word in
            -*) choices='--key --key-passphrase-file --passphrase --passphrase-file --context --output --force --range --threads --no-progress --backend --help' ;;
            *) return ;;
            esac
            ;;
        esac
        ;;
    'verify '*)
        case $before in
        --key | -k) return ;;
        --key-passphrase-file) return ;;
        --passphrase-file) return ;;
        --context) choices='' ;;
        --threads | -j) choices='' ;;
        --backend) choices=$("${1/#\~/$HOME}" info 2>/dev/null | sed -n 's/^Back ends: //p') ;;
        *)
            case $word in
            -*) choices='--key --key-passphrase-file --passphrase --passphrase-file --context --threads --no-progress --backend --help' ;;
            *) return ;;
            esac
            ;;
        esac
        ;;
    'rekey '*)
        case $before in
        --key | -k) return ;;
        --key-passphrase-file) return ;;
        --passphrase-file) return ;;
        --context) choices='' ;;
        --new-key) return ;;
        --new-recipient) return ;;
        --new-passphrase-file) return ;;
        --work) choices='' ;;
        --threads | -j) choices='' ;;
        --backend) choices=$("${1/#\~/$HOME}" info 2>/dev/null | sed -n 's/^Back ends: //p') ;;
        *)
            case $word in
            -*) choices='--key --key-passphrase-file --passphrase --passphrase-file --context --new-key --new-recipient --new-passphrase --new-passphrase-file --work --threads --no-progress --backend --help' ;;
            *) return ;;
            esac
            ;;
        esac
        ;;
    'aead encrypt '*)
        case $before in
        --algorithm | -a) choices='schwaemm128-128 schwaemm192-192 schwaemm256-128 schwaemm256-256 gimli-cipher ascon-aead128' ;;
        --key | -k) return ;;
        --key-passphrase-file) return ;;
        --nonce) choices='' ;;
        --ad) choices='' ;;
        --tag-size) choices='' ;;
        --output | -o) return ;;
        --backend) choices=$("${1/#\~/$HOME}" info 2>/dev/null | sed -n 's/^Back ends: //p') ;;
        *)
            case $word in
            -*) choices='--algorithm --key --key-passphrase-file --nonce --ad --tag-size --hex --output --force --backend --help' ;;
            *) return ;;
            esac
            ;;
        esac
        ;;
    'aead decrypt '*)
        case $before in
        --algorithm | -a) choices='schwaemm128-128 schwaemm192-192 schwaemm256-128 schwaemm256-256 gimli-cipher ascon-aead128' ;;
        --key | -k) return ;;
        --key-passphrase-file) return ;;
        --nonce) choices='' ;;
        --ad) choices='' ;;
        --tag-size) choices='' ;;
        --output | -o) return ;;
        --backend) choices=$("${1/#\~/$HOME}" info 2>/dev/null | sed -n 's/^Back ends: //p') ;;
        *)
            case $word in
            -*) choices='--algorithm --key --key-passphrase-file --nonce --ad --tag-size --hex --output --force --backend --help' ;;
            *) return ;;
            esac
            ;;
        esac
        ;;
    'hash '*)
        case $before in
        --algorithm | -a) choices='esch256 esch384 xoesch256 xoesch384 gimli-hash gimli-hash-2017 ascon-hash256 ascon-xof128 ascon-cxof128 esch256-tree' ;;
        --length | -l) choices='' ;;
        --key | -k) return ;;
        --key-passphrase-file) return ;;
        --threads | -j) choices='' ;;
        --backend) choices=$("${1/#\~/$HOME}" info 2>/dev/null | sed -n 's/^Back ends: //p') ;;
        *)
            case $word in
            -*) choices='--algorithm --length --key --key-passphrase-file --check --seal --recursive --tag --zero --binary --text --ignore-missing --quiet --status --strict --warn --version --threads --no-progress --backend --help' ;;
            *) return ;;
            esac
            ;;
        esac
        ;;
    'info '*)
        case $before in
        --backend) choices=$("${1/#\~/$HOME}" info 2>/dev/null | sed -n 's/^Back ends: //p') ;;
        *)
            case $word in
            -*) choices='--json --backend --help' ;;
            *) return ;;
            esac
            ;;
        esac
        ;;
    'kat verify '*)
        case $before in
        --algorithm | -a) choices='schwaemm128-128 schwaemm192-192 schwaemm256-128 schwaemm256-256 gimli-cipher ascon-aead128 esch256 esch384 xoesch256 xoesch384 gimli-hash gimli-hash-2017 ascon-hash256 ascon-xof128 ascon-cxof128 sparkle256 sparkle384 sparkle512 gimli ascon' ;;
        --response) return ;;
        --backend) choices=$("${1/#\~/$HOME}" info 2>/dev/null | sed -n 's/^Back ends: //p') ;;
        *)
            case $word in
            -*) choices='--algorithm --response --json --backend --help' ;;
            *) return ;;
            esac
            ;;
        esac
        ;;
    'kat generate '*)
        case $before in
        --backend) choices=$("${1/#\~/$HOME}" info 2>/dev/null | sed -n 's/^Back ends: //p') ;;
        *)
            case $word in
            -*) choices='--long --backend --help' ;;
            *) choices='schwaemm128-128 schwaemm192-192 schwaemm256-128 schwaemm256-256 gimli-cipher ascon-aead128 esch256 esch384 xoesch256 xoesch384 gimli-hash gimli-hash-2017 ascon-hash256 ascon-xof128 ascon-cxof128 sparkle256 sparkle384 sparkle512 gimli ascon' ;;
            esac
            ;;
        esac
        ;;
    'kat answer '*)
        case $before in
        --backend) choices=$("${1/#\~/$HOME}" info 2>/dev/null | sed -n 's/^Back ends: //p') ;;
        *)
            case $word in
            -*) choices='--backend --help' ;;
            *) return ;;
            esac
            ;;
        esac
        ;;
    'kat trace '*)
        case $before in
        --record | -n) choices='' ;;
        --key) choices='' ;;
        --nonce) choices='' ;;
        --pt) choices='' ;;
        --ad) choices='' ;;
        --msg) choices='' ;;
        --z) choices='' ;;
        --length | -l) choices='' ;;
        --in) choices='' ;;
        --steps) choices='' ;;
        --backend) choices=$("${1/#\~/$HOME}" info 2>/dev/null | sed -n 's/^Back ends: //p') ;;
        *)
            case $word in
            -*) choices='--record --key --nonce --pt --ad --msg --z --length --in --steps --backend --help' ;;
            *) choices='schwaemm128-128 schwaemm192-192 schwaemm256-128 schwaemm256-256 gimli-cipher ascon-aead128 esch256 esch384 xoesch256 xoesch384 gimli-hash gimli-hash-2017 ascon-hash256 ascon-xof128 ascon-cxof128 sparkle256 sparkle384 sparkle512 gimli ascon' ;;
            esac
            ;;
        esac
        ;;
    'speed '*)
        case $before in
        --backend) choices=$("${1/#\~/$HOME}" info 2>/dev/null | sed -n 's/^Back ends: //p') ;;
        *)
            case $word in
            -*) choices='--backend --help' ;;
            *) choices='schwaemm128-128 schwaemm192-192 schwaemm256-128 schwaemm256-256 gimli-cipher ascon-aead128 esch256 esch384 xoesch256 xoesch384 gimli-hash gimli-hash-2017 ascon-hash256 ascon-xof128 ascon-cxof128 sparkle256 sparkle384 sparkle512 gimli ascon chacha chacha8 chacha12 chacha20 speedy speedy-5-192 speedy-6-192 speedy-7-192 esch256-tree' ;;
            esac
            ;;
        esac
        ;;
    'aead ') choices='encrypt decrypt' ;;
    'kat ') choices='verify generate answer trace' ;;
    ' ') choices='keygen encrypt decrypt verify rekey aead hash info kat speed --help --version' ;;
    esac

    compopt +o default +o bashdefault 2>/dev/null
    for choice in $choices; do
        [[ $choice != "$word"* ]] || COMPREPLY+=("$choice")
    done
}

complete -o default -o bashdefault -F _aglar aglar
