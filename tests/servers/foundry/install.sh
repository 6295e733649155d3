#!/bin/sh
# Installs Foundry's own npm packages into the user's cache, once for each lock file, and prints the programs' folder.
set -eu

here=$(dirname "$0")
folder=${XDG_CACHE_HOME:-$HOME/.cache}/ccminer/foundry-$(cksum <"$here/package-lock.json" | cut -d ' ' -f 1)

if [ ! -e "$folder/installed" ]; then
    mkdir -p "$folder"
    cp "$here/package.json" "$here/package-lock.json" "$folder"
    (cd "$folder" && npm ci --ignore-scripts --no-audit --no-fund --loglevel error && touch installed) >&2
fi
echo "$folder/node_modules/.bin"
