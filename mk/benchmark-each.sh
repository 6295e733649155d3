#!/usr/bin/env bash
# Usage: benchmark-each.sh PROGRAM
# Measures the salt search and each algorithm for a moment, on the GPUs or else the CPU, and prints one table.
set -euo pipefail

program=$1
log=$(mktemp)
trap 'rm -f "$log"' EXIT

# measure ARGUMENT...: leaves a benchmark's JSON in $result. Its log is shown only if it fails.
measure() {
    result=$("$program" "$@" --benchmark --time-limit 1 --no-autotune --json 2>"$log") || { cat "$log" >&2 && exit 1; }
}

# row NAME: prints the rate in $result.
row() {
    printf '  %-16s %9sH/s\n' "$1" "$(sed -n 's/^  "hashes_per_second": \([0-9]*\).*/\1/p' <<<"$result" |
        numfmt --to=si --round=nearest --format=%.2f | sed -E 's/[A-Za-z]?$/ &/; s/K/k/')"
}

measure create2
echo
grep -o 'No GPU was found.*' "$log" || true
echo "Untuned rates on $(sed -n 's/^ *"name": "\(.*\)",$/\1/p' <<<"$result" | paste -sd +), in a second each:"
row create2

# --cputest lists the algorithms with a digest, and those with equal digests are one hash. At Yacoin's present N, one
# hash of scrypt-jane would outlast its turn.
for algorithm in $("$program" --cputest | awk '!seen[$2]++ { print $1 }' | sed 's/^scrypt-jane$/&:9/'); do
    measure --algo "$algorithm"
    row "$algorithm"
done

cat <<EOF

To find a salt:  $program create2 --init-code 0x61c0de6000526002601ef3 --starts-with c0ffee
To mine:         $program -a ALGORITHM -o stratum+tcp://HOST:PORT -u USER -p PASSWORD
EOF
