#!/usr/bin/env bash
# Solo mining against a real litecoind. Every second hash is a block in regtest, even a wrongly computed one, so
# the proof is a long run of blocks without one refusal.
set -euo pipefail

if ! command -v litecoind >/dev/null || ! command -v litecoin-cli >/dev/null; then
    echo "litecoind is not installed"
    exit 77
fi
# shellcheck source=tests/servers/regtest.sh
source "$(dirname "$0")/regtest.sh"

blocks_each=12
log=$scratch/miner.log

solo() { "${miner[@]}" -o "http://127.0.0.1:$rpc_port" --time-limit 120 "$@" >"$log" 2>&1; }
expect_in_log() { grep -qF -- "$1" "$log" || fail "'$1' is not in the log: $(cat "$log")"; }
block_at() { rpc getblock "$(rpc getblockhash "$1")" 2; }

# mine_to ADDRESS OPTION...
mine_to() {
    local address=$1 start height block script
    shift
    start=$(rpc getblockcount)
    script=$(rpc validateaddress "$address" | field scriptPubKey)
    rpc sendtoaddress "$(rpc getnewaddress "" bech32)" 0.5 >/dev/null
    rpc sendtoaddress "$(rpc getnewaddress "" legacy)" 0.5 >/dev/null
    rpc sendtoaddress "$(rpc getnewaddress "" mweb)" 0.5 >/dev/null

    solo --coinbase-addr "$address" --coinbase-sig "/tested/" --shares-limit "$blocks_each" -r 0 "$@" ||
        fail "the miner failed: $(cat "$log")"
    expect_in_log "accepted: $blocks_each/$blocks_each "
    expect_in_log "The chain is Litecoin (network regtest), and each block pays $address"
    expect_in_log "height $((start + blocks_each)), hash $(rpc getbestblockhash), reward "
    (($(rpc getblockcount) == start + blocks_each)) || fail "the chain did not grow by $blocks_each blocks"
    (($(rpc getmempoolinfo | field size) == 0)) || fail "transactions were left in the mempool"
    for ((height = start + 1; height <= start + blocks_each; height++)); do
        block=$(block_at "$height")
        [[ $block == *"\"hex\": \"$script\""* ]] || fail "block $height does not pay $address"
        [[ $block == *2f7465737465642f* ]] || fail "block $height lacks the signature"
        [[ $block == *'"mweb": {'* ]] || fail "block $height has no MWEB part"
    done
    echo "$blocks_each blocks in a row paid to $address"
}

# refused CODE TEXT OPTION...
refused() {
    local status=0
    solo -r 0 "${@:3}" || status=$?
    ((status == $1)) || fail "exit code $status, not $1: $(cat "$log")"
    expect_in_log "$2"
    echo "refused: $2"
}

has_reached() { (($(rpc getblockcount) >= $1)); }

start_regtest
address=$(rpc getnewaddress)
refused 2 "(-10)" --cookie-file "$cookie" --coinbase-addr "$address"
grow_chain_past_mweb

mine_to "$(rpc getnewaddress "" legacy)" --cookie-file "$cookie"
mine_to "$(rpc getnewaddress "" p2sh-segwit)" -u miner -p regtest-secret -P
! grep -q regtest-secret "$log" || fail "the password is in the protocol dump"
grep -A 1 -F '"mode":"proposal"' "$log" | grep -qF '< {"result":null,"error":null' || fail "no proposal was approved"
mine_to "$(rpc getnewaddress "" bech32)" --cookie-file "$cookie" --no-longpoll
mine_to rltc1p0xlxvlhemja6c4dqv22uapctqupfhlxm9h8z3k2e72q4k9hcz7vqsyzyjh --cookie-file "$cookie"

refused 1 "MWEB address" --cookie-file "$cookie" --coinbase-addr "$(rpc getnewaddress "" mweb)"
refused 1 "no address of this chain" --cookie-file "$cookie" --coinbase-addr bc1qw508d6qejxtdg4y5r3zarvary0c5xw7kv8f3t4
refused 1 "needs --coinbase-addr" --cookie-file "$cookie"
refused 1 "use --coin litecoin" --cookie-file "$cookie" --coinbase-addr "$address" -a keccak
refused 1 "use --coin litecoin" --cookie-file "$cookie" --coin dogecoin
refused 2 "login was refused" -u miner -p wrong --coinbase-addr "$address"

# A restart, with its new cookie, under a running miner.
height=$(rpc getblockcount)
"${miner[@]}" -o "http://127.0.0.1:$rpc_port" --cookie-file "$cookie" --coinbase-addr "$address" -R 1 >"$log" 2>&1 &
wait_for "blocks before the restart" has_reached $((height + 3))
kill "$node_pid"
wait "$node_pid" || true
launch_node || fail "the node did not start again"
wait_for "blocks after the restart" has_reached $(($(rpc getblockcount) + 3))
expect_in_log "Node connection interrupted"
! grep -q "high-hash\|bad-" "$log" || fail "a block was invalid: $(cat "$log")"
echo "mining resumed after a restart of the node"
