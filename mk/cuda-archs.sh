#!/bin/sh
# Usage: cuda-archs.sh NVCC all|native|LIST
# Prints the architectures that a value of CUDA_ARCHS stands for, such as "75 86".
set -eu

known() { "$1" --list-gpu-code | sed -n 's/^sm_\([0-9]*\)$/\1/p' | sort -n; }

case $2 in
all)
    # Machine code also runs on later cards of the same major version, so one for each is enough. Turing has its
    # own, since CUDA 13 starts there.
    archs=$(known "$1" | grep -xE '[0-9]+0|75')
    ;;
native)
    # For each card, the newest architecture that the toolkit knows and the card can run.
    cards=$(nvidia-smi --query-gpu=compute_cap --format=csv,noheader 2>/dev/null | sed -n 's/^\([0-9]*\)\.\([0-9]\)$/\1\2/p')
    archs=$(for card in $cards; do known "$1" | awk -v card="$card" '$1 <= card' | tail -n 1; done | sort -nu)
    ;;
*) archs=$2 ;;
esac

# A machine without a card gets Hopper, for which every letter has code.
echo "${archs:-90}" | tr ',' ' ' | xargs
