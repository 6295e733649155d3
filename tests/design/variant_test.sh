#!/usr/bin/env bash
# Variants that were written outside the project keep compiling: version 1.0's, with a row in the positional form,
# and the one that the manual shows today. The emulated card's headers stand in for CUDA's.
set -euo pipefail
# shellcheck source=tests/servers/common.sh
source "$(dirname "$0")/../servers/common.sh"

# compile ROW FILE
compile() {
    mkdir -p "$scratch/kernels"
    ROW=$1 awk '/^};/ { print ENVIRON["ROW"] } 1' kernels/kernel_rows.h >"$scratch/kernels/kernel_rows.h"
    "${CXX:-g++}" -std=c++20 -fsyntax-only -iquote "$scratch" -iquote tests/kernels/emulation -Itests/kernels/emulation -I. \
        -include cuda_runtime.h -x c++ "$2" || fail "$2 does not compile with the row $1"
}

compile "{'M', 0, \"MyKernel\", {9, 0}, 16, 1, false, false, \"an example\", false, false}," tests/design/variant_1_0.cu

# example PATTERN: the manual's block of C++ that matches.
example() { awk -v RS='```' -v pattern="$1" 'sub(/^cpp/, "") && $0 ~ pattern' docs/architecture.md; }
example 'class MyKernel' >"$scratch/manual.cu"
[[ -s $scratch/manual.cu ]] || fail "docs/architecture.md shows no variant"
compile "$(example '[.]letter = ')" "$scratch/manual.cu"
