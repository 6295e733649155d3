#!/usr/bin/env bash
# Carries out the Dockerfile's steps in a new Debian root, without Docker, and mines there as its image would.
# Needs root, and the archive of `make portable`.
set -euo pipefail
# shellcheck source=tests/packaging/common.sh
source "$(dirname "$0")/common.sh"

root=$scratch/root
user=0
environment=(PATH=/usr/sbin:/usr/bin:/sbin:/bin)

# Replaces this shell. The command's mounts and processes end with it.
exec_in_root() {
    exec unshare --pid --kill-child=TERM --mount-proc="$root/proc" \
        chroot --userspec="$user" "$root" env -i "${environment[@]}" "$@"
}
run_in_root() { (exec_in_root sh -c "$1"); }

# Without -r, read joins continued lines.
# shellcheck disable=SC2162
while read -u 3 instruction text; do
    read -ra words <<<"$text"
    case $instruction in
    '' | '#') ;;
    FROM) suite=${text#debian:} && debootstrap --variant=minbase "${suite%-slim}" "$root" >/dev/null ;;
    RUN) run_in_root "$text" >/dev/null ;;
    ADD) tar -xf "$(compgen -G "${words[0]}")" -C "$root/${words[1]}" ;;
    ENV) environment+=("${words[@]}") ;;
    USER) user=$text ;;
    VOLUME) volume=$text ;;
    HEALTHCHECK) health_check=${text#*CMD } ;;
    ENTRYPOINT) mapfile -t entry_point < <(jq -r '.[]' <<<"$text") ;;
    CMD) mapfile -t default_arguments < <(jq -r '.[]' <<<"$text") ;;
    *) fail "this script does not know $instruction" ;;
    esac
done 3<Dockerfile

[[ $(run_in_root 'id -u') != 0 ]] || fail "the miner would run as root"
run_in_root "test -w $volume -a \$HOME = $volume" || fail "the miner cannot save blocks in the volume"
(exec_in_root "${entry_point[@]}" "${default_arguments[@]}") | grep Usage

! run_in_root "$health_check" || fail "healthy without a miner"
start_pool
exec_in_root "${entry_point[@]}" -a blakecoin -d cpu -t 1 --api-bind 0 -o "stratum+tcp://$pool_address" -u rig \
    >"$scratch/log" 2>&1 &
container=$!
wait_for "a share" grep -q 'accepted: ' "$scratch/log"
run_in_root "$health_check" || fail "unhealthy while mining"

stop_pool
is_unhealthy() { ! run_in_root "$health_check"; }
wait_for "the health check to miss the pool" is_unhealthy

# Docker stops a container with SIGTERM to its first process.
kill "$(pgrep --parent "$container")"
wait "$container" || expect "the exit code after SIGTERM" 7 $?
echo "== The Dockerfile's steps work."
