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

first=${SLURM_ARRAY_TASK_MIN:?submit this as an array, such as with sbatch --array=1-16}
shard=$((SLURM_ARRAY_TASK_ID - first + 1))
shards=$((SLURM_ARRAY_TASK_MAX - first + 1))
if ((shards != SLURM_ARRAY_TASK_COUNT)); then
    echo "The array has gaps, so some shards would not be searched; give a range, such as --array=1-$shards" >&2
    exit 1
fi

folder=${RESULTS:-ccminer-results}
name=$folder/shard-$shard-of-$shards
mkdir -p "$folder"
# A search that resumes prints its earlier results again. If it is refused, though, their file must stay.
"${CCMINER:-ccminer}" "$@" --shard "$shard/$shards" --state "$name.state" --json | {
    if IFS= read -r line; then { printf '%s\n' "$line" && cat; } >"$name.jsonl"; fi
}

for argument; do
    case $argument in --count* | --best*) exit ;; esac
done
squeue --noheader --array --jobs "$SLURM_ARRAY_JOB_ID" --format %i |
    sed "/_$SLURM_ARRAY_TASK_ID\$/d" | xargs --no-run-if-empty scancel --quiet
