#!/usr/bin/env bash
# Usage: soak.sh LOOPBACK_POOL
# The real program through 10,000 jobs and 500 connection resets: no bad share, and flat memory and descriptors.
# The pool resets a connection only after a share on it, so each reset also proves the recovery from the last.
set -euo pipefail

# shellcheck source=tests/servers/common.sh
source "$(dirname "$0")/common.sh"

jobs=10040 # a few more, so that the 500th reset is recovered from too
most_growth_kib=2048
pool_log=$scratch/pool.log
log=$scratch/miner.log

: >"$pool_log"
"$1" --algo scrypt-jane:4 --hashes-per-share 500 --job-interval 0.001 --clean-every 7 --reset-every 20 \
    --jobs "$jobs" --duration 600 >>"$pool_log" &
pool_pid=$!
wait_for "the pool" test -s "$pool_log"
"${miner[@]}" -a scrypt-jane:4 -o "stratum+tcp://127.0.0.1:$(head -n 1 "$pool_log")" -u soak -R 0 >"$log" 2>&1 &
miner_pid=$!

# One line each half second: resident KiB, descriptors, threads.
while kill -0 "$pool_pid" 2>/dev/null; do
    kill -0 "$miner_pid" 2>/dev/null || fail "the miner ended: $(tail "$log")"
    descriptors=("/proc/$miner_pid/fd"/*)
    awk -v descriptors=${#descriptors[@]} '/^VmRSS/ { kib = $2 } /^Threads/ { print kib, descriptors, $2 }' \
        "/proc/$miner_pid/status" >>"$scratch/samples"
    sleep 0.5
done
summary=$(tail -n 1 "$pool_log")
echo "$summary"
wait "$pool_pid" || fail "the pool saw bad shares, or none"
figure() { [[ $summary =~ \"$1\":([0-9]+) ]] && echo "${BASH_REMATCH[1]}"; }
(($(figure jobs) >= 10000 && $(figure logins) > 500)) || fail "the run was cut short"

# The highest readings in the second quarter of the run, when it has warmed up, and in the last.
samples=$(wc -l <"$scratch/samples")
peak() { sed -n "$(($1 * samples / 4 + 1)),$((($1 + 1) * samples / 4))p" "$scratch/samples" | cut -d ' ' -f "$2" | sort -n | tail -n 1; }
printf 'memory %d -> %d KiB, descriptors %d -> %d, threads %d -> %d\n' \
    "$(peak 1 1)" "$(peak 3 1)" "$(peak 1 2)" "$(peak 3 2)" "$(peak 1 3)" "$(peak 3 3)"
(($(peak 3 1) - $(peak 1 1) <= most_growth_kib)) || fail "memory grew"
(($(peak 3 2) - $(peak 1 2) <= 4 && $(peak 3 3) - $(peak 1 3) <= 2)) || fail "descriptors or threads leaked"
