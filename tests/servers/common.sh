# shellcheck shell=bash
# Sourced by the scripts here: a scratch folder and background jobs that are gone at exit, and the miner's command.

program=${CCMINER_PROGRAM:-build/ccminer}
scratch=$(mktemp -d)

clean_up() {
    local pid
    for pid in $(jobs -p); do kill "$pid" 2>/dev/null || true; done
    wait
    rm -rf "$scratch"
}
trap clean_up EXIT
trap 'exit 130' INT TERM

fail() {
    echo "FAILED: $*" >&2
    exit 1
}

# wait_for WHAT COMMAND...
wait_for() {
    local what=$1 deadline=$((SECONDS + 120))
    shift
    until "$@"; do
        ((SECONDS < deadline)) || fail "timed out waiting for $what"
        sleep 0.1
    done
}

# The program on the CPU, without its API and with nothing left in the user's own folders.
# shellcheck disable=SC2034
miner=(env "XDG_STATE_HOME=$scratch" "XDG_CACHE_HOME=$scratch" "$program" -d "${DEVICES:-cpu}" -t 1 --api-bind 0)
