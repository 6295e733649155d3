#!/usr/bin/env bash
# A folder includes only those that the Makefile's uses.FOLDER names.
set -euo pipefail
# shellcheck source=tests/servers/common.sh
source "$(dirname "$0")/../servers/common.sh"

variable() { MAKEFLAGS='' make -s --eval "print: ; @echo \$($1)" UNCONFIGURED=print print; }

# wrong_includes FOLDER FILES...
wrong_includes() {
    local allowed
    # device/ has only headers, and so no archive to be named by. It belongs with the hashes that use it.
    allowed=$(variable "uses.${1/#device/keccak}" | sed 's/keccak/& device/; y/ /|/')
    shift
    grep -rnE '^ *# *include "[^"/]+/' "$@" | grep -vE "include \"($allowed)/" || true
}

echo '#include "net/url.h"' >"$scratch/upward.h"
[[ $(wrong_includes miner "$scratch") ]] || fail "an include from miner/ to net/ goes unnoticed"

wrong=$(for folder in $(variable FOLDERS) device lib; do wrong_includes "$folder" "$folder"; done)
[[ -z $wrong ]] || fail "these go against the order of the folders:"$'\n'"$wrong"
