#!/usr/bin/env bash
# The whole program on a real card: shares from the loopback pool, the API, PTX, and NVIDIA's sanitizers.
set -euo pipefail
# shellcheck source=tests/servers/common.sh
source "$(dirname "$0")/../servers/common.sh"
export XDG_CACHE_HOME=$scratch XDG_STATE_HOME=$scratch

if ! "$program" --hash "$(printf '%0160d' 0)" -a keccak -d 0 >"$scratch/probe" 2>&1; then
    "$program" --ndevs 2>&1 | grep -q '^GPU #0' && fail "GPU #0 cannot hash: $(<"$scratch/probe")"
    echo "there is no GPU"
    exit 77
fi

# mine ALGO HASHES_PER_SHARE OPTION...: the pool fails on any share that is rejected or repeated.
mine() {
    local algo=$1 hashes=$2 pool
    shift 2
    "$(dirname "$program")/loopback-pool" --algo "$algo" --hashes-per-share "$hashes" --job-interval 1 >"$scratch/pool" &
    pool=$!
    wait_for "the pool" test -s "$scratch/pool"
    "$program" -a "$algo" -o "stratum+tcp://127.0.0.1:$(head -n 1 "$scratch/pool")" -u rig -p x --no-autotune \
        --api-bind 0 --shares-limit 40 --time-limit 120 "$@" >"$scratch/log" 2>&1 || fail "$algo $*: $(<"$scratch/log")"
    kill "$pool"
    wait "$pool" || fail "$algo $*: $(<"$scratch/pool")"
    ! grep 'does not validate' "$scratch/log" || fail "$algo $*: hardware errors"
    echo "$algo $*: $(tail -n 1 "$scratch/pool")"
    rm "$scratch/pool"
}

for algo in $("$program" --cputest | cut -d ' ' -f 1) scrypt:2048; do
    case $algo in
    scrypt-jane) mine "$algo:9" 2e5 -d 0 ;;
    scrypt*) mine "$algo" 2e5 -d 0 ;;
    *) mine "$algo" 2e8 -d 0 ;;
    esac
done
mine scrypt-jane:14 2e4 -d 0
mine scrypt 1e5 -d 0 -l K32x8
mine scrypt 2e5 -d 0,0
mine blakecoin 5e8 -d 0,0
mine scrypt 2e5 -d 0,cpu

# self_test NAME COMMAND...
self_test() {
    local name=$1
    shift
    "$@" --self-test -d 0 >"$scratch/$name" 2>&1 || fail "the self-test under $name: $(tail -n 40 "$scratch/$name")"
    echo "$name: $(tail -n 1 "$scratch/$name")"
}

checks=()
self_test "PTX compiled by the driver" env CUDA_FORCE_PTX_JIT=1 "CUDA_CACHE_PATH=$scratch/jit" "$program" &
checks+=($!)
if command -v compute-sanitizer >/dev/null; then
    self_test memcheck compute-sanitizer --tool memcheck --error-exitcode 1 "$program" &
    checks+=($!)
    # racecheck is slow and uses one core, so the letters run side by side, on small grids.
    for letter in $("$program" --list-kernels --json | tr -d ' \n' | grep -oP '"letter":"\K.(?="[^}]*"usable":true)'); do
        self_test "racecheck of $letter" compute-sanitizer --tool racecheck --error-exitcode 1 "$program" -l "${letter}1x2" &
        checks+=($!)
    done
fi
for check in "${checks[@]}"; do wait "$check"; done
if ((${#checks[@]} == 1)); then
    echo "all else passed, but compute-sanitizer is not installed"
    exit 77
fi
