#!/usr/bin/env bash
# Mines salts, deploys with them on Foundry's anvil, and looks for the code at each predicted address.
# CreateX is tried too if CREATEX_TRANSACTION names a file with one of its signed deployment transactions.
set -euo pipefail

here=$(dirname "$0")
PATH=$("$here/install.sh"):$PATH
# shellcheck source=tests/servers/common.sh
source "$here/../common.sh"

readonly chain_id=8453
readonly default_deployer=0x4e59b44847b379578588920ca78fbf26c0b4956c
readonly createx=0xba5ed099633d3b313e4d5f7bdc1305d3c28ba5ed
# It stores two bytes in memory and returns them, as the contract's code.
readonly code=0xc0de init_code=0x61c0de6000526002601ef3
# CREATE3's proxy, which creates a contract from whatever it is called with.
readonly proxy_init_code=0x67363d3d37363d34f03d5260086018f3

HOME=$scratch anvil --host 127.0.0.1 --port 0 --chain-id $chain_id --accounts 1 >"$scratch/anvil.log" 2>&1 &
wait_for anvil grep -q '^Listening on ' "$scratch/anvil.log"
ETH_RPC_URL=http://$(sed -n 's/^Listening on //p' "$scratch/anvil.log")
export ETH_RPC_URL NO_PROXY=127.0.0.1
sender=$(cast rpc eth_accounts | tr -d '[]"')

send() { cast send --unlocked --from "$sender" --gas-limit 1000000 --poll-interval 1 "$@" >/dev/null; }

# mine COMMAND OPTION...: sets `salt` and `address`.
mine() {
    "$program" "$@" -d "${DEVICES:-cpu}" --quiet >"$scratch/result" || fail "ccminer $*"
    read -r _ salt _ address _ < <(tail -n 1 "$scratch/result")
    [[ $(cast code "$address") == 0x ]] || fail "$address has code before the deployment"
    [[ $(cast to-check-sum-address "$address") == "$address" ]] || fail "$address is not in EIP-55's case"
}

# expect_code WHAT PATTERN
expect_code() {
    [[ $address =~ $2 ]] || fail "$1: $address does not match $2"
    [[ $(cast code "$address") == "$code" ]] || fail "$1: salt $salt put no code at $address"
    printf '%-40s %s\n' "$1" "$address"
}

deploy_by_default_deployer() { send $default_deployer "$salt${1#0x}"; }

mine create2 --init-code $init_code --starts-with 0000
deploy_by_default_deployer $init_code
expect_code create2 '^0x0000'

printf '{"abi": [], "bytecode": {"object": "%s"}}' $init_code >"$scratch/artifact.json"
mine create2 --init-code "@$scratch/artifact.json" --caller "$sender" --ends-with bEe --case-sensitive
deploy_by_default_deployer $init_code
expect_code "create2 --caller --case-sensitive" 'bEe$'
[[ $salt == "$sender"* ]] || fail "salt $salt does not start with the caller"

mine create2 --init-code-hash "$(cast keccak $init_code)" --best zero-bytes --count 2
deploy_by_default_deployer $init_code
expect_code "create2 --best zero-bytes" '^0x(..)*00(..)*00'

# What a CREATE3 factory does in one transaction, done in two.
mine create3 --deployer $default_deployer --starts-with 3333
deploy_by_default_deployer $proxy_init_code
send "$(cast create2 --salt "$salt" --init-code $proxy_init_code)" $init_code
expect_code create3 '^0x3333'

if [[ -z ${CREATEX_TRANSACTION:-} ]]; then
    echo "CreateX: skipped, since CREATEX_TRANSACTION is not set"
    exit
fi
transaction=$(tr -d '" \r\n' <"$CREATEX_TRANSACTION")
cast rpc anvil_setBalance 0xeD456e05CaAb11d66C4c797dD6c1D6f9A7F352b5 0xffffffffffffffff >/dev/null # its signer
cast publish "$transaction" >/dev/null

for mode in "" "--caller $sender" "--chain-id $chain_id" "--caller $sender --chain-id $chain_id"; do
    read -ra options <<<"--createx $mode --starts-with 0000"
    name="--createx $(sed -E 's/ [0-9][^ ]*//g' <<<"$mode")"
    mine create2 --init-code $init_code "${options[@]}"
    send $createx 'deployCreate2(bytes32,bytes)' "$salt" $init_code
    expect_code "create2 $name" '^0x0000'
    mine create3 "${options[@]}"
    send $createx 'deployCreate3(bytes32,bytes)' "$salt" $init_code
    expect_code "create3 $name" '^0x0000'
done
