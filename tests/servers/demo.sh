#!/usr/bin/env bash
# Mines real Litecoin blocks on a private regtest chain, shows what they earned, and leaves nothing behind.
set -euo pipefail

command -v litecoind >/dev/null || {
    echo "The demo needs litecoind: install Debian's package of that name, or Litecoin Core." >&2
    exit 1
}
# shellcheck source=tests/servers/regtest.sh
source "$(dirname "$0")/regtest.sh"

# A reward can be spent once 100 more blocks follow it.
blocks=110

echo "Starting a throwaway Litecoin node (regtest) on 127.0.0.1."
start_regtest
# One block, paid to no key of this wallet, tells the node that it is in sync.
rpc generatetodescriptor 1 'raw(51)' >/dev/null
address=$(rpc getnewaddress "" bech32)
echo "Balance: $(rpc getbalance) LTC. Mining $blocks blocks to $address:"

"${miner[@]}" -a scrypt -o "http://127.0.0.1:$rpc_port" --cookie-file "$cookie" --coinbase-addr "$address" \
    --shares-limit "$blocks" --retries 3 --quiet

balances=$(rpc getbalances)
echo "The chain is $(rpc getblockcount) blocks long."
echo "Balance: $(field trusted <<<"$balances") LTC to spend, and $(field immature <<<"$balances") LTC still maturing."
echo "These coins exist only on this chain, which is now deleted."
