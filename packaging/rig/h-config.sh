#!/usr/bin/env bash
# HiveOS sources this before it starts the miner, with the flight sheet in CUSTOM_* variables and its coin in META. It
# writes the miner's arguments, one a line, for h-run.sh. The subshell keeps its variables and its exit away from
# HiveOS's own script.
(
    # shellcheck source=packaging/rig/rig.sh
    source "$(dirname "${BASH_SOURCE[0]}")/rig.sh"
    umask 077 # the arguments include a password
    rm -f "$CUSTOM_CONFIG_FILENAME"

    options=()
    [[ -z ${CUSTOM_ALGO-} ]] || options+=(--algo "$CUSTOM_ALGO")
    read -ra addresses <<<"${CUSTOM_URL//[$'\r\n']/ }"
    has_pool='' has_node_without_login=''
    for address in "${addresses[@]}"; do
        options+=(--url "$(pool_url "$address")")
        case ${address,,} in
        http://*@* | https://*@*) continue ;; # a node with a login of its own
        http://* | https://*) has_node_without_login=yes ;;
        *) has_pool=yes ;;
        esac
        options+=(--user "${CUSTOM_TEMPLATE-}" --pass "${CUSTOM_PASS:-x}")
    done
    if [[ $has_pool && $has_node_without_login ]]; then
        echo "ccminer: the pool would get the node's login; write the node as http://USER:PASSWORD@HOST:PORT" >&2
        exit 1
    fi

    # xargs splits the text at spaces and honours quotes, as a shell does, but runs and expands nothing in it.
    lines=$(tr -d '\r' <<<"${CUSTOM_USER_CONFIG-}" | xargs printf '%s\n' "${options[@]}") || {
        echo "ccminer: a quote is not closed in the flight sheet's extra config arguments" >&2
        exit 1
    }
    mapfile -t options <<<"$lines"
    coin=${CUSTOM_COIN:-$(jq -r '.custom.coin // empty' <<<"${META-}" 2>/dev/null)}
    {
        coin_options "$coin" "${options[@]}"
        printf '%s\n' "$lines"
    } >"$CUSTOM_CONFIG_FILENAME"
)
