#!/usr/bin/env bash
# Usage: run-tests.sh LOG_FOLDER PROGRAM...
# Runs the programs one at a time, since several may want the whole GPU, and ends with the totals. It counts
# GoogleTest's result lines. A program that prints none is one test, and its exit code 77 means skipped.
set -u

logs=$1
shift
mkdir -p "$logs"
passed=0 failed=0 skipped=0

# Each result is printed with its time, and again without it in the closing list.
count() { grep -acE "^\[ +$1 +\] [^ ]+\..* \([0-9]+ ms\)$" "$log"; }

run() { timeout --foreground "${TEST_TIMEOUT:-900}" "$1" 2>&1 </dev/null; }

# The emulated card takes minutes and needs no GPU, so its tests are divided among the cores.
run_on_all_cores() {
    local shards shard jobs=() status=0
    shards=$(nproc)
    for ((shard = 0; shard < shards; shard++)); do
        GTEST_TOTAL_SHARDS=$shards GTEST_SHARD_INDEX=$shard run "$1" >"$log.$shard" &
        jobs+=($!)
    done
    for shard in "${!jobs[@]}"; do
        wait "${jobs[shard]}" || status=$?
        cat "$log.$shard" && rm "$log.$shard"
    done
    return "$status"
}

for program; do
    name=${program#*tests/}
    log=$logs/${name//\//-}.log
    SECONDS=0
    if [ "$name" = kernels ]; then run_on_all_cores "$program"; else run "$program"; fi >"$log"
    status=$?
    good=$(count OK) bad=$(count FAILED) left_out=$(count SKIPPED)
    if ((status == 77)); then
        left_out=$((left_out + 1))
    elif ((status != 0 && bad == 0)); then
        bad=1 # a crash, a timeout or a sanitizer's report
    elif ((good + bad + left_out == 0)); then
        if grep -aq '^\[==========\]' "$log"; then bad=1; else good=1; fi # GoogleTest found nothing to run
    fi

    printf '%-28s %4d ok %3d not ok %3d not run %4d s\n' "$name" "$good" "$bad" "$left_out" "$SECONDS"
    if ((bad > 0)); then
        grep -avE '^\[( +OK |-+)\]|^$' "$log" | grep -aB1 -v '^\[ RUN ' | tail -n 200
        echo "$program ended with code $status; its whole output is in $log"
    elif ((status == 77)); then
        tail -n 1 "$log" | sed 's/^/    skipped: /'
    else
        sed -n '/: Skipped$/{n;p}' "$log" | sort | uniq -c | sed -E 's/^ *([0-9]+) /    \1 skipped: /'
    fi
    ((passed += good, failed += bad, skipped += left_out))
done

echo "$passed passed, $failed failed, $skipped skipped"
((failed == 0 && passed > 0))
