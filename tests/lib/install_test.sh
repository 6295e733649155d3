#!/usr/bin/env bash
# Installs into a scratch folder, uses the files as a user would, and uninstalls.
set -euo pipefail

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
root=$scratch/root

expect() { # WHAT EXPECTED ACTUAL
    [[ $2 == "$3" ]] || { printf '%s: expected\n%s\nbut got\n%s\n' "$@" && exit 1; }
}
installed() { find "$root" -path "*/$1" | grep . || { echo "$1 was not installed" >&2 && exit 1; }; }
# The variables that the outer make was given arrive in MAKEFLAGS.
make_in_root() { make -s -j1 "$1" DESTDIR="$root" BUILD="$(dirname "${CCMINER_PROGRAM:-build/ccminer}")"; }

(umask 077 && make_in_root install)
expect "files that other users cannot read" "" "$(find "$root" -type f ! -perm -o=r)"
expect "broken links" "" "$(find "$root" -xtype l)"

library=$(installed libccminer.so)
header=$(installed ccminer.h)
expect soname libccminer.so.1 "$(objdump -p "$library" | awk '$1 == "SONAME" { print $2 }')"
expect "network and CUDA libraries" "" "$(objdump -p "$library" | grep -E 'NEEDED.*(curl|gnutls|cuda)')"
expect "exported symbols" "$(grep -E '^[a-z]' "$header" | grep -oE 'ccminer_\w+\(' | tr -d '(' | sort)" \
    "$(nm -D --defined-only "$library" | awk '$2 != "A" { sub("@.*", "", $3); print $3 }' | sort)"

export LD_LIBRARY_PATH=${library%/*} PKG_CONFIG_PATH=${library%/*}/pkgconfig PKG_CONFIG_SYSROOT_DIR=$root
read -ra flags <<<"$(pkg-config --cflags --libs ccminer)"
digest=001e67b013726fd7382e9acb69165b4b6316227fb3156b5b414ba6340c050000
cc -std=c99 -pedantic-errors -Wall -Wextra "$(installed solve_genesis.c)" "${flags[@]}" -o "$scratch/solve"
expect "the C example" "2084524493 $digest" "$("$scratch/solve" 2>&1)"
cmake -S examples/cmake -B "$scratch/cmake" -Dccminer_ROOT="${header%/include/*}" >/dev/null
MAKEFLAGS='' cmake --build "$scratch/cmake" >/dev/null
expect "the CMake example" "2084524493 $digest" "$(LD_LIBRARY_PATH='' "$scratch/cmake/solve_genesis" 2>&1)"

program=$(installed bin/ccminer)
"$(installed bin/cudaminer)" --version | grep -F "$(pkg-config --modversion ccminer)"
"$program" --config "$(installed ccminer.conf)" --dry-run
grep -q '^\.TH' "$(installed man1/cudaminer.1)"
# shellcheck disable=SC1090 # made by the program
(source "$(installed completions/cudaminer)" && complete -p ccminer cudaminer)
grep -q "^ExecStart=${program#"$root"} " "$(installed ccminer.service)"

make_in_root uninstall
expect "files left by uninstall" "" "$(find "$root" ! -type d)"
