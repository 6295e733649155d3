# shellcheck shell=bash
# Sourced by the scripts here.

# shellcheck source=tests/servers/common.sh
source "$(dirname "$0")/../servers/common.sh"

# expect WHAT EXPECTED ACTUAL
expect() {
    [[ $2 == "$3" ]] || fail "$1: expected"$'\n'"$2"$'\n'"but got"$'\n'"$3"
}

free_port() {
    python3 -c 'import socket; print(socket.create_server(("127.0.0.1", 0)).getsockname()[1])'
}

# Starts a loopback pool, at $pool_address, on which a CPU finds many shares a second.
start_pool() {
    rm -f "$scratch/pool"
    "$(dirname "$program")/loopback-pool" --algo blakecoin --hashes-per-share 200000 >"$scratch/pool" &
    pool=$!
    wait_for "the pool" test -s "$scratch/pool"
    # shellcheck disable=SC2034
    pool_address=127.0.0.1:$(head -n 1 "$scratch/pool")
}

# The pool's own verdict: it accepted shares, and none was wrong.
stop_pool() {
    kill "$pool"
    wait "$pool" || fail "the pool: $(<"$scratch/pool")"
}
