#!/usr/bin/env bash
# Mines a salt for each recipe, deploys with it on Foundry's anvil, and looks for the code at the predicted address.
# CreateX is tried too if CREATEX_TRANSACTION names a file with one of its signed deployment transactions.
set -euo pipefail

here=$(realpath "$(dirname "$0")")
modules=$("$here/install.sh")
# shellcheck source=tests/servers/common.sh
source "$here/../common.sh"

readonly chain_id=8453
readonly default_deployer=0x4e59b44847b379578588920ca78fbf26c0b4956c
readonly immutable=0x0000000000ffe8b47b3e2130213b802212439497
readonly createx=0xba5ed099633d3b313e4d5f7bdc1305d3c28ba5ed
readonly zefram=0x9fbb3df7c40da2e5a0de984ffe2ccb7c47cd0abf
readonly lifi=0x93fec2c00bfe902f733b57c5a6ceed7cd1384ae1
readonly own_factory=0x00000000000000000000000000000000deadbeef
readonly anyone=0x0000000000000000000000000000000000000000
# It stores two bytes in memory and returns them, as the contract's code.
readonly init_code=0x61c0de6000526002601ef3

start_anvil() {
    anvil --host 127.0.0.1 --port 0 --chain-id $chain_id --accounts 1 >anvil.log 2>&1 &
    wait_for anvil grep -q '^Listening on ' anvil.log
    ETH_RPC_URL=http://$(sed -n 's/^Listening on //p' anvil.log)
    export ETH_RPC_URL NO_PROXY=127.0.0.1
    sender=$(cast rpc eth_accounts | tr -d '[]"')
}

build_contracts() {
    mkdir src
    cp "$here"/*.sol src
    cat >foundry.toml <<TOML
[profile.default]
solc = "$here/solc.js"
offline = true
libs = ["$modules"]
auto_detect_remappings = false
remappings = ["@openzeppelin/=$modules/@openzeppelin/", "@uniswap/=$modules/@uniswap/", "solady/=$modules/solady/",
              "forge-std/=$modules/@uniswap/v4-core/lib/forge-std/src/"]
lint.lint_on_build = false
TOML
    forge build >forge.log 2>&1 || fail "forge build: $(cat forge.log)"
}

# json FILE EXPRESSION
json() { node -p "JSON.parse(fs.readFileSync(0, 'utf8'))$2" <"$1"; }
set_code() { cast rpc anvil_setCode "$1" "$2" >/dev/null; }
send() { cast send --unlocked --from "$sender" --gas-limit 9000000 --poll-interval 1 "$@" >/dev/null; }

# mine COMMAND OPTION...: sets `salt` and `address`, and leaves the whole result in result.json.
mine() {
    ccminer "$@" -d "${DEVICES:-cpu}" --quiet --json | tail -n 1 >result.json || fail "ccminer $*"
    read -r salt address < <(sed -E 's/.*"salt": ?"(\w+)".*"address": ?"(\w+)".*/\1 \2/' result.json)
    [[ $(cast code "$address") == 0x ]] || fail "$address has code before the deployment"
    [[ $(cast to-check-sum-address "$address") == "$address" ]] || fail "$address is not in EIP-55's case"
}

# expect_code WHAT PATTERN
expect_code() {
    [[ $address =~ $2 ]] || fail "$1: $address does not match $2"
    [[ $(cast code "$address") != 0x ]] || fail "$1: salt $salt put no code at $address"
    printf '%-48s %s\n' "$1" "$address"
}

# check_factory WHAT FUNCTION COMMAND OPTION...: calls the deployer that the result names.
check_factory() {
    mine "${@:3}" --starts-with 000,fff
    send "$(json result.json .deployer)" "$2(bytes32,bytes)" "$salt" $init_code
    expect_code "$1" '^0x(000|[fF]{3})'
}

deploy_by_default_deployer() { send $default_deployer "$(cast concat-hex "$salt" "$@")"; }

check_default_deployer() {
    local arguments
    arguments=$(cast abi-encode 'constructor(string,string,address)' Token TKN "$sender")
    mine create2 --init-code @out/Contracts.sol/Token.json --constructor-args "$arguments" --starts-with c0de
    deploy_by_default_deployer "$(forge inspect Token bytecode)" "$arguments"
    expect_code "create2, an artifact with arguments" '^0x[cC]0[dD][eE]'
    [[ $(cast call "$address" 'balanceOf(address)(uint256)' "$sender") == 1000 ]] || fail "the token has no owner"

    arguments=$(cast abi-encode 'constructor(address)' "$sender")
    mine create2 --init-code @out/Contracts.sol/Hook.json --constructor-args "$arguments" \
        --hook-flags beforeSwap,afterSwap
    deploy_by_default_deployer "$(forge inspect Hook bytecode)" "$arguments"
    expect_code "create2 --hook-flags" '0[cC]0$'

    mine create2 --init-code $init_code --caller "$sender" --contains bEe --case-sensitive
    deploy_by_default_deployer $init_code
    expect_code "create2 --caller --contains --case-sensitive" 'bEe'
    [[ $salt == "$sender"* ]] || fail "salt $salt does not start with the caller"

    mine create2 --init-code-hash "$(cast keccak $init_code)" --best zero-bytes --count 2
    deploy_by_default_deployer $init_code
    expect_code "create2 --best zero-bytes" '^0x(..)*00(..)*00'

    forge script src/Deploy.s.sol --ffi --broadcast --rpc-url "$ETH_RPC_URL" --unlocked --sender "$sender" \
        >forge.log 2>&1 || fail "forge script: $(cat forge.log)"
    address=$(json "broadcast/Deploy.s.sol/$chain_id/run-latest.json" .transactions[0].contractAddress)
    expect_code "create2 from a script, with vm.ffi" '^0x[cC]0[dD][eE]'
}

