#!/bin/sh
# Installs the pool's npm packages into the user's cache, once for each lock file and Node.js, and prints the folder.
set -eu

here=$(dirname "$0")
key=$({ cat "$here/package-lock.json" && node --version; } | cksum | cut -d ' ' -f 1)
folder=${XDG_CACHE_HOME:-$HOME/.cache}/ccminer/foundation-pool-$key

if [ ! -e "$folder/built" ]; then
    echo "Building the pool in $folder; this takes a minute or two, once." >&2
    mkdir -p "$folder"
    cp "$here/package.json" "$here/package-lock.json" "$folder"
    # Node's own headers spare node-gyp a download. The pool checks few shares, so it needs no optimiser.
    prefix=$(dirname "$(dirname "$(readlink -f "$(command -v node)")")")
    (
        cd "$folder"
        npm ci --ignore-scripts --no-audit --no-fund &&
            JOBS=$(nproc) npm_config_nodedir=$prefix CFLAGS=-O0 CXXFLAGS='-std=c++17 -O0' \
                npm rebuild bignum foundation-multi-hashing multi-hashing &&
            touch built
    ) >"$folder/build.log" 2>&1 || {
        tail -n 40 "$folder/build.log" >&2
        exit 1
    }
fi
echo "$folder/node_modules"
