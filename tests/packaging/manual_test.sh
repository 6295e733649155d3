#!/usr/bin/env bash
# Every link in the manual leads somewhere, in the source tree and once installed.
set -euo pipefail
# shellcheck source=tests/packaging/common.sh
source "$(dirname "$0")/common.sh"

# The anchors that a Markdown viewer gives a page's headings.
anchors() { sed -nE 's/^#+ //p' "$1" | tr '[:upper:] ' '[:lower:]-' | tr -cd 'a-z0-9_\n-'; }

# Prints the dead links of the manual in the current folder.
dead_links() {
    local page link file
    grep -oE 'docs/[a-z0-9_-]+\.md' README.txt | while read -r file; do
        [[ -e $file ]] || echo "README.txt: $file"
    done
    grep -oP '\]\(\K(?!https?:)[^) ]+(?=\))' docs/*.md | while IFS=: read -r page link; do
        file=docs/${link%#*}
        [[ $link != \#* ]] || file=$page
        [[ -e $file ]] && [[ $link != *\#* || $(anchors "$file" | grep -cxF -- "${link#*#}") != 0 ]] ||
            echo "$page: $link"
    done
}

expect "dead links in the source tree" "" "$(dead_links)"

make -s -j1 install-manual DESTDIR="$scratch" docdir=/manual
cd "$scratch/manual"
expect "dead links in the installed manual" "" "$(dead_links)"

echo '[a](absent.md) [b](install.md#absent) [c](install.md#hiveos)' >docs/broken.md
expect "links broken on purpose" $'docs/broken.md: absent.md\ndocs/broken.md: install.md#absent' "$(dead_links)"
