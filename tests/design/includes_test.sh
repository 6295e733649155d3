#!/usr/bin/env bash
# A folder includes only those that the Makefile's uses.FOLDER names.
set -euo pipefail
# shellcheck source=tests/servers/common.sh
source "$(dirname "$0")/../servers/common.sh"

variable() { MAKEFLAGS='' make -s --eval "print: ; @echo \$($1)" UNCONFIGURED=print print; }

# wrong_includes FOLDER FILES...
wrong_includes() {
    local allowed
    allowed=$(variable "uses.$1" | tr ' ' '|')
    shift
    grep -rnE '^ *# *include "[^"/]+/' "$@" | grep -vE "include \"($allowed)/" || true
}

echo '#include "net/url.h"' >"$scratch/upward.h"
[[ $(wrong_includes miner "$scratch") ]] || fail "an include from miner/ to net/ goes unnoticed"
echo '#include "keccak/args.h"' >"$scratch/upward.h"
for folder in device blake; do
    [[ $(wrong_includes "$folder" "$scratch") ]] || fail "an include from $folder/ to keccak/ goes unnoticed"
done

wrong=$(for folder in $(variable FOLDERS) device lib; do wrong_includes "$folder" "$folder"; done)
[[ -z $wrong ]] || fail "these go against the order of the folders:"$'\n'"$wrong"
