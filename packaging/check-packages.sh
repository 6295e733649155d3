#!/usr/bin/env bash
# Usage: check-packages.sh [tarball] [clone] [deb]
# Proves, in a scratch folder, that each way to get the last commit gives a program that benchmarks and solves a
# real header. The tarball and the clone are built --without-cuda; the package has CUDA if this machine does.
set -euo pipefail

repository=$(git rev-parse --show-toplevel)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
export XDG_CACHE_HOME=$scratch/cache
unset MAKEFLAGS MAKELEVEL BUILD CUDA CCMINER_PROGRAM

# Litecoin's genesis block, with its nonce zeroed.
header=01000000$(printf '0%.0s' {1..64})d9ced4ed1130f7b7faad9be25323ffafa33232a17c3edf6cfd97bee6bafbdd97
header+=b9aa8e4ef0ff0f1e00000000

try_program() {
    "$1" --benchmark --algo scrypt --time-limit 3 --no-autotune --json | tee "$scratch/result.json"
    grep -qE '"hashes": ?[1-9]' "$scratch/result.json"
    grep -qE '"hardware_errors": ?0' "$scratch/result.json"
    [[ $("$1" --algo scrypt --no-autotune --scan "$header" --nonces 2084520000:10000) == 2084524493 ]]
}

enter_clone() {
    git clone --quiet "file://$repository" "$scratch/$1"
    cd "$scratch/$1"
}

check_tarball() {
    enter_clone for-tarball
    make dist
    mkdir "$scratch/unpacked"
    tar -xf build/ccminer-*.tar.gz -C "$scratch/unpacked" --strip-components 1
    cd "$scratch/unpacked"
    ./configure --without-cuda --prefix="$scratch/prefix"
    make install
    try_program "$scratch/prefix/bin/ccminer"
    make uninstall
    [[ -z $(find "$scratch/prefix" ! -type d) ]]
}

check_clone() {
    enter_clone clone
    autoconf
    ./configure --without-cuda
    make
    try_program build/ccminer
}

# Unpacked and not installed, so that the check needs no root and leaves the machine as it was.
check_deb() {
    enter_clone for-deb
    make deb
    lintian --fail-on error,warning build/ccminer_*.deb
    apt-get --simulate install ./build/ccminer_*.deb
    dpkg-deb --extract build/ccminer_*.deb "$scratch/root"
    try_program "$scratch/root/usr/bin/ccminer"
}

for way; do
    case $way in
    tarball | clone | deb) "check_$way" ;;
    *) echo "Unknown check '$way'; choose from tarball, clone and deb." >&2 && exit 1 ;;
    esac
    echo "== The $way works."
done
