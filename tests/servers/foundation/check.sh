#!/usr/bin/env bash
# Mines on foundation-stratum in front of a real litecoind. The verdicts counted are the pool's own.
set -euo pipefail

here=$(dirname "$0")
modules=$("$here/install.sh")
# shellcheck source=tests/servers/regtest.sh
source "$here/../regtest.sh"

pool_log=$scratch/pool.log
count() { grep -c "$1" "$pool_log" || true; }
has_started() { grep -q '^port ' "$pool_log" || ! kill -0 "$1" 2>/dev/null; }

# mine ALGORITHM SHARES OPTION...
mine() {
    local algorithm=$1 shares=$2 pool_pid port
    : >"$pool_log"
    NODE_PATH=$modules node "$here/pool.js" "$algorithm" "$rpc_port" "$cookie" "$address" >>"$pool_log" 2>&1 &
    pool_pid=$!
    wait_for "the pool" has_started "$pool_pid"
    port=$(sed -n 's/^port //p' "$pool_log")
    [[ -n $port ]] || fail "the pool did not start: $(cat "$pool_log")"
    "${miner[@]}" -a "$algorithm" -o "stratum+tcp://127.0.0.1:$port" -u "$address" -p x -r 0 --time-limit 120 \
        --shares-limit "$shares" "${@:3}" >"$scratch/miner.log" 2>&1 || fail "$(cat "$scratch/miner.log")"
    kill "$pool_pid"
    wait "$pool_pid" || true
    printf '%-14s %3d valid %3d stale %3d invalid\n' "$algorithm" \
        "$(count '^share valid')" "$(count '^share stale')" "$(count '^share invalid')"
}

expect_valid() {
    (($(count '^share invalid') == 0)) || fail "$(grep -m 5 '^share invalid' "$pool_log")"
    (($(count '^share valid') >= $1)) || fail "fewer than $1 valid shares"
}

start_regtest
grow_chain_past_mweb
address=$(rpc getnewaddress "" legacy)
rpc sendtoaddress "$(rpc getnewaddress "" bech32)" 1 >/dev/null

mine scrypt 300
expect_valid 200
blocks=$(count '^block accepted')
((blocks > 0 && $(rpc getblockcount) > 500)) || fail "no block was accepted: $(grep '^block' "$pool_log")"
(($(count '^block') == blocks + $(count '^block inconclusive'))) || fail "$(grep '^block' "$pool_log")"
(($(count '^share valid 0.001$') > 0 && $(count '^share valid 0.002$') > 0)) || fail "the difficulty did not vary"
echo "$blocks blocks were accepted, and the difficulty rose from 0.001 to 0.002"

# This pool's scale for Keccak and BLAKE is 256, as with others of its family.
while read -r algorithm factor; do
    mine "$algorithm" 20 --diff-factor "$factor" </dev/null
    expect_valid 20
done <<'ROWS'
scrypt:2048    1
scrypt-jane:4  1
keccak         2
keccakc        1
blake          256
blakecoin      256
vanilla        256
sha3t          1
sha3d          1
ROWS

echo "The pool must be able to say no. With the wrong N:"
mine scrypt:2048 10 -a scrypt
(($(count '^share invalid') >= 7)) || fail "the pool took shares of the wrong algorithm"
grep -q 'check N' "$scratch/miner.log" || fail "the miner gave no hint: $(cat "$scratch/miner.log")"
