# shellcheck shell=bash
# Sourced after common.sh: builds that several checks share, and ways to run the tests.

CET=(-Dc_args=-fcf-protection=full)

# The two host builds that differ most from the default one. Both ask for CET.
build_with_clang() {
    need clang-19 libcmocka-dev
    CC=clang-19 build build-clang -Dtests=enabled -Dcommand=false "${CET[@]}"
}

build_small() {
    need libcmocka-dev
    build build-small -Dtests=enabled -Dprofile=small -Dcommand=false "${CET[@]}"
}

# The avx512 back end as SIMDe emulates it, for any CPU with AVX2 and for Valgrind.
build_simde() {
    need clang-19 libcmocka-dev libsimde-dev valgrind
    CC=clang-19 build build-simde -Dtests=enabled -Dcommand=false \
        -Dc_args="-DAGLAR_SIMDE -mavx2 -DAGLAR_CHECK_CONSTANT_TIME -Wno-psabi"
}

# build_sanitized FOLDER SANITIZERS [COMPILER FLAG]
build_sanitized() {
    need clang-19 libclang-rt-19-dev libcmocka-dev libstdc++-12-dev llvm-19
    CC=clang-19 build "$1" -Dtests=enabled -Dopenssl=enabled -Doptimization=1 -Db_sanitize="$2" \
        -Db_lundef=false -Dc_args="-fno-sanitize-recover=all -gline-tables-only ${3:-}"
}

# One build serves the tests and the fuzz targets.
build_asan() {
    build_sanitized build-asan address,undefined -fsanitize=fuzzer-no-link
}

# test_library FOLDER [MESON TEST OPTION...]: quiet unless a test fails.
test_library() {
    local log
    if ! log=$(meson test -C "$1" --no-rebuild -t 4 --print-errorlogs "${@:2}" 2>&1); then
        echo "$log" >&2
        return 1
    fi
    echo "$1: $(grep -cE '^ *[0-9]+/[0-9]+ .* OK ' <<<"$log") test programs passed"
}

# test_command "[EMULATOR...] PROGRAM" [PYTEST ARGUMENT...]: needs need_python first.
test_command() {
    local log
    if ! log=$(AGLAR=$1 pytest -q -n auto -p no:cacheprovider tests/command "${@:2}" 2>&1); then
        echo "$log" >&2
        return 1
    fi
    echo "${1##* }: ${log##*$'\n'}"
}

# The same, for slow builds: only the tests that move data through the library and the threads.
test_command_data() {
    test_command "$1" -k "(test_encrypted_files.py or test_hash_files.py or test_info.py or \
        test_kat.py or test_ranges_and_pipes.py) and not test_many_files"
}
