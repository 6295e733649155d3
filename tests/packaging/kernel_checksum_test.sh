#!/usr/bin/env bash
# The kernels' checksum, a part of the tuning cache's keys, follows whatever device code includes and nothing else.
set -euo pipefail
# shellcheck source=tests/packaging/common.sh
source "$(dirname "$0")/common.sh"

find . -path ./build -prune -o \( -name '*.cu' -o -name '*.cuh' -o -name '*.h' \) -print0 |
    xargs -0 cp --parents -t "$scratch" Makefile mk/*.mk
cd "$scratch"
variable() { MAKEFLAGS='' make -s --eval "print: ; @printf '%s\n' \$($1)" UNCONFIGURED=print print; }

# The judge is the preprocessor. It also names the system headers that it is kept from finding.
mapfile -t sources < <(variable DEVICE_SOURCES)
included=$(cpp -x c++ -std=c++20 -nostdinc -I. -D__CUDACC__ -D__CUDA_ARCH__=900 -MM -MG <(printf '#include "%s"\n' "${sources[@]}") |
    tr ' ' '\n' | grep -E '^[a-z0-9]+/' | sort -u)
[[ $included == *util/word.h* ]] || fail "the preprocessor found only: $included"
expect "headers left out" "" "$(comm -23 <(echo "$included") <(variable DEVICE_CODE | sort))"

before=$(variable KERNEL_BUILD)
echo '// changed' >>cli/settings.h
expect "the checksum after a change to host code" "$before" "$(variable KERNEL_BUILD)"

echo '#include "util/new.h"' >sha256/new.cu
touch util/new.h
before=$(variable KERNEL_BUILD)
echo '// changed' >>util/new.h
[[ $(variable KERNEL_BUILD) != "$before" ]] || fail "a new device source's header does not count"
