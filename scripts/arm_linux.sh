# shellcheck shell=bash
# Sourced after common.sh: what the AArch64 and ARMv7-A checks share.
source scripts/checks.sh

need_build_tools
need qemu-user clang-19 llvm-19
need_python

# arm_build FOLDER MESON_OPTION...: `build` from nothing, if the folder was set up without the
# target's libraries (the benchmark does that), since Meson cannot add a cross file later.
arm_build() {
    grep -qs libraries.ini "$1/meson-private/cmd_line.txt" || rm -rf "$1"
    build "$@" -Dtests=enabled
}

# test_target NAME: the markings, the command's files, and the traced calls of aarch64 or armv7a.
test_target() {
    build build
    pytest -q "tests/markings/test_$1_markings.py" tests/emulated \
        tests/models/test_arm_linux.py -k "$1"
}

# tidy_target FOLDER TRIPLET
tidy_target() {
    # The path analyser takes minutes over the inlined kernels, which have no paths to speak of.
    tidy '--checks=-clang-analyzer-*' perm/*/neon*.c -- "--target=$2"
    tidy "perm/target/$1"/*.c -- "--target=$2"
}
