#!/bin/sh
# Installs the npm packages into the user's cache, once for each lock file, and prints the folder that holds them.
set -eu

here=$(dirname "$0")
folder=${XDG_CACHE_HOME:-$HOME/.cache}/ccminer/foundry-$(cksum <"$here/package-lock.json" | cut -d ' ' -f 1)

if [ ! -e "$folder/installed" ]; then
    mkdir -p "$folder"
    cp "$here/package.json" "$here/package-lock.json" "$folder"
    (cd "$folder" && npm ci --legacy-peer-deps --ignore-scripts --no-audit --no-fund --loglevel error && touch installed) >&2
fi
echo "$folder/node_modules"
