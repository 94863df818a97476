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
        --output | -o) return ;;
        --backend) choices=$("${1/#\~/$HOME}" info 2>/dev/null | sed -n 's/^Back ends: //p') ;;
        *)
            case $word in
            -*) choices='--pair --recipient-of --output --force --backend --help' ;;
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
        --output | -o) return ;;
        --algorithm | -a) choices='schwaemm128-128 schwaemm192-192 schwaemm256-128 schwaemm256-256 gimli-cipher' ;;
        --chunk-size) choices='' ;;
        --context) choices='' ;;
        --work) choices='' ;;
        --threads | -j) choices='' ;;
        --backend) choices=$("${1/#\~/$HOME}" info 2>/dev/null | sed -n 's/^Back ends: //p') ;;
        *)
            case $word in
            -*) choices='--key --recipient --passphrase --passphrase-file --output --force --algorithm --chunk-size --context --work --threads --backend --help' ;;
            *) return ;;
            esac
            ;;
        esac
        ;;
    'decrypt '*)
        case $before in
        --key | -k) return ;;
        --passphrase-file) return ;;
        --context) choices='' ;;
        --output | -o) return ;;
        --range) choices='' ;;
        --threads | -j) choices='' ;;
        --backend) choices=$("${1/#\~/$HOME}" info 2>/dev/null | sed -n 's/^Back ends: //p') ;;
        *)
            case $word in
            -*) choices='--key --passphrase --passphrase-file --context --output --force --range --threads --backend --help' ;;
            *) return ;;
            esac
            ;;
        esac
        ;;
    'rekey '*)
        case $before in
        --key | -k) return ;;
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
            -*) choices='--key --passphrase --passphrase-file --context --new-key --new-recipient --new-passphrase --new-passphrase-file --work --threads --backend --help' ;;
            *) return ;;
            esac
            ;;
        esac
        ;;
    'hash '*)
        case $before in
        --algorithm | -a) choices='esch256 esch384 xoesch256 xoesch384 gimli-hash gimli-hash-2017 esch256-tree' ;;
        --length | -l) choices='' ;;
        --threads | -j) choices='' ;;
        --backend) choices=$("${1/#\~/$HOME}" info 2>/dev/null | sed -n 's/^Back ends: //p') ;;
        *)
            case $word in
            -*) choices='--algorithm --length --check --recursive --tag --zero --binary --text --ignore-missing --quiet --status --strict --warn --version --threads --backend --help' ;;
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
            -*) choices='--backend --help' ;;
            *) return ;;
            esac
            ;;
        esac
        ;;
    'kat verify '*)
        case $before in
        --algorithm | -a) choices='schwaemm128-128 schwaemm192-192 schwaemm256-128 schwaemm256-256 gimli-cipher esch256 esch384 xoesch256 xoesch384 gimli-hash gimli-hash-2017' ;;
        --backend) choices=$("${1/#\~/$HOME}" info 2>/dev/null | sed -n 's/^Back ends: //p') ;;
        *)
            case $word in
            -*) choices='--algorithm --json --backend --help' ;;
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
            *) choices='schwaemm128-128 schwaemm192-192 schwaemm256-128 schwaemm256-256 gimli-cipher esch256 esch384 xoesch256 xoesch384 gimli-hash gimli-hash-2017' ;;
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
            *) choices='schwaemm128-128 schwaemm192-192 schwaemm256-128 schwaemm256-256 gimli-cipher esch256 esch384 xoesch256 xoesch384 gimli-hash gimli-hash-2017 sparkle256 sparkle384 sparkle512 gimli chacha chacha8 chacha12 chacha20 speedy speedy-5-192 speedy-6-192 speedy-7-192 esch256-tree' ;;
            esac
            ;;
        esac
        ;;
    'kat ') choices='verify generate' ;;
    ' ') choices='keygen encrypt decrypt rekey hash info kat speed --help --version' ;;
    esac

    compopt +o default +o bashdefault 2>/dev/null
    for choice in $choices; do
        [[ $choice != "$word"* ]] || COMPREPLY+=("$choice")
    done
}

complete -o default -o bashdefault -F _aglar aglar
