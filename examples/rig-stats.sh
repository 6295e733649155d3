#!/usr/bin/env bash
# Prints a miner's figures as one line of JSON, as a HiveOS h-stats.sh would gather them from port 4068.
# Usage: rig-stats.sh [HOST [PORT]]
set -euo pipefail
export LC_ALL=C

host=${1:-127.0.0.1}
port=${2:-4068}

# Prints the reply to a command, one KEY=value a line.
ask() {
    local reply
    {
        echo "$1" >&3 && IFS= read -r -d '' -t 10 reply <&3
    } 2>/dev/null 3<>"/dev/tcp/$host/$port" || {
        echo "No miner answers on $host:$port; see its --api-bind and --api-allow" >&2
        return 1
    }
    tr ';|' '\n' <<<"$reply"
}

# Prints every value of a key, with commas between them.
values() {
    sed -n "s/^$1=//p" <<<"$2" | paste -sd, -
}

summary=$(ask summary)
threads=$(ask threads)
rates=$(values KHS "$threads")
if [[ -z $rates || -z $(values UPTIME "$summary") ]]; then
    echo "The miner on $host:$port refuses summary or threads; see its --api-groups" >&2
    exit 1
fi

printf '{"khs":%s,"hs":[%s],"hs_units":"khs","temp":[%s],"fan":[%s],"bus_numbers":[%s],' \
    "$(tr , '\n' <<<"$rates" | awk '{ sum += $1 } END { printf "%.2f", sum }')" "$rates" \
    "$(values TEMP "$threads")" "$(values FAN "$threads")" "$(values BUS "$threads")"
printf '"uptime":%s,"ar":[%s,%s],"algo":"%s","ver":"%s"}\n' \
    "$(values UPTIME "$summary")" "$(values ACC "$summary")" "$(values REJ "$summary")" \
    "$(values ALGO "$summary")" "$(values VER "$summary")"
