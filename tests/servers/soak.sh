#!/usr/bin/env bash
# Usage: soak.sh LOOPBACK_POOL LOOPBACK_NODE
# The real program through 10,000 jobs and 500 connection resets, then through 2,000 templates of 1 MB: no bad share,
# and flat memory, descriptors and threads.
set -euo pipefail

# shellcheck source=tests/servers/common.sh
source "$(dirname "$0")/common.sh"

server_log=$scratch/server.log
log=$scratch/miner.log

# start_server COMMAND...: sets server_pid and port.
start_server() {
    : >"$server_log"
    "$@" >>"$server_log" &
    server_pid=$!
    wait_for "the server" test -s "$server_log"
    port=$(head -n 1 "$server_log")
}

# peak QUARTER COLUMN: the highest reading in that quarter of the run, counted from 0.
peak() {
    local samples
    samples=$(wc -l <"$scratch/samples")
    sed -n "$(($1 * samples / 4 + 1)),$((($1 + 1) * samples / 4))p" "$scratch/samples" | cut -d ' ' -f "$2" | sort -n | tail -n 1
}

# mine_until_the_server_ends MOST_GROWTH_KIB OPTION...
mine_until_the_server_ends() {
    local miner_pid descriptors
    "${miner[@]}" "${@:2}" >"$log" 2>&1 &
    miner_pid=$!
    # One line each half second: resident KiB, descriptors, threads.
    : >"$scratch/samples"
    while kill -0 "$server_pid" 2>/dev/null; do
        kill -0 "$miner_pid" 2>/dev/null || fail "the miner ended: $(tail "$log")"
        descriptors=("/proc/$miner_pid/fd"/*)
        awk -v descriptors=${#descriptors[@]} '/^VmRSS/ { kib = $2 } /^Threads/ { print kib, descriptors, $2 }' \
            "/proc/$miner_pid/status" >>"$scratch/samples"
        sleep 0.5
    done
    kill "$miner_pid"
    tail -n 1 "$server_log"
    wait "$server_pid" || fail "the server saw bad shares, or too little"

    # Compares the last quarter of the run with the second, by which time the miner has warmed up.
    printf 'memory %d -> %d KiB, descriptors %d -> %d, threads %d -> %d\n' \
        "$(peak 1 1)" "$(peak 3 1)" "$(peak 1 2)" "$(peak 3 2)" "$(peak 1 3)" "$(peak 3 3)"
    (($(peak 3 1) - $(peak 1 1) <= $1)) || fail "memory grew"
    (($(peak 3 2) - $(peak 1 2) <= 4 && $(peak 3 3) - $(peak 1 3) <= 2)) || fail "descriptors or threads leaked"
}

# The pool resets a connection only after a share on it, so each reset also proves the recovery from the last. There
# are a few jobs more than 10,000, so that the 500th is recovered from too.
start_server "$1" --algo scrypt-jane:4 --hashes-per-share 500 --job-interval 0.001 --clean-every 7 --reset-every 20 \
    --jobs 10040 --duration 600
mine_until_the_server_ends 2048 -a scrypt-jane:4 -o "stratum+tcp://127.0.0.1:$port" -u soak -R 0
figure() { [[ $(tail -n 1 "$server_log") =~ \"$1\":([0-9]+) ]] && echo "${BASH_REMATCH[1]}"; }
(($(figure jobs) >= 10000 && $(figure logins) > 500)) || fail "the run was cut short"

# At this N each new block cuts a hash short. Reading one template takes some 8 MB, which a sample may or may not
# catch; keeping one in fifty would add 20.
start_server "$2" 2000
mine_until_the_server_ends 16384 -a scrypt:131072 -o "http://127.0.0.1:$port" -O soak:x \
    --coinbase-addr mrCDrCybB6J1vRfbwM5hemdJz73FwDBC8r
