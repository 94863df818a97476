#!/usr/bin/env bash
# Times the command beside age, sha256sum and b3sum. Arguments go to command_table.py.
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/../scripts/common.sh"

need_build_tools
need age b3sum python3 time
if [[ -z ${AGLAR:-} ]]; then
    build build
    AGLAR=$PWD/build/aglar
fi
exec python3 bench/command_table.py "$AGLAR" "$@"
