#!/usr/bin/env bash
# Usage: benchmark-each.sh PROGRAM
# A few seconds of each algorithm, untuned, on the GPUs or else the CPU, and then a table of the rates.
set -euo pipefail

table=
# --cputest lists the program's table. At Yacoin's present N, one hash of scrypt-jane would outlast its turn.
for algorithm in $("$1" --cputest | sed 's/ .*//; s/^scrypt-jane$/&:9/'); do
    rate=$("$1" --benchmark --algo "$algorithm" --time-limit 2 --no-autotune --json |
        sed -n 's/^  "hashes_per_second": \([0-9]*\).*/\1/p' | numfmt --to=si --round=nearest --format=%.2f)
    table+=$(printf '\n  %-14s %10sH/s' "$algorithm" "$(sed -E 's/[A-Za-z]?$/ &/; s/K/k/' <<<"$rate")")
done
printf '\nUntuned, in 2 s each:%s\n\nTo mine: %s -a ALGORITHM -o stratum+tcp://HOST:PORT -u USER -p PASSWORD\n' "$table" "$1"
