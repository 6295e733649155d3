#!/usr/bin/env bash
# Which cards each goal compiles for, with a made-up toolkit and driver.
set -euo pipefail
# shellcheck source=tests/packaging/common.sh
source "$(dirname "$0")/common.sh"

printf '#!/bin/sh\nprintf "sm_%%s\\n" 75 80 86 89 90 90a 100 120 121\n' >"$scratch/nvcc"
printf '#!/bin/sh\ncat "%s/cards"\n' "$scratch" >"$scratch/nvidia-smi"
chmod +x "$scratch/nvcc" "$scratch/nvidia-smi"

# archs VALUE LINE...: what CUDA_ARCHS=VALUE means when nvidia-smi prints those lines.
archs() {
    printf '%s\n' "${@:2}" >"$scratch/cards"
    PATH=$scratch:$PATH mk/cuda-archs.sh "$scratch/nvcc" "$1"
}
expect "every card" "75 80 90 100 120" "$(archs all 8.6)"
expect "a mixed rig" "86 120" "$(archs native 12.0 8.6 8.6)"
expect "a card newer than the toolkit" 121 "$(archs native 13.0)"
expect "a card that the toolkit has dropped" 89 "$(archs native 6.1 8.9)"
expect "no card" 90 "$(archs native 'No devices were found')"
expect "a list" "75 86-virtual" "$(archs 75,86-virtual)"

# choice GOAL...: the CUDA_ARCHS that make chooses for them when no variable is set.
choice() {
    env -u CUDA_ARCHS MAKEFLAGS='' make -s --eval "print: ; @echo \$(CUDA_ARCHS)" print CONFIG=/dev/null MAKECMDGOALS="$*"
}
for goal in run check test demo; do expect "make $goal" native "$(choice "$goal")"; done
for goals in '' install deb python portable 'check install'; do expect "make $goals" all "$(choice "$goals")"; done
