#!/usr/bin/env bash
# mmpOS starts the miner with this. It translates mmpOS's arguments and passes all others on as they are:
#   [--coin COIN] [tcp|tls] --pool HOST:PORT --user USER --password PASSWORD --api-port PORT [OPTION]...

# shellcheck source=packaging/rig/rig.sh
source "$(dirname "$0")/rig.sh"

scheme=stratum+tcp
coin=
options=()
while (($# > 0)); do
    word=$1
    shift
    case $word in
    tcp | tls)
        if [[ ${1-} != --pool ]]; then
            options+=("$word")
        elif [[ $word == tls ]]; then
            scheme=stratum+ssl
        fi
        ;;
    --coin | --pool | --user | --password | --api-port)
        # A field that is empty in the profile leaves its option without a value.
        [[ $# -gt 0 && $1 != --* ]] || continue
        case $word in
        --coin) coin=$1 ;;
        --pool) options+=(--url "$(pool_url "$1" "$scheme")") ;;
        --user) options+=(--user "$1") ;;
        --password) options+=(--pass "$1") ;;
        --api-port) [[ ${1:-0} == 0 ]] || options+=(--http "$1") ;;
        esac
        shift
        ;;
    *) options+=("$word") ;;
    esac
done
mapfile -t chosen_coin < <(coin_options "$coin" "${options[@]}")
exec_miner "${chosen_coin[@]}" "${options[@]}"
