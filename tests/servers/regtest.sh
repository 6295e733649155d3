# shellcheck shell=bash
# Sourced by the scripts that need a throwaway Litecoin node, in regtest and on loopback.

# shellcheck source=tests/servers/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

# shellcheck disable=SC2034
cookie=$scratch/node/regtest/.cookie
# A second login, miner:regtest-secret, salted as -rpcauth wants.
rpc_auth=miner:0123456789abcdef\$99ff903c2f8aa01df43d9037ab63dee6fc8580fd4fb3149af32658e8484eaeb7

rpc() { litecoin-cli -regtest -datadir="$scratch/node" -rpcport="$rpc_port" "$@"; }

# The first value with that key in the JSON on standard input.
field() { sed -n "s/^ *\"$1\": \"\?\([^\",]*\).*/\1/p" | sed -n 1p; }

# Debian's litecoind is a wrapper that writes to $HOME whatever -datadir says.
run_litecoind() {
    mkdir -p "$scratch/$1"
    HOME=$scratch litecoind -regtest -datadir="$scratch/$1" -dnsseed=0 -dns=0 -discover=0 -upnp=0 \
        -listenonion=0 -onion=0 -par=1 -printtoconsole=0 "${@:2}" >"$scratch/$1.log" 2>&1 &
}

node_is_up_or_gone() { rpc getblockcount >/dev/null 2>&1 || ! kill -0 "$node_pid" 2>/dev/null; }
node_has_peer() { (($(rpc getconnectioncount) > 0)); }

# Without the bind for onions the node would also take a fixed port. False if one of its ports is taken.
launch_node() {
    run_litecoind node -connect=0 -listen=1 -bind="127.0.0.1:$((rpc_port + 1))" \
        -bind="127.0.0.1:$((rpc_port + 2))=onion" -rpcbind=127.0.0.1 -rpcallowip=127.0.0.1 -rpcport="$rpc_port" \
        -keypool=10 -fallbackfee=0.001 -rpcauth="$rpc_auth"
    node_pid=$!
    wait_for "the node" node_is_up_or_gone
    kill -0 "$node_pid" 2>/dev/null
}

# A node gives out no work until it has a peer, so a second one keeps it company.
start_regtest() {
    local attempt
    for attempt in 1 2 3 4 5; do
        rpc_port=$((20000 + RANDOM % 4000 * 3))
        launch_node && break
        ((attempt < 5)) || fail "litecoind does not start: $(cat "$scratch/node.log")"
    done
    run_litecoind peer -connect="127.0.0.1:$((rpc_port + 1))" -listen=0 -server=0 -disablewallet
    rpc createwallet miner >/dev/null
    wait_for "a peer" node_has_peer
}

# Height 500, from which the node checks the height in the coinbase. MWEB starts at 432 and needs a peg-in there.
grow_chain_past_mweb() {
    local address
    address=$(rpc getnewaddress)
    rpc generatetoaddress 431 "$address" >/dev/null
    rpc sendtoaddress "$(rpc getnewaddress "" mweb)" 1 >/dev/null
    rpc generatetoaddress 69 "$address" >/dev/null
}
