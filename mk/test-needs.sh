#!/bin/sh
# Prints what the given folders of tests need: the sources in tests/support that its includes lead to, and the folders
# that all of these include. A source in tests/support belongs to the header that it includes first.
set -eu

includes() { sed -n 's/^#include "\(.*\)".*/\1/p' "$@" </dev/null 2>/dev/null; }
owners=$(grep -s -m1 -H '^#include "' tests/support/*.cpp || true)

files=$(find "$@" -name '*.cpp' -o -name '*.h' | sort)
known=
while [ "$files" != "$known" ]; do
    known=$files
    # shellcheck disable=SC2086 # lists of file names
    files=$(for header in $(includes $known | grep '^tests/support/' | sort -u); do
        echo "$header"
        echo "$owners" | grep -F "\"$header\"" | cut -d: -f1
    done | { cat; echo "$known"; } | sort -u)
done

echo "$files" | grep '^tests/support/.*\.cpp$' || true
# shellcheck disable=SC2086
includes $files | cut -d/ -f1 | sort -u
