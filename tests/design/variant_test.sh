#!/usr/bin/env bash
# The variant that docs/architecture.md shows compiles, with its row. The emulated card's headers stand in for CUDA's.
set -euo pipefail
# shellcheck source=tests/servers/common.sh
source "$(dirname "$0")/../servers/common.sh"

# example PATTERN: the manual's block of C++ that matches.
example() { awk -v RS='```' -v pattern="$1" 'sub(/^cpp/, "") && $0 ~ pattern' docs/architecture.md; }

example 'class MyKernel' >"$scratch/manual.cu"
[[ -s $scratch/manual.cu ]] || fail "docs/architecture.md shows no variant"
mkdir "$scratch/kernels"
ROW=$(example '[.]letter = ') awk '/^};/ { print ENVIRON["ROW"] } 1' kernels/kernel_rows.h >"$scratch/kernels/kernel_rows.h"
"${CXX:-g++}" -std=c++20 -fsyntax-only -iquote "$scratch" -iquote tests/kernels/emulation -Itests/kernels/emulation -I. \
    -include cuda_runtime.h -x c++ "$scratch/manual.cu" || fail "the manual's variant does not compile"
