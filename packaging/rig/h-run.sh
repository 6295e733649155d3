#!/usr/bin/env bash
# HiveOS runs this in a screen session, and again whenever it ends.

# shellcheck source=packaging/rig/rig.sh
source "$(dirname "$0")/rig.sh"
# shellcheck source=packaging/rig/h-manifest.conf
source "$folder/h-manifest.conf"

if [[ ! -f $CUSTOM_CONFIG_FILENAME ]]; then
    echo "ccminer: h-config.sh has not accepted the flight sheet; check its quotes, and that a node beside a pool has a login in its URL" >&2
    exit 1
fi
mapfile -t options <"$CUSTOM_CONFIG_FILENAME"
mkdir -p "$(dirname "$CUSTOM_LOG_BASENAME")"

# HiveOS stops a miner with Ctrl-C, and then by closing the session. The miner itself would take that SIGHUP as a
# request to reopen its log, so this script turns each signal into SIGTERM. The script must then die of the original
# signal, or HiveOS's restart loop would go on after Ctrl-C.
stop() {
    kill "$!" 2>/dev/null
    wait
    trap - "$1"
    kill -s "$1" $$
}
trap 'stop INT' INT
trap 'stop HUP' HUP
trap 'stop TERM' TERM

exec_miner --log-file "$CUSTOM_LOG_BASENAME.log" "${options[@]}" &
wait "$!"
