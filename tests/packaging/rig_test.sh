#!/usr/bin/env bash
# The HiveOS and mmpOS scripts, called as those systems' agents call them, mining on the loopback pool.
# shellcheck disable=SC2016 # text that must reach the miner without being expanded
set -euo pipefail
# shellcheck source=tests/packaging/common.sh
source "$(dirname "$0")/common.sh"

rig="$scratch/a rig"
mkdir "$rig"
cp packaging/rig/* "$rig"
ln -s "$(realpath "$program")" "$rig/ccminer"
export LC_ALL=C HOME=$scratch MINER_LOGS_BASE_DIR=$scratch/log
unset XDG_CACHE_HOME XDG_STATE_HOME

port=$(free_port)
wallet='WALLET.the "big" rig'\''s $(touch injected)'
pool_name='Tom'\''s  pool; $HOME `touch injected` *'

status() { curl --silent --fail --noproxy '*' "http://127.0.0.1:$port/status"; }
has_shares() { status | jq -e '.shares.accepted > 0 and .hashes_per_second > 0' | grep -q true; }
is_gone() { ! status >/dev/null; }

expect_mining() {
    wait_for "a share" has_shares
    expect "the login" "$wallet" "$(status | jq -r '.pools[0].user')"
    expect "the name among the extra arguments" "$pool_name" "$(status | jq -r '.pools[-1].name')"
    [[ ! -e $rig/injected ]] || fail "text from the operator was run"
}

# ---- HiveOS

# Its scripts source ours from a function, in another folder, with the flight sheet in variables.
# Usage: hive FILE...
hive() {
    env --chdir=/ bash -c 'call() { for file; do source "$0/$file"; done; }; call "$@"; echo "${khs-} ${stats-}"' \
        "$rig" "$@"
}

# It runs h-run.sh again and again in a terminal, whose signals go to the whole process group.
start_hive_loop() {
    env --default-signal=INT --chdir="$rig" setsid bash -c 'while true; do ./h-run.sh; sleep 3; done' &
    loop=$!
    trap 'kill -- "-$loop" 2>/dev/null || true; clean_up' EXIT
}
has_loop_ended() { ! kill -0 "$loop" 2>/dev/null; }

expect "h-stats.sh before any miner" "0 null" "$(hive h-stats.sh)"

start_pool
export CUSTOM_ALGO=blake256r8 CUSTOM_TEMPLATE=$wallet CUSTOM_PASS='c=X, "d"=1'
export CUSTOM_URL=$pool_address$'\r\n'stratum+ssl://$pool_address
export CUSTOM_USER_CONFIG="-d cpu  -t 1 --api-bind 0"$'\r\n'"--http '$port' --pool-name \"$pool_name\""
hive h-manifest.conf h-config.sh >/dev/null
expect "who may read the password" 600 "$(stat -c %a "$rig/flight-sheet.options")"
grep -qxF "$CUSTOM_PASS" "$rig/flight-sheet.options" || fail "the password was changed"

start_hive_loop
expect_mining
expect "the pools" "stratum+tcp://$pool_address stratum+ssl://$pool_address" \
    "$(status | jq -r '[.pools[].url] | join(" ")')"
read -r khs stats < <(hive h-stats.sh)
jq -e --argjson khs "$khs" '$khs > 0 and .hs == [$khs] and .ar[0] > 0 and .algo == "blakecoin"' <<<"$stats" ||
    fail "h-stats.sh gave $khs and $stats"
status >"$scratch/status.json"

kill -INT -- "-$loop"
wait_for "Ctrl-C to end the restart loop" has_loop_ended
is_gone || fail "the miner outlived Ctrl-C"
grep -q 'accepted: ' "$MINER_LOGS_BASE_DIR/custom/ccminer.log" || fail "the log has no shares"
expect "h-stats.sh after the miner" "0 null" "$(hive h-stats.sh)"

start_hive_loop
wait_for "a share" has_shares
kill -HUP -- "-$loop"
wait_for "the miner to end with its terminal" is_gone
stop_pool

CUSTOM_USER_CONFIG='--pool-name "open' hive h-manifest.conf h-config.sh 2>"$scratch/error" >/dev/null
grep -q 'quote is not closed' "$scratch/error" || fail "an open quote was not named"
! "$rig/h-run.sh" 2>"$scratch/error" || fail "the previous flight sheet was used"
grep -q 'not accepted the flight sheet' "$scratch/error" || fail "h-run.sh said: $(<"$scratch/error")"

# ---- mmpOS

start_pool
env --chdir="$rig" ./mmp-launch.sh --coin BLC tcp --pool "$pool_address" --user "$wallet" --password x \
    --api-port "$port" -a blakecoin -d cpu -t 1 --api-bind 0 --pool-name "$pool_name" &
launcher=$!
expect_mining
stats=$("$rig/mmp-stats.sh" 1 /dev/null)
jq -e '.busid == ["cpu"] and .hash[0] > 0 and (.air[0] | tonumber) > 0' <<<"$stats" || fail "mmp-stats.sh gave $stats"
kill "$launcher"
wait "$launcher" || expect "the exit code after SIGTERM" 7 $?
! "$rig/mmp-stats.sh" 1 /dev/null 2>/dev/null || fail "mmp-stats.sh reports a miner that has ended"
stop_pool

expect "a TLS pool, with no password and no port" '["stratum+ssl://127.0.0.1:1","tcp","127.0.0.1:4080"]' "$(
    "$rig/mmp-launch.sh" --coin LTC tls --pool 127.0.0.1:1 --user w --password --api-port 0 \
        --pool-name tcp --dry-run --json | jq -c '[.pools[0].url, .pools[0].name, .http]'
)"

# ---- The coin of a profile or a flight sheet

# Usage: algorithm_of COMMAND...
algorithm_of() { "$@" 2>"$scratch/error" | jq -r '.pools[0].algo' || echo refused; }
launch_mmp() { "$rig/mmp-launch.sh" --coin "$1" tcp --pool 127.0.0.1:1 --user w --dry-run --json "${@:2}"; }
launch_hive() {
    META="{\"fs_id\":1,\"custom\":{\"coin\":\"$1\"}}" CUSTOM_ALGO='' CUSTOM_USER_CONFIG="--dry-run --json ${*:2}" \
        hive h-manifest.conf h-config.sh >/dev/null
    "$rig/h-run.sh"
}

for launch in launch_mmp launch_hive; do
    expect "$launch with a known coin" scrypt:1048576 "$(algorithm_of $launch VRM)"
    expect "$launch with a private chain's N" scrypt-jane:4 "$(algorithm_of $launch yacoin -a scrypt-jane:4)"
    expect "$launch with only the wallet's coin" keccak "$(algorithm_of $launch LTC -a keccak)"
    expect "$launch with an unknown coin and -a" keccak "$(algorithm_of $launch MAX -a keccak)"
    expect "$launch with an unknown coin" refused "$(algorithm_of $launch MAX)"
    grep -q "unknown coin 'MAX'" "$scratch/error" || fail "$launch said: $(<"$scratch/error")"
done

# ---- A node beside a pool in one flight sheet

expect "the users" "rpc $wallet" "$(CUSTOM_URL='http://rpc:secret@127.0.0.1:1 127.0.0.1:2' launch_hive LTC |
    jq -r '[.pools[].user] | join(" ")')"
! CUSTOM_URL='http://127.0.0.1:1 127.0.0.1:2' launch_hive LTC 2>"$scratch/error" || fail "the pool got the node's login"
grep -q "would get the node's login" "$scratch/error" || fail "h-config.sh said: $(<"$scratch/error")"

# ---- Cards, put into the status that the miner gave above

jq '.algo = "scrypt-jane:21" | .uptime_seconds = 61.5 | .version = "9" | .shares += {accepted: 9, rejected: 2, stale: 1}
    | .devices[0].shares += {accepted: 0, rejected: 0, stale: 0} | .devices[0] as $cpu | .devices = [
        $cpu + {pci_address: "0000:0a:00.0", hashes_per_second: 5780000000, celsius: 61, fan_percent: 70},
        $cpu + {hashes_per_second: 2},
        $cpu + {pci_address: "0000:e3:00.0", hashes_per_second: 10.5, celsius: 55, hardware_errors: 4}]
    | .devices[2].shares += {accepted: 9, rejected: 2, stale: 1}' "$scratch/status.json" >"$scratch/cards.json"
echo "file://$scratch/cards.json" >"$rig/status-url"

read -r khs stats < <(hive h-stats.sh)
expect "the rig's rate" 5780000.0125 "$(printf %.4f "$khs")"
expect "HiveOS's figures" "$(jq -nc '{hs: [5780000, 0.002, 0.0105], hs_units: "khs", temp: [61, null, 55],
    fan: [70, null, null], bus_numbers: [10, null, 227], uptime: 61, ar: [9, 3, 4], algo: "scrypt-jane", ver: "9"}')" \
    "$stats"
expect "mmpOS's figures" "$(jq -nc '{busid: ["cpu", 10, 227], hash: [2, 5780000000, 10.5], units: "hs",
    air: ["9", "4", "3"], shares: {accepted: [0, 0, 9], rejected: [0, 0, 3], invalid: [0, 0, 4]},
    miner_name: "ccminer", miner_version: "9"}')" "$("$rig/mmp-stats.sh" 3 /dev/null)"
