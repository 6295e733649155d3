#!/usr/bin/env bash
# Usage: install-manual.sh FOLDER FILE...
# Copies the manual into FOLDER with the source tree's layout, so that its links still work. A link to a source
# file, which is not installed, is reduced to its text.
set -euo pipefail

folder=$1
shift
for file; do install -D -m 644 "$file" "$folder/$file"; done

cd "$folder/docs"
for page in *.md; do
    mapfile -t links < <(grep -oP '\]\(\K\.\./[^)]*' "$page")
    for link in "${links[@]}"; do
        [[ -e ${link%#*} ]] || sed -Ezi "s|\[([^][]*)\]\($link\)|\1|g" "$page"
    done
done
