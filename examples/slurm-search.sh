#!/bin/bash
# One search on many GPUs, as a Slurm job array. Give it a command of ccminer's, without --shard or --state:
#
#     sbatch --array=1-16 slurm-search.sh create2 --init-code @Token.json --starts-with 000000000000
#
# Each task searches one shard, and keeps its state and its results (*.jsonl) in the folder $RESULTS. A task that is
# requeued, or submitted again with the same array, resumes. The first to find a result cancels the others, unless
# the command has --count or --best. $CCMINER names the program, if that is not on the nodes' PATH.
#
#SBATCH --job-name=ccminer
#SBATCH --output=ccminer-%A_%a.log
#SBATCH --open-mode=append
#SBATCH --gres=gpu:1
#SBATCH --requeue
set -euo pipefail
umask 077

first=${SLURM_ARRAY_TASK_MIN:?submit this as an array, such as with sbatch --array=1-16}
shard=$((SLURM_ARRAY_TASK_ID - first + 1))
shards=$((SLURM_ARRAY_TASK_MAX - first + 1))
if ((shards != SLURM_ARRAY_TASK_COUNT)); then
    echo "The array has gaps, so some shards would not be searched; give a range, such as --array=1-$shards" >&2
    exit 1
fi

search=("${CCMINER:-ccminer}" "$@")
folder=${RESULTS:-ccminer-results}
name=$folder/shard-$shard-of-$shards

# With "all", a task that finds no GPU fails, and does not spend its time on the CPU.
devices=(--devices all)
wants_one_result=true
for argument; do
    case $argument in
    -d* | --dev*) devices=() ;;
    --count* | --best*) wants_one_result=false ;;
    esac
done

# The folder holds the files of one search, so that its results are never those of an earlier contract or goal.
put_other_search_aside() {
    local state fingerprint earlier
    state=$(find "$folder/" -maxdepth 1 -name 'shard-*.state' -size +0 -print -quit)
    [[ $state =~ shard-([0-9]+)-of-([0-9]+)\.state$ ]] || return 0
    fingerprint=$("${search[@]}" --shard "${BASH_REMATCH[1]}/${BASH_REMATCH[2]}" --fingerprint)
    if grep -qF "$fingerprint" "$state"; then return; fi
    for state in "$folder"/shard-*.state; do
        flock --shared --nonblock "$state" true && continue
        echo "Another search is running in $folder; set RESULTS to a folder for this one" >&2
        exit 1
    done
    earlier=$(mktemp -d "$folder/earlier-XXXXXX")
    mv "$folder"/shard-* "$earlier"
    echo "The files of another search have been moved to $earlier" >&2
}

mkdir -p "$folder"
{
    flock 9 || echo "The file system has no locks, so start no other search in $folder" >&2
    put_other_search_aside
} 9>"$folder/.lock"

# A search that resumes prints its earlier results again. If it is refused, though, their file must stay.
"${search[@]}" "${devices[@]}" --shard "$shard/$shards" --state "$name.state" --json | {
    if IFS= read -r line; then { printf '%s\n' "$line" && cat; } >"$name.jsonl"; fi
}

$wants_one_result || exit 0
squeue --noheader --array --jobs "$SLURM_ARRAY_JOB_ID" --format %i |
    sed "/_$SLURM_ARRAY_TASK_ID\$/d" | xargs --no-run-if-empty scancel --quiet
