#!/bin/sh
# Usage: benchmark-each.sh PROGRAM
# A few seconds of each algorithm, untuned, on the GPUs or else the CPU.
set -eu

for algorithm in scrypt scrypt-jane:9 keccak keccakc blake blakecoin vanilla; do
    echo "== $algorithm"
    "$1" --benchmark --algo "$algorithm" --time-limit 2 --no-autotune
done
