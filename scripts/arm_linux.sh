# shellcheck shell=bash
# Sourced after common.sh: what the AArch64 and ARMv7-A checks share.
source scripts/checks.sh

need_build_tools
need qemu-user clang-19 llvm-19
need_python
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

fail() {
    echo "$*" >&2
    exit 1
}

# arm_build FOLDER MESON_OPTION...: `build` from nothing, if the folder was set up without the
# target's libraries (the benchmark does that), since Meson cannot add a cross file later.
arm_build() {
    grep -qs libraries.ini "$1/meson-private/cmd_line.txt" || rm -rf "$1"
    build "$@" -Dtests=enabled
}

# expect_backends "EMULATOR... PROGRAM" CIPHER ONE_STATE BATCHES
expect_backends() {
    local info
    info=$($1 info)
    grep -qE "^$2 .* $3 +$4\$" <<<"$info" || fail "$2 should run on $3, and on $4 in batches: $info"
}

# exchange_files "EMULATOR... PROGRAM" BACKEND...: what it encrypts opens on this machine, and
# the reverse. The file has enough chunks to fill the lanes twice, and a short last one.
exchange_files() {
    local emulated=$1 backend cipher
    [[ -x build/aglar ]] || build build
    build/aglar keygen -f -o "$scratch/key"
    head -c 12345 /dev/urandom >"$scratch/plain"
    for backend in "${@:2}"; do
        for cipher in schwaemm{128-128,192-192,256-128,256-256} gimli-cipher; do
            local encrypt=(-k "$scratch/key" -a "$cipher" --chunk-size 1024 "$scratch/plain")
            $emulated encrypt --backend "$backend" "${encrypt[@]}" |
                build/aglar decrypt -k "$scratch/key" | cmp - "$scratch/plain"
            build/aglar encrypt "${encrypt[@]}" |
                $emulated decrypt --backend "$backend" -k "$scratch/key" | cmp - "$scratch/plain"
        done
    done
    echo "files cross both ways on: ${*:2}"
}

has_stack_note() {
    readelf --wide --sections "$1" | awk '/\.note\.GNU-stack/ { ok = !/ A?X / } END { exit !ok }'
}
