# shellcheck shell=bash
# Sourced after common.sh: builds that several checks share, and ways to run the tests.

CET=(-Dc_args=-fcf-protection=full)

# The two host builds that differ most from the default one. Both ask for CET.
build_with_clang() {
    need clang-19 libcmocka-dev
    CC=clang-19 build build-clang -Dtests=enabled "${CET[@]}"
}

build_small() {
    need libcmocka-dev
    build build-small -Dtests=enabled -Dprofile=small -Dcommand=false "${CET[@]}"
}

# test_library FOLDER [MESON TEST OPTION...]: quiet unless a test fails.
test_library() {
    local log
    if ! log=$(meson test -C "$1" --no-rebuild --print-errorlogs "${@:2}" 2>&1); then
        echo "$log" >&2
        return 1
    fi
    echo "$1: $(grep -cE '^ *[0-9]+/[0-9]+ .* OK ' <<<"$log") test programs passed"
}

# test_command "[EMULATOR...] PROGRAM" [PYTEST ARGUMENT...]
test_command() {
    need_python
    AGLAR=$1 pytest -q -p no:cacheprovider tests/command "${@:2}"
}
