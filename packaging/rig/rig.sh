# shellcheck shell=bash
# What the HiveOS and mmpOS scripts share. All of them lie in one folder with the program.

folder=$(dirname "$(realpath "${BASH_SOURCE[0]}")")

# Both systems give a pool as HOST:PORT, which the program would take for a node.
# Usage: pool_url ADDRESS [SCHEME]
pool_url() {
    if [[ $1 == *://* ]]; then echo "$1"; else echo "${2:-stratum+tcp}://$1"; fi
}

# Replaces this shell with the miner. Both systems start a miner again when it exits.
# Usage: exec_miner OPTION...
exec_miner() {
    # Saved blocks and the tuning cache go under the home folder, because an update deletes this one.
    export HOME=~
    local command=("$folder/ccminer" --supervised --http 4080 "$@")
    # The operator's options or config file may move the status page, so the program is asked where it will be.
    "${command[@]}" --dry-run --json 2>/dev/null | jq -r '.http // empty | "http://\(.)/status"' >"$folder/status-url"
    exec "${command[@]}"
}

# Prints what a jq filter makes of the running miner's /status, or nothing if no miner answers.
# Usage: query_status FILTER
query_status() {
    # shellcheck disable=SC2016 # variables of jq
    local definitions='
        def hex: reduce (ascii_downcase | explode[]) as $c (0; 16 * . + if $c >= 97 then $c - 87 else $c - 48 end);
        def bus: .pci_address | if . then split(":")[1] | hex else null end;
        def refused: .shares.rejected + .shares.stale;
        def hardware_errors: [.devices[].hardware_errors] | add;'
    [[ -s $folder/status-url ]] || return 0
    curl --silent --fail --globoff --noproxy '*' --max-time 5 "$(<"$folder/status-url")" |
        jq --compact-output "$definitions $1"
}