check_other_factories() {
    local place code=(--init-code "$init_code") caller=(--caller "$sender") own=(--deployer "$own_factory")
    for place in $immutable $zefram $lifi $own_factory; do
        set_code "$place" "$(json out/Contracts.sol/Factories.json .deployedBytecode.object)"
    done
    check_factory "create2 --factory immutable" immutable2 create2 "${code[@]}" --factory immutable
    check_factory "create2 at its address, with --caller" immutable2 create2 "${code[@]}" --deployer $immutable "${caller[@]}"
    check_factory "create2 --factory sender-padded" padded2 create2 "${code[@]}" --factory sender-padded "${own[@]}" "${caller[@]}"
    check_factory "create3 with Solady's proxy" plain3 create3 "${own[@]}"
    check_factory "create3 with OpenZeppelin's proxy" openZeppelin3 create3 "${own[@]}" \
        --proxy-code-hash 0x57a34f6e879358dd76825d6700df87013ad6a3fb43c0d0c602f70a8772c153bd
    check_factory "create3 --factory zefram" packed3 create3 --factory zefram "${caller[@]}"
    check_factory "create3 --factory zefram --deployer" packed3 create3 --factory zefram "${own[@]}" "${caller[@]}"
    check_factory "create3 at LI.FI's address" packed3 create3 --deployer $lifi "${caller[@]}"
    check_factory "create3 --factory sender-padded" padded3 create3 --factory sender-padded "${own[@]}" "${caller[@]}"

    mine create2 --clone $default_deployer "${own[@]}" --zero-bytes 2
    send $own_factory 'clone(bytes32,address)' "$salt" $default_deployer
    expect_code "create2 --clone --zero-bytes" '^0x(..)*00(..)*00'
}

# place_safe_contracts VERSION PACKAGE: puts the release's contracts at the addresses that Safe publishes.
place_safe_contracts() {
    local listing artifact
    for listing in "$modules/@safe-global/safe-deployments/dist/assets/v$1"/{*safe,*l2,*setup,*factory,compat*}.json; do
        [[ -e $listing ]] || continue
        artifact=$(find "$modules/$2/build/artifacts" -name "$(json "$listing" .contractName).json")
        set_code "$(json "$listing" .deployments.canonical.address)" "$(json "$artifact" .deployedBytecode)"
    done
}

# check_safe OPTION...
check_safe() {
    mine safe --owner "$sender" --owner $own_factory --threshold 2 --starts-with 5af "$@"
    send "$(json result.json .deployer)" "$(json result.json .call_data)"
    expect_code "safe $*" '^0x5[aA][fF]'
    [[ $(cast call "$address" 'getOwners()(address[])' | tr A-F a-f) == "[$sender, $own_factory]" ]] ||
        fail "the Safe has other owners"
    [[ $(cast call "$address" 'getThreshold()(uint256)') == 2 ]] || fail "the Safe has another threshold"
}

check_safes() {
    local version
    place_safe_contracts 1.3.0 @gnosis.pm/safe-contracts
    place_safe_contracts 1.4.1 @safe-global/safe-contracts
    place_safe_contracts 1.5.0 @safe-global/safe-smart-account
    for version in 1.3.0 1.4.1 1.5.0; do
        check_safe --safe-version $version
        check_safe --safe-version $version --l2
        [[ $version == 1.3.0 ]] || check_safe --safe-version $version --chain-id $chain_id
    done
    mine safe --starts-with 5af --initializer "$(cast calldata \
        'setup(address[],uint256,address,bytes,address,address,uint256,address)' \
        "[$sender]" 1 $anyone 0x $anyone $anyone 0 $anyone)"
    send "$(json result.json .deployer)" "$(json result.json .call_data)"
    expect_code "safe --initializer" '^0x5[aA][fF]'
}

check_createx() {
    local mode options name
    cast rpc anvil_setBalance 0xeD456e05CaAb11d66C4c797dD6c1D6f9A7F352b5 0xffffffffffffffff >/dev/null # its signer
    cast publish "$1" >/dev/null
    for mode in "--caller $anyone" "--caller $sender" {"--caller $anyone","--caller $sender"}" --chain-id $chain_id"; do
        read -ra options <<<"$mode"
        name=$(sed "s/$anyone/0/; s/$sender/SENDER/" <<<"$mode")
        check_factory "create2 at CreateX $name" deployCreate2 create2 --init-code $init_code --deployer $createx "${options[@]}"
        check_factory "create3 --createx $name" deployCreate3 create3 --createx "${options[@]}"
    done
}

createx_transaction=$(tr -d '" \r\n' <"${CREATEX_TRANSACTION:-/dev/null}")
ln -s "$(realpath "$program")" "$scratch/ccminer"
export HOME=$scratch NODE_PATH=$modules PATH=$scratch:$modules/.bin:$PATH
cd "$scratch"

start_anvil
build_contracts
check_default_deployer
check_other_factories
check_safes
if [[ -n $createx_transaction ]]; then
    check_createx "$createx_transaction"
else
    echo "CreateX: skipped, since CREATEX_TRANSACTION is not set"
fi
