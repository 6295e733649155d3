#!/usr/bin/env bash
# HiveOS's agent sources this every few seconds and then reads two variables: khs, the rig's rate, and stats.

stats=$(
    # shellcheck source=packaging/rig/rig.sh
    source "$(dirname "${BASH_SOURCE[0]}")/rig.sh"
    query_status '{
        hs: [.devices[].hashes_per_second / 1000],
        hs_units: "khs",
        temp: [.devices[].celsius],
        fan: [.devices[].fan_percent],
        bus_numbers: [.devices[] | bus],
        uptime: (.uptime_seconds | floor),
        ar: [.shares.accepted, refused, hardware_errors],
        algo: (.algo // "" | sub(":.*"; "")),
        ver: .version
    }'
) || stats=
stats=${stats:-null}
# shellcheck disable=SC2034
khs=$(jq '.hs // [] | add // 0' <<<"$stats")
