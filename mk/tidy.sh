#!/usr/bin/env bash
# Usage: tidy.sh COMPILER FLAG... SOURCE
# Runs clang-tidy instead of a compile command. It writes no object, so make runs it every time.
set -euo pipefail

clang-tidy --quiet --config-file=.clang-tidy "${!#}" -- "${@:2:$#-2}" -Wno-unknown-warning-option 2>&1 |
    sed '/ warnings\? generated\.$/d'
