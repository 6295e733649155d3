# shellcheck shell=bash
# The functions that the HiveOS and mmpOS scripts have in common. All the scripts lie in one folder with the program.

folder=$(dirname "$(realpath "${BASH_SOURCE[0]}")")

# Both systems give a pool as HOST:PORT, which the program would take for a node.
# Usage: pool_url ADDRESS [SCHEME]
pool_url() {
    if [[ $1 == *://* ]]; then echo "$1"; else echo "${2:-stratum+tcp}://$1"; fi
}

# Prints "--coin" and the profile's coin on two lines, so that the miner uses the coin or refuses it. It prints nothing
# if the options name an algorithm that the coin does not fit, because a profile's coin may be only that of its wallet.
# Usage: coin_options COIN OPTION...
coin_options() {
    [[ -n $1 ]] || return 0
    # Mining refuses "-a all". So the second dry run succeeds only if a later option or a config file replaces that with
    # an algorithm.
    if are_usable --coin "$@" || ! are_usable -a all "${@:2}"; then printf '%s\n' --coin "$1"; fi
}

# Usage: are_usable OPTION...
are_usable() { "$folder/ccminer" --dry-run "$@" >/dev/null 2>&1; }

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
