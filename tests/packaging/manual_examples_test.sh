#!/usr/bin/env bash
# The example commands in the manual and in --help work, and print what the manual shows.
exec python3 -B "$(dirname "$0")/manual_examples.py" "${CCMINER_PROGRAM:-build/ccminer}" README.txt docs/*.md
