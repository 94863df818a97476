# shellcheck shell=bash
# Sourced after common.sh: builds the command, and installs the Python package outside the tree.

need_build_tools
need git python3-dev ccache
need_python
build build -Dopenssl=enabled

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
[[ -z ${CI:-} ]] || export CFLAGS=-Werror
pip install --quiet --disable-pip-version-check --target "$scratch/site" .
