#!/usr/bin/env bash
# Usage: bare_root.sh ARCHIVE SYSROOT
# Mines with the portable download in a root that holds only it and the glibc in SYSROOT, over TLS, with the
# certificate authorities where each family of distributions keeps them.
set -euo pipefail
# shellcheck source=tests/packaging/common.sh
source "$(dirname "$0")/common.sh"

archive=$1 sysroot=$2
root=$scratch/root
mkdir -p "$root"/{lib64,proc,etc,"any folder"}
for name in ld-linux-x86-64 libc libm libdl librt libpthread libresolv; do
    cp "$sysroot/lib64/$name".so.? "$root/lib64"
done
tar -xf "$archive" -C "$root/any folder" --strip-components 1

expect "the folder that HiveOS looks for" "$(basename "${archive%-*}")" "$(tar -tf "$archive" | cut -d/ -f1 | uniq)"
expect "files that name the builder's folder" "" "$(grep -rlF "$PWD" "$root/any folder")"

in_root() {
    env -i "$(command -v unshare)" --map-root-user --pid --kill-child --mount-proc --root "$root" "/any folder/ccminer" "$@"
}
mine() { in_root -a blakecoin -d cpu -t 1 --api-bind 0 -u rig -p x --shares-limit 5 --time-limit 60 --retries 0 "$@"; }

# Usage: make_certificate NAME
make_certificate() {
    openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 1 -subj "/CN=$1" \
        -addext subjectAltName=IP:127.0.0.1 -keyout "$scratch/$1.key" -out "$scratch/$1.pem" 2>/dev/null
}

# Usage: trust NAME BUNDLE
trust() {
    rm -rf "${root:?}/etc"
    install -D "$scratch/$1.pem" "$root/$2"
}

# Usage: expect_refusal WHEN
expect_refusal() {
    ! mine -o "$url" >"$scratch/log" 2>&1 || fail "it mined $1"
    grep -i 'certificate\|trust anchors' "$scratch/log" || fail "$1: $(<"$scratch/log")"
}

in_root --version
in_root --self-test -d cpu -t 1 | tail -n 1

start_pool
make_certificate pool
make_certificate stranger
port=$(free_port)
socat -d -d "OPENSSL-LISTEN:$port,bind=127.0.0.1,fork,verify=0,cert=$scratch/pool.pem,key=$scratch/pool.key" \
    "TCP:$pool_address" 2>"$scratch/socat" &
wait_for "the TLS port" grep -qs listening "$scratch/socat"
url=stratum+ssl://127.0.0.1:$port

expect_refusal "without any authority"
for bundle in /etc/ssl/certs/ca-certificates.crt /etc/pki/tls/certs/ca-bundle.crt \
    /etc/pki/ca-trust/extracted/pem/tls-ca-bundle.pem /etc/ssl/ca-bundle.pem; do
    trust stranger "$bundle"
    expect_refusal "with another authority in $bundle"
    trust pool "$bundle"
    mine -o "$url" | grep 'accepted: 5/5' || fail "no shares with the authority in $bundle"
done
trust pool /etc/own.pem
mine -o "$url" --cert /etc/own.pem | grep 'accepted: 5/5' || fail "no shares with --cert"
stop_pool
echo "== The portable download works in a bare root."
