#!/usr/bin/env bash
# Usage: mmp-stats.sh DEVICE_COUNT LOG_FILE
# mmpOS's agent runs this and reads one JSON object, in which a CPU comes before the cards. Neither argument is needed.

# shellcheck source=packaging/rig/rig.sh
source "$(dirname "$0")/rig.sh"

stats=$(query_status '.devices |= sort_by(bus) | {
    busid: [.devices[] | bus // "cpu"],
    hash: [.devices[].hashes_per_second],
    units: "hs",
    air: [.shares.accepted, hardware_errors, refused | tostring],
    shares: {
        accepted: [.devices[].shares.accepted],
        rejected: [.devices[] | refused],
        invalid: [.devices[].hardware_errors]
    },
    miner_name: "ccminer",
    miner_version: .version
}')
echo "${stats:?ccminer is not running}"
